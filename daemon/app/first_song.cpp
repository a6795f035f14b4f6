#include "daemon/app/first_song.hpp"

#include <utility>

#include "daemon/analysis/progress_line.hpp"
#include "daemon/songs/files/load_set.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/text.hpp"

namespace tactus {
namespace {

FirstSongs loaded(const SongRequest& request, const Settings& settings) {
  const FileAccess access(settings.media_folders);
  const StartStep start_step = [](std::string_view step, const std::filesystem::path& file) {
    return progress_line(step, file, true);
  };
  if (is_playlist(request.file)) return {.set = load_playlist(request, access, start_step)};
  if (request.file.empty() && !settings.set_list.empty())
    return {.set = load_set(settings.set_list, request, access, start_step)};
  return {load_song(request, access, start_step)};
}

/// The chart of a song that another player plays. With only a tempo, it has nothing else.
FirstSongs songs_to_follow(const Settings& settings) {
  SongRequest request = settings.song;
  request.silent = true;
  if (request.file.empty()) request.file = std::exchange(request.chart, {});
  if (!request.meter && settings.engine.sources.meter != Meter{})
    request.meter = settings.engine.sources.meter;
  const bool has_none = request.file.empty() && settings.set_list.empty() && !request.bpm &&
                        !request.first_beat && !request.staging.timecode;
  return has_none ? FirstSongs{} : loaded(request, settings);
}

}  // namespace

FirstSongs first_songs(Mode mode, const Settings& settings) {
  if (chases(settings.engine.sources.first)) return songs_to_follow(settings);
  if (mode == play_mode && settings.song.file.empty() && settings.set_list.empty() &&
      settings.song.staging.stems.empty())
    throw Error("play needs a FILE: audio, a chart, a folder of stems or a set list");
  if (mode == play_mode) return loaded(settings.song, settings);
  FirstSongs first = mode == demo_mode ? loaded({std::string(SongRequest::demo)}, settings) : FirstSongs{};
  for (const std::string& file : {settings.song.file, settings.song.chart,
                                  settings.set_list.empty() ? std::string() : "the set list"}) {
    if (!file.empty())
      first.song.warnings.push_back(
          printable(file) + " is not used: the configuration's [song] is only for tactus play and follow");
  }
  return first;
}

std::vector<std::filesystem::path> files_of(const FirstSongs& first, const Settings& settings) {
  std::vector<std::filesystem::path> files;
  for (const LoadedSong& song : first.set.empty() ? std::span(&first.song, 1) : std::span(first.set)) {
    for (const std::string& name :
         {song.list ? song.list->file : "", song.first_chart_file, song.audio_file}) {
      if (!name.empty()) files.push_back(platform::path_from_utf8(name));
    }
  }
  if (!settings.has_own_config) files.push_back(settings.config_file);
  return files;
}

}  // namespace tactus
