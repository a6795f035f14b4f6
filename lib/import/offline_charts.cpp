// Lets offline clocks load files.
#include <tactus/import.hpp>

#include "lib/client/chart_reader.hpp"
#include "lib/platform/path.hpp"

namespace tactus {

bool importing::serve_offline_clocks() noexcept {
  set_chart_reader({[](const std::string& file) { return is_chart_file(platform::path_from_utf8(file)); },
                    [](const std::string& file, const SongRequest& request) {
                      return load_chart(platform::path_from_utf8(file),
                                        {request.difficulty, request.medium, request.seed});
                    }});
  return true;
}

}  // namespace tactus
