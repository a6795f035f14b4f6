#include "lib/c/files.hpp"

#ifdef TACTUS_HAS_IMPORT
#include <tactus/import.hpp>
#endif

#include "lib/c/boundary.hpp"
#include "lib/platform/path.hpp"
#include "lib/time/text.hpp"

namespace tactus::c {

#ifdef TACTUS_HAS_IMPORT

Chart chart_in_file(const std::string& path, const std::string& difficulty) {
  return load_chart(platform::path_from_utf8(path), {.difficulty = difficulty});
}
std::vector<std::string> difficulties_in_file(const std::string& path) {
  return list_difficulties(platform::path_from_utf8(path));
}
Rules rules_in_file(const std::string& path) { return load_rules(platform::path_from_utf8(path)); }
Replay replay_in_file(const std::string& path) { return load_replay(platform::path_from_utf8(path)); }

#else

namespace {

[[noreturn]] void refuse(const std::string& path) {
  throw Failure(TACTUS_UNSUPPORTED,
                "cannot read " + in_quotes(path) + ": this library was built without TACTUS_IMPORT");
}

}  // namespace

Chart chart_in_file(const std::string& path, const std::string& /*difficulty*/) { refuse(path); }
std::vector<std::string> difficulties_in_file(const std::string& path) { refuse(path); }
Rules rules_in_file(const std::string& path) { refuse(path); }
Replay replay_in_file(const std::string& path) { refuse(path); }

#endif

}  // namespace tactus::c
