#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace tactus::importing {

/// In the order in which they are tried for a file that is missing under its own.
inline constexpr std::array<std::string_view, 8> audio_extensions{".wav", ".ogg", ".flac", ".opus",
                                                                  ".mp3", ".oga", ".aiff", ".aif"};

/// `find_media` for many names: each folder is listed once. Not thread-safe.
class MediaFinder {
 public:
  explicit MediaFinder(const std::filesystem::path& folder) : folder_(folder.empty() ? "." : folder) {}

  std::optional<std::filesystem::path> find(std::string_view name);

 private:
  using Listing = std::map<std::string, std::filesystem::path>;

  std::optional<std::filesystem::path> entry(const std::filesystem::path& folder, const std::string& name);
  std::optional<std::filesystem::path> file(const std::filesystem::path& folder,
                                            const std::filesystem::path& name);

  std::filesystem::path folder_;
  std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace tactus::importing
