#include "daemon/app/first_song.hpp"

#include "daemon/analysis/progress_line.hpp"
#include "daemon/platform/process.hpp"

namespace tactus {

SongFiles first_song(Mode mode, const Settings& settings) {
  if (mode != demo_mode && mode != play_mode) return {};
  if (mode == play_mode && settings.song.file.empty()) throw Error("play needs a FILE: audio or a chart");
  const LoadHooks hooks{
      [](std::string_view job, const std::filesystem::path& file) { return progress_line(job, file, true); },
      [](const std::string& line) {
        platform::write_text(platform::Channel::error, "tactus: " + line + "\n");
      }};
  return load_song(mode == demo_mode ? SongRequest{std::string(SongRequest::demo)} : settings.song,
                   MediaFolders(settings.media_folders), hooks);
}

}  // namespace tactus
