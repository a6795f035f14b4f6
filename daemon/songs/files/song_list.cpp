#include "daemon/songs/files/song_list.hpp"

#include <tactus/import.hpp>

#include <algorithm>
#include <deque>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <tuple>

#include "daemon/actions/routes.hpp"
#include "daemon/media/audio_file.hpp"
#include "daemon/songs/files/file_names.hpp"
#include "daemon/songs/files/load_set.hpp"
#include "lib/import/chart_file.hpp"
#include "lib/import/media_finder.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/words.hpp"
#include "lib/verbs/song_request.hpp"
#include "proto/messages.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;
using Contents = SongIndex::Contents;

/// A reply should come within seconds, whatever the folders hold.
constexpr std::size_t most_looks = 200'000;

bool has_extension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  return is_one_of(importing::extension_of_file(file), extensions);
}

bool is_set_list(const fs::path& file) { return is_playlist(platform::utf8_of(file)); }
/// Those that a song takes from beside it. Many other programs' files have these extensions too.
bool may_lie_beside(const fs::path& file) { return has_extension(file, {".json", ".csv", ".txt"}); }

/// The audio and films in such a chart's folder are its own, and can be hundreds of samples.
bool owns_its_folder(const fs::path& file) {
  return has_extension(file, {".bms", ".bme", ".bml", ".pms", ".sm", ".ssc", ".osu"});
}

bool are_stems(const std::vector<fs::path>& files) {
  constexpr std::array parts{"click",  "guide",      "cues", "drums",  "kick",    "snare",
                             "perc",   "percussion", "bass", "keys",   "piano",   "synth",
                             "synths", "pad",        "pads", "guitar", "guitars", "gtr",
                             "vocals", "vocal",      "vox",  "bvs",    "strings", "other"};
  std::set<std::string_view> named;
  std::size_t count = 0;
  for (const fs::path& file : files) {
    if (!importing::is_audio(importing::extension_of_file(file))) continue;
    ++count;
    const std::string name = readable_name(file.stem());
    const auto* part = std::ranges::find_if(parts, [&](const char* word) { return has_word(name, word); });
    if (part != parts.end()) named.insert(*part);
  }
  return named.size() >= 2 && 2 * named.size() >= count;
}

/// What a song and the charts beside it have in common.
std::string stem_of(const fs::path& file) {
  const fs::path stem = file.stem();
  return lower_case(readable_name(stem.extension() == ".tactus" ? stem.stem() : stem));
}

Contents look_into(const fs::path& file) {
  try {
    if (has_sound(file)) {
      HeldAudio tags = read_tags(file);
      return {.kind = Contents::Kind::song, .title = std::move(tags.title), .artist = std::move(tags.artist)};
    }
    const Chart chart =
        importing::ChartFile(file).read({}, {}, [](const std::string& /*audio*/) { return TempoMap(); });
    const bool plays = !chart.audio.empty() || !chart.notes.empty() || chart.has_tempo;
    return {{}, plays ? Contents::Kind::song : Contents::Kind::cues, chart.title, chart.artist, chart.audio};
  } catch (const Error&) {
    return {};
  }
}

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace

bool has_sound(const fs::path& file) {
  return importing::is_audio(importing::extension_of_file(file)) ||
         has_extension(file, {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".wmv", ".mpg", ".mpeg",
                              ".ogv", ".flv", ".3gp", ".mts", ".m2ts", ".mxf", ".asf", ".vob"});
}

const Contents* SongIndex::contents_of(const fs::path& file, SongListing& listing) {
  const platform::DiskVersion version = platform::facts_of(file).version;
  if (const auto known = known_.find(file); known != known_.end() && known->second.version == version)
    return &known->second;
  if (patience_ <= Duration{}) {
    ++listing.unread;
    return nullptr;
  }
  const LocalTime began = std::chrono::steady_clock::now();
  Contents& contents = known_[file] = look_into(file);
  contents.version = version;
  patience_ -= std::chrono::steady_clock::now() - began;
  return &contents;
}

