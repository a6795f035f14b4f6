#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace tactus::importing {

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
