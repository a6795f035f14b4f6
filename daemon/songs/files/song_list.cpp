#include "daemon/songs/files/song_list.hpp"

#include <tactus/import.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <nlohmann/json.hpp>
#include <sstream>
#include <tuple>

#include "daemon/songs/files/file_names.hpp"
#include "lib/import/media_finder.hpp"
#include "lib/platform/disk.hpp"
#include "lib/text/words.hpp"
#include "lib/verbs/song_request.hpp"
#include "proto/messages.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// A reply should come within seconds, whatever the folders hold.
constexpr std::size_t most_looks = 200'000;

struct Listed {
  std::string order;  ///< The name in lower case.
  std::string name;
  std::string file;
  friend auto operator<=>(const Listed&, const Listed&) = default;
};

bool has_extension(const fs::path& file, std::initializer_list<std::string_view> extensions) {
  return is_one_of(importing::extension_of_file(file), extensions);
}

/// The audio and films in such a chart's folder are its own, and can be hundreds of samples.
bool owns_its_folder(const fs::path& file) {
  return has_extension(file, {".bms", ".bme", ".bml", ".pms", ".sm", ".ssc", ".osu"});
}

/// Nearest first, so that the limit costs only the deepest. Links to folders are not followed.
void gather(const fs::path& root, bool deep, std::size_t& looks, std::vector<Listed>& songs) {
  for (std::deque<fs::path> folders{root}; !folders.empty(); folders.pop_front()) {
    std::vector<fs::path> files;
    std::ignore = platform::list_folder(folders.front(), [&](const platform::FolderEntry& item) {
      if (looks++ >= most_looks) return false;
      const fs::path& path = item.path;
      if (path.filename().native().starts_with('.')) return true;
      if (deep && item.is_subfolder) folders.push_back(path);
      // A .txt is a chart far less often than it is a note to the reader.
      const bool song = has_sound(path) || has_extension(path, {".m3u", ".m3u8"}) ||
                        (is_chart_file(path) && !has_extension(path, {".txt"}));
      if (song && platform::facts_of(path).is_file()) files.push_back(path);
      return true;
    });
    if (folders.front() != root && std::ranges::any_of(files, owns_its_folder))
      std::erase_if(files, has_sound);
    for (const fs::path& file : files) {
      const std::string name = readable_name(file.lexically_relative(root));
      songs.push_back({lower_case(name), name, loadable_name(file)});
    }
  }
}

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace

bool has_sound(const fs::path& file) {
  return importing::is_audio(importing::extension_of_file(file)) ||
         has_extension(file, {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".wmv", ".mpg", ".mpeg",
                              ".ogv", ".flv", ".3gp", ".mts", ".m2ts", ".mxf", ".asf", ".vob"});
}

std::string list_songs(std::span<const fs::path> folders, bool deep, std::string_view filter) {
  std::vector<Listed> songs;
  std::size_t looks = 0;
  for (const fs::path& folder : folders) {
    if (const fs::path root = platform::real_path(folder); !root.empty()) gather(root, deep, looks, songs);
  }
  std::ranges::sort(songs);
  songs.erase(std::ranges::unique(songs).begin(), songs.end());
  songs.insert(songs.begin(), {"demo", "Demo", std::string(SongRequest::demo)});
  std::istringstream words(lower_case(filter));
  for (std::string word; words >> word;)
    std::erase_if(songs, [&](const Listed& song) { return song.order.find(word) == std::string::npos; });

  Json reply{{"songs", Json::array()}, {"total", songs.size()}};
  std::size_t bytes = text_of(reply).size();
  for (const Listed& song : songs) {
    Json item{{"file", song.file}, {"name", song.name}};
    bytes += text_of(item).size() + 1;
    if (bytes > proto::chunk_bytes * proto::max_reply_parts) break;
    reply["songs"].push_back(std::move(item));
  }
  return text_of(reply);
}

}  // namespace tactus
