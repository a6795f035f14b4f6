#include "lib/import/media_finder.hpp"

#include <tactus/import.hpp>

#include <algorithm>
#include <tuple>

#include "lib/files/files.hpp"
#include "lib/import/encoding.hpp"
#include "lib/import/reading.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"

namespace tactus {

namespace fs = std::filesystem;
using platform::utf8_of;

std::string importing::extension_of(std::string_view name) {
  const std::size_t dot = name.find_last_of("./");
  return dot == std::string_view::npos || name[dot] == '/' ? "" : lower_case(name.substr(dot));
}

std::string importing::extension_of_file(const fs::path& file) {
  return extension_of(utf8_of(file.filename()));
}

std::string importing::without_extension(const std::string& name) {
  return name.substr(0, name.size() - extension_of(name).size());
}

bool importing::is_audio(std::string_view name) {
  return std::ranges::count(audio_extensions, extension_of(name)) > 0;
}

bool importing::is_picture(std::string_view name) {
  return is_one_of(extension_of(name), {".png", ".jpg", ".jpeg", ".bmp", ".gif"});
}

std::vector<std::string> importing::names_for_audio(const std::string& name) {
  if (name.empty() || name.ends_with('/')) return {};
  std::vector<std::string> names{name};
  if (is_picture(name)) return names;
  const std::string stem = without_extension(name);
  for (const std::string_view extension : audio_extensions) names.push_back(stem + std::string(extension));
  return names;
}

bool importing::MediaFinder::is_file(const fs::path& path) const {
  return platform::facts_of(path).is_file() && is_allowed(path);
}

const importing::MediaFinder::Listing& importing::MediaFinder::listing_of(const fs::path& folder) {
  const auto [listing, is_new] = listings_.try_emplace(folder);
  if (!is_new || !is_allowed(folder)) return listing->second;
  Listing& paths = listing->second;
  std::ignore = platform::list_folder(folder, [&](const platform::FolderEntry& item) {
    for (const std::string& reading : readings_of(utf8_of(item.path.filename()))) {
      fs::path& known = paths[lower_case(reading)];
      if (known.empty() || item.path < known) known = item.path;
    }
    return true;
  });
  return paths;
}

std::vector<std::string> importing::MediaFinder::names() {
  std::vector<std::string> names;
  for (const auto& [key, path] : listing_of(folder_)) {
    std::string name = readable_file_name(utf8_of(path.filename()));
    if (key == lower_case(name) && !key.starts_with('.') && is_file(path)) names.push_back(std::move(name));
  }
  return names;
}

std::optional<fs::path> importing::MediaFinder::entry(const fs::path& folder, const std::string& name) {
  if (fs::path path = folder / platform::path_from_utf8(name); platform::facts_of(path).exists()) return path;
  const Listing& listing = listing_of(folder);
  const auto match = listing.find(lower_case(name));
  return match == listing.end() ? std::nullopt : std::optional{match->second};
}

std::optional<fs::path> importing::MediaFinder::file(const fs::path& folder, const std::string& name) {
  for (const std::string& one : names_for_audio(name)) {
    if (auto found = entry(folder, one); found && is_file(*found)) return found;
  }
  return std::nullopt;
}

std::optional<fs::path> importing::MediaFinder::find(std::string_view name) {
  constexpr std::size_t longest_path = 4096;
  if (name.size() > longest_path) return std::nullopt;
  const fs::path path = platform::path_from_utf8(media_name(name));
  if (!path.has_filename()) return std::nullopt;
  std::optional<fs::path> folder =
      path.is_absolute() && !platform::is_share(path) ? path.root_path() : folder_;
  for (const fs::path& part : path.parent_path().relative_path()) {
    // Windows would go up from a link, and not from where it leads.
    if (folder && part == "..") folder = planned_path(*folder);
    if (folder) folder = entry(*folder, utf8_of(part));
  }
  if (auto found = folder ? file(*folder, utf8_of(path.filename())) : std::nullopt) return found;
  // The folders may be those of the author's machine.
  return file(folder_, utf8_of(path.filename()));
}

std::optional<fs::path> find_media(const fs::path& folder, std::string_view name) {
  return importing::MediaFinder(folder).find(name);
}

}  // namespace tactus