void SongIndex::list_folder(const fs::path& base, const std::vector<fs::path>& files, bool is_top,
                            SongListing& listing) {
  const auto add = [&](const fs::path& file, const Contents* contents) -> ListedSong& {
    return listing.songs.emplace_back(ListedSong{readable_name(file.lexically_relative(base)),
                                                 loadable_name(file), contents ? contents->title : "",
                                                 contents ? contents->artist : ""});
  };
  const bool is_owned = !is_top && std::ranges::any_of(files, owns_its_folder);
  if (!is_top && !is_owned && are_stems(files)) {
    add(files.front().parent_path(), nullptr);
    return;
  }
  std::set<std::string> songs;  ///< The stems of audio, and of games' charts.
  for (const fs::path& file : files) {
    if ((has_sound(file) && !is_owned) || (is_chart_file(file) && !may_lie_beside(file)))
      songs.insert(stem_of(file));
  }
  std::set<std::string> charted;
  std::set<std::string> taken;  ///< By a chart of the same name, which is listed in its place.
  for (const fs::path& file : files) {
    if (is_set_list(file)) add(file, nullptr).is_set_list = true;
    if (!is_chart_file(file)) continue;
    const bool is_beside = may_lie_beside(file) && songs.contains(stem_of(file));
    // A .txt is a chart far less often than it is a note to the reader.
    const Contents* contents =
        is_beside || !has_extension(file, {".txt"}) ? contents_of(file, listing) : nullptr;
    if (!contents || contents->kind == Contents::Kind::faulty) {
      if (contents && !may_lie_beside(file))
        listing.faulty.push_back(readable_name(file.lexically_relative(base)));
    } else if (is_beside) {
      charted.insert(stem_of(file));
    } else {
      add(file, contents).is_only_cues = contents->kind == Contents::Kind::cues;
      if (same_word(importing::without_extension(contents->audio), stem_of(file)))
        taken.insert(stem_of(file));
    }
  }
  for (const fs::path& file : files) {
    if (!has_sound(file) || is_owned || taken.contains(stem_of(file))) continue;
    const Contents* contents = contents_of(file, listing);
    if (contents && contents->kind == Contents::Kind::faulty) {
      listing.faulty.push_back(readable_name(file.lexically_relative(base)));
    } else {
      add(file, contents).has_charts_beside = charted.contains(stem_of(file));
    }
  }
}

SongListing SongIndex::list(std::span<const fs::path> folders, bool deep, Duration patience) {
  patience_ = patience;
  SongListing listing;
  std::size_t looks = 0;
  std::set<fs::path> seen;
  for (const fs::path& top : folders) {
    const fs::path root = platform::real_path(top);
    // Nearest first, so that the limit costs only the deepest. Links to folders are not followed.
    for (std::deque<fs::path> left(root.empty() ? 0 : 1, root); !left.empty(); left.pop_front()) {
      if (!seen.insert(left.front()).second) continue;
      std::vector<fs::path> files;
      std::ignore = platform::list_folder(left.front(), [&](const platform::FolderEntry& item) {
        const fs::path& path = item.path;
        if (path.filename().native().starts_with('.')) return true;
        if (deep && item.is_subfolder) left.push_back(path);
        if ((has_sound(path) || is_set_list(path) || is_chart_file(path)) &&
            platform::facts_of(path).is_file())
          files.push_back(path);
        return ++looks < most_looks;
      });
      list_folder(folders.size() > 1 ? root.parent_path() : root, files, left.front() == root, listing);
    }
  }
  std::ranges::sort(listing.songs, [](const ListedSong& a, const ListedSong& b) {
    return std::ranges::lexicographical_compare(a.name, b.name, {}, to_lower, to_lower);
  });
  listing.songs.insert(listing.songs.begin(), {"Demo", std::string(SongRequest::demo)});
  return listing;
}

std::string report_songs(SongListing listing, std::string_view filter) {
  std::istringstream words{std::string(filter)};
  for (std::string word; words >> word;) {
    std::erase_if(listing.songs, [&](const ListedSong& song) {
      return !contains_word(song.name + ' ' + song.title + ' ' + song.artist, word);
    });
  }
  Json reply{{"songs", Json::array()}, {"total", listing.songs.size()}};
  std::size_t bytes = text_of(reply).size();
  for (const ListedSong& song : listing.songs) {
    Json item{{"file", song.file}, {"name", song.name}};
    if (!song.title.empty()) item["title"] = song.title;
    bytes += text_of(item).size() + 1;
    if (bytes > proto::chunk_bytes * proto::max_reply_parts) break;
    reply["songs"].push_back(std::move(item));
  }
  return text_of(reply);
}

}  // namespace tactus
