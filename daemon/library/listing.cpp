#include "daemon/library/listing.hpp"

#include <tactus/error.hpp>

#include <deque>
#include <set>

#include "daemon/library/rekordbox.hpp"
#include "daemon/songs/files/song_list.hpp"
#include "lib/files/files.hpp"
#include "lib/import/encoding.hpp"
#include "lib/import/media_finder.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

bool holds_export(const fs::path& file) {
  try {
    std::string start(4096, '\0');
    start.resize(static_cast<std::size_t>(platform::HeldFile(file).read(0, start)));
    // In UTF-16, its letters are between zeros.
    std::erase(start, '\0');
    return Rekordbox::is_export(start);
  } catch (const Error&) {
    return false;
  }
}

void add_folder(const fs::path& folder, LibraryListing& listing, std::deque<fs::path>& folders) {
  std::vector<fs::path> songs;
  std::map<std::string, std::uint64_t> charts;
  const auto name_of = [](const fs::path& file) { return lower_case(platform::utf8_of(file.stem())); };
  const std::error_code fault = platform::list_folder(folder, [&](const platform::FolderEntry& entry) {
    const fs::path& path = entry.path;
    if (path.filename().native().starts_with('.')) return true;
    const platform::FileFacts facts = platform::facts_of(path);
    const std::string extension = importing::extension_of_file(path);
    if (facts.is_folder()) {
      folders.push_back(path);
    } else if (has_sound(path)) {
      listing.songs[songs.emplace_back(path)].version = facts.version;
    } else if (is_one_of(extension, {".json", ".csv", ".txt"})) {
      charts[name_of(path)] += 1 + facts.version.written + static_cast<std::uint64_t>(facts.version.bytes);
    } else if (extension == ".xml" && facts.is_file() && holds_export(path)) {
      listing.exports[path] = facts.version;
    }
    return listing.songs.size() < LibraryListing::most_songs;
  });
  if (fault)
    listing.faults.push_back(printable_path(folder) + ": " + fault.message() + "; the library skips it");
  for (const fs::path& song : songs) listing.songs[song].charts = charts[name_of(song)];
}

}  // namespace

LibraryListing list_library(const std::vector<fs::path>& places) {
  LibraryListing listing;
  std::deque<fs::path> folders;
  for (const fs::path& place : places) {
    const platform::FileFacts facts = platform::facts_of(place);
    if (facts.is_file()) {
      listing.exports[place] = facts.version;
    } else {
      folders.push_back(place);
    }
  }
  // Links to folders are followed, and may lead in a circle.
  for (std::set<fs::path> visited; !folders.empty(); folders.pop_front()) {
    if (listing.songs.size() == LibraryListing::most_songs) {
      listing.faults.emplace_back("a library may have 50,000 songs, and any more are skipped");
      break;
    }
    if (visited.insert(platform::real_path(folders.front())).second)
      add_folder(folders.front(), listing, folders);
  }
  return listing;
}

}  // namespace tactus
