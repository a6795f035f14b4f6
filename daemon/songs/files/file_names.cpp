#include "daemon/songs/files/file_names.hpp"

#include <algorithm>

#include "lib/files/files.hpp"
#include "lib/import/encoding.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/file_url.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

std::string with_slashes(const fs::path& path) {
  std::string text = platform::utf8_of(path);
  std::ranges::replace(text, static_cast<char>(fs::path::preferred_separator), '/');
  return text;
}

}  // namespace

std::string readable_name(const fs::path& name) {
  // Each part is decoded alone, since folders and their files often come from different machines.
  const std::string text = with_slashes(name);
  std::string readable;
  for (std::string_view rest = text; !rest.empty();)
    readable += readable_file_name(take_until(rest, '/')) + '/';
  if (!readable.empty()) readable.pop_back();
  return readable;
}

std::string name_in_chart(const fs::path& file, const fs::path& chart) {
  const fs::path to = planned_path(platform::absolute_path(file).parent_path());
  const fs::path from = planned_path(platform::absolute_path(chart).parent_path());
  if (!platform::on_same_drive(from, to)) return readable_name(platform::absolute_path(file));
  return readable_name((to.lexically_relative(from) / file.filename()).lexically_normal());
}

std::string loadable_name(const fs::path& file) {
  const std::string name = platform::utf8_of(file);
  return printable(name) == name ? name : file_url(with_slashes(file));
}

}  // namespace tactus
