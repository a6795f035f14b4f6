#include "daemon/songs/files/m3u.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <utility>

#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

/// After the first comma that is not in an attribute's quotes.
std::string_view title_in(std::string_view info) {
  bool quoted = false;
  for (std::size_t i = 0; i < info.size(); ++i) {
    quoted = quoted != (info[i] == '"');
    if (info[i] == ',' && !quoted) return trimmed(info.substr(i + 1));
  }
  return {};
}

void read_remark(std::string_view line, SongRequest& song) {
  if (take_prefix(line, "#EXTINF:")) {
    if (song.staging.title.empty()) song.staging.title = title_in(line);
  } else if (take_prefix(line, "#TACTUS:")) {
    if (line.find('=') == std::string_view::npos)
      throw Error("#TACTUS: takes one option, like then=continue");
    const std::string name = lower_case(trimmed(take_until(line, '=')));
    song.set(name, trimmed(line));
  } else if (take_prefix(line, "#EXT-X-")) {
    throw Error("this is a stream's playlist, and Tactus plays only files");
  }
}

}  // namespace

std::vector<SongRequest> read_m3u(std::string_view text) {
  std::vector<SongRequest> songs;
  SongRequest song;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = trimmed(take_until(text, '\n'));
    try {
      if (line.starts_with('#')) read_remark(line, song);
      if (line.empty() || line.starts_with('#')) continue;
      if (songs.size() == most_listed_songs)
        throw Error(fmt::format("a set list may have at most {} songs", most_listed_songs));
    } catch (const Error& error) {
      throw Error(fmt::format("line {}: {}", number, error.what()));
    }
    // Windows's "Copy as path" adds these.
    if (line.size() > 2 && line.starts_with('"') && line.ends_with('"'))
      line = line.substr(1, line.size() - 2);
    song.file = line;
    songs.push_back(std::exchange(song, {}));
  }
  if (songs.empty()) throw Error("it names no song");
  return songs;
}

}  // namespace tactus
