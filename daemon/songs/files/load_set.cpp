#include "daemon/songs/files/load_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "daemon/songs/files/m3u.hpp"
#include "daemon/songs/files/song_files.hpp"
#include "lib/files/files.hpp"
#include "lib/import/encoding.hpp"
#include "lib/import/media_finder.hpp"
#include "lib/import/reading.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/file_url.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

void inherit(SongRequest& song, const SongRequest& usual) {
  const auto take = [](auto& own, const auto& other) {
    if (!own) own = other;
  };
  take(song.bpm, usual.bpm);
  take(song.first_beat, usual.first_beat);
  take(song.meter, usual.meter);
  take(song.seed, usual.seed);
  take(song.entrance.count_in, usual.entrance.count_in);
  take(song.staging.then, usual.staging.then);
  take(song.staging.crossfade_bars, usual.staging.crossfade_bars);
  if (song.difficulty.empty()) song.difficulty = usual.difficulty;
  song.staging.gain_db += usual.staging.gain_db;
  song.keeps_channels_apart = usual.keeps_channels_apart;
  song.silent = usual.silent;
}

/// A machine that only follows may have the charts and no audio.
void do_without_audio(SongRequest& song, const FileAccess& access) {
  song.staging.stems.clear();
  const fs::path file = platform::path_from_utf8(song.file);
  if (!access.may_open(file.parent_path()) || platform::facts_of(file).exists()) return;
  if (!song.chart.empty()) {
    song.file = std::exchange(song.chart, {});
  } else if (const auto charts = charts_beside(file, access); !charts.empty()) {
    song.file = platform::utf8_of(charts.front());
    if (charts.size() > 1) song.chart = platform::utf8_of(charts[1]);
  }
}

void warn_of_shared_timecode(LoadedSet& songs) {
  for (LoadedSong& later : songs) {
    for (const LoadedSong& other : songs) {
      const int after = later.song.track.timecode.seconds - other.song.track.timecode.seconds;
      const bool overlaps =
          after == 0 ? &other < &later : after > 0 && after + 1 < to_seconds(other.song.loop_end);
      // A long list that nobody has given timecode is likely to have no use for it.
      if (!overlaps ||
          (!later.request.staging.timecode && !other.request.staging.timecode && !later.request.silent))
        continue;
      later.warnings.push_back(fmt::format(
          "song {} starts at {}, within the timecode of song {}: give it another", later.song.track.number,
          to_string(later.song.track.timecode), other.song.track.number));
      break;
    }
  }
}

/// The files that a playlist means by its names for them.
class PlaylistFinder {
 public:
  PlaylistFinder(const fs::path& playlist, const FileAccess& access)
      : folder_(playlist.parent_path()),
        access_(access),
        finder_(folder_, [&access](const fs::path& path) { return access.may_open(path); }) {}

  /// What is not found keeps its name, so that loading it names the fault. Adds a warning if it takes
  /// another.
  std::string find(const std::string& name, std::vector<std::string>& warnings) {
    if (name.empty() || name == SongRequest::demo || name == SongRequest::beside) return name;
    std::string plain = path_of_url(name);
    if (plain.find("://") != std::string::npos)
      throw Error(in_quotes(name) + " is an address, and Tactus plays only files");
    if (platform::is_share(platform::path_from_utf8(plain)) &&
        !platform::on_same_drive(platform::path_from_utf8(plain), folder_))
      throw Error(in_quotes(name) + " is on a network share, to which a playlist may not lead");
    if (is_there(plain)) return path_of(plain);
    std::ranges::replace(plain, '\\', '/');
    // VLC spells a relative name as in a URL.
    const std::string decoded = path_of_url("file:///./" + plain).substr(3);
    for (const std::string& spelling : {plain, decoded}) {
      if (is_there(spelling)) return path_of(spelling);
    }
    for (const std::string& spelling : {plain, decoded}) {
      const auto found = finder_.find(spelling);
      if (!found) continue;
      std::string other = platform::utf8_of(*found);
      if (!same_word(other, path_of(spelling)))
        warnings.push_back(in_quotes(name) + " is not there, so it is taken to be " + printable(other));
      return other;
    }
    return path_of(plain);
  }

 private:
  std::string path_of(const std::string& name) const {
    return platform::utf8_of(
        platform::path_in(folder_.empty() ? "." : folder_, platform::path_from_utf8(name)));
  }
  bool is_there(const std::string& name) const {
    const fs::path path = platform::path_from_utf8(path_of(name));
    return access_.may_open(path) && platform::facts_of(path).exists();
  }

  fs::path folder_;
  const FileAccess& access_;
  importing::MediaFinder finder_;
};

}  // namespace

bool is_playlist(std::string_view file) {
  return is_one_of(importing::extension_of_file(platform::path_from_utf8(file)), {".m3u", ".m3u8"});
}

LoadedSet load_set(std::vector<SongRequest> songs, const SongRequest& usual, const FileAccess& access,
                   const StartStep& start_step) {
  constexpr std::size_t most_named = 10;
  if (!usual.chart.empty() || usual.entrance.start || usual.staging.timecode ||
      !usual.staging.stems.empty() || !usual.staging.vamps.empty())
    throw Error(
        "a chart, a start, a timecode, a stem or a vamp belongs to one song: give it in the set list");
  const bool is_configured = usual.file.empty() || usual.file == SongRequest::own_list;
  const std::function<void(double)> progress =
      start_step ? start_step("checking the songs",
                              platform::path_from_utf8(is_configured ? "the set list" : usual.file))
                 : [](double) {};
  const auto count = static_cast<double>(songs.size());
  LoadedSet loaded;
  std::string faults;
  std::size_t fault_count = 0;
  for (int number = 1; SongRequest& song : songs) {
    const double done = number - 1;
    progress(done / count);
    song.staging.number = number++;
    inherit(song, usual);
    try {
      if (is_playlist(song.file)) throw Error(printable(song.file) + ": a set list cannot hold another");
      if (song.silent) do_without_audio(song, access);
      loaded.push_back(load_song(song, access, [&](std::string_view /*step*/, const fs::path& /*file*/) {
        return [&](double share) { progress((done + 0.99 * share) / count); };
      }));
    } catch (const Error& error) {
      if (++fault_count <= most_named)
        faults += fmt::format("{}song {}: {}", faults.empty() ? "" : "; ", song.staging.number, error.what());
    }
  }
  progress(1);
  if (fault_count > most_named) faults += fmt::format("; and {} more", fault_count - most_named);
  if (!faults.empty()) throw Error(faults);
  warn_of_shared_timecode(loaded);
  loaded.front().list = std::make_shared<const SongRequest>(usual);
  return loaded;
}

LoadedSet load_playlist(const SongRequest& request, const FileAccess& access, const StartStep& start_step) {
  const fs::path file = access.locate(request.file);
  return importing::naming_file(file, [&] {
    std::vector<SongRequest> songs = read_m3u(decode_text(read_file(*access.open(file), 1)));
    PlaylistFinder finder(file, access);
    std::vector<std::string> warnings;
    for (SongRequest& song : songs) {
      song.file = finder.find(song.file, warnings);
      song.chart = finder.find(song.chart, warnings);
      for (StemRequest& stem : song.staging.stems) stem.file = finder.find(stem.file, warnings);
    }
    SongRequest located = request;
    located.file = platform::utf8_of(file);
    LoadedSet loaded = load_set(std::move(songs), located, access, start_step);
    std::ranges::move(warnings, std::back_inserter(loaded.front().warnings));
    return loaded;
  });
}

}  // namespace tactus
