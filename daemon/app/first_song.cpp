#include "daemon/app/first_song.hpp"

#include <utility>

#include "daemon/analysis/progress_line.hpp"
#include "lib/text/text.hpp"

namespace tactus {
namespace {

LoadedSong loaded(const SongRequest& request, const Settings& settings) {
  return load_song(request, FileAccess(settings.media_folders),
                   [](std::string_view step, const std::filesystem::path& file) {
                     return progress_line(step, file, true);
                   });
}

/// The chart of a song that another player plays. With only a tempo, it has nothing else.
LoadedSong song_to_follow(const Settings& settings) {
  SongRequest request = settings.song;
  request.silent = true;
  if (request.file.empty()) request.file = std::exchange(request.chart, {});
  if (!request.meter && settings.engine.sources.meter != Meter{})
    request.meter = settings.engine.sources.meter;
  return request.file.empty() && !request.bpm && !request.first_beat ? LoadedSong{}
                                                                     : loaded(request, settings);
}

}  // namespace

LoadedSong first_song(Mode mode, const Settings& settings) {
  if (settings.engine.sources.first == SourceKind::position) return song_to_follow(settings);
  if (mode == play_mode && settings.song.file.empty()) throw Error("play needs a FILE: audio or a chart");
  LoadedSong song;
  if (mode == demo_mode || mode == play_mode)
    song = loaded(mode == demo_mode ? SongRequest{std::string(SongRequest::demo)} : settings.song, settings);
  for (const std::string& file : {settings.song.file, settings.song.chart}) {
    if (mode != play_mode && !file.empty())
      song.warnings.push_back(
          printable(file) +
          " is not used: the configuration's [song] is only for tactus play and follow position");
  }
  return song;
}

}  // namespace tactus
