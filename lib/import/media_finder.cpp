#include "lib/import/media_finder.hpp"

#include <tactus/import.hpp>

#include "lib/import/encoding.hpp"
#include "lib/import/reading.hpp"

namespace tactus {

namespace fs = std::filesystem;

std::optional<fs::path> importing::MediaFinder::entry(const fs::path& folder, const std::string& name) {
  std::error_code fault;
  if (fs::exists(folder / name, fault)) return folder / name;
  const auto [listing, is_new] = listings_.try_emplace(folder);
  if (is_new) {
    for (fs::directory_iterator item(folder, fault), end; !fault && item != end; item.increment(fault)) {
      // An archive from Windows often unpacks with its names still in Shift-JIS.
      const std::string found = item->path().filename().string();
      if (found.starts_with("PK\3\4") || found.starts_with('\xff') || found.starts_with('\xfe')) continue;
      fs::path& known = listing->second[lower_case(decode_text(found))];
      if (known.empty() || item->path() < known) known = item->path();
    }
  }
  const auto match = listing->second.find(lower_case(name));
  return match == listing->second.end() ? std::nullopt : std::optional{match->second};
}

std::optional<fs::path> importing::MediaFinder::file(const fs::path& folder, const fs::path& name) {
  std::error_code fault;
  if (auto exact = entry(folder, name.string()); exact && fs::is_regular_file(*exact, fault)) return exact;
  for (const std::string_view extension : audio_extensions) {
    auto other = entry(folder, name.stem().string().append(extension));
    if (other && fs::is_regular_file(*other, fault)) return other;
  }
  return std::nullopt;
}

std::optional<fs::path> importing::MediaFinder::find(std::string_view name) {
  constexpr std::size_t longest_path = 4096;
  if (name.size() > longest_path) return std::nullopt;
  const fs::path path = media_name(name);
  if (!path.has_filename()) return std::nullopt;
  std::optional<fs::path> folder = path.is_absolute() ? path.root_path() : folder_;
  for (const fs::path& part : path.parent_path().relative_path()) {
    if (folder) folder = entry(*folder, part.string());
  }
  if (auto found = folder ? file(*folder, path.filename()) : std::nullopt) return found;
  // The folders may be those of the author's machine.
  return file(folder_, path.filename());
}

std::optional<fs::path> find_media(const fs::path& folder, std::string_view name) {
  return importing::MediaFinder(folder).find(name);
}

}  // namespace tactus
