#include "daemon/app/first_song.hpp"

#include "daemon/analysis/progress_line.hpp"
#include "lib/text/text.hpp"

namespace tactus {

LoadedSong first_song(Mode mode, const Settings& settings) {
  if (mode == play_mode && settings.song.file.empty()) throw Error("play needs a FILE: audio or a chart");
  LoadedSong song;
  if (mode == demo_mode || mode == play_mode) {
    song = load_song(mode == demo_mode ? SongRequest{std::string(SongRequest::demo)} : settings.song,
                     FileAccess(settings.media_folders),
                     [](std::string_view step, const std::filesystem::path& file) {
                       return progress_line(step, file, true);
                     });
  }
  for (const std::string& file : {settings.song.file, settings.song.chart}) {
    if (mode != play_mode && !file.empty())
      song.warnings.push_back(printable(file) +
                              " is not used: the configuration's [song] is only for tactus play");
  }
  return song;
}

}  // namespace tactus
