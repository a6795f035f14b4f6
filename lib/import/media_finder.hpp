// The files that a chart means by its names for them.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::importing {

/// Of files that hold only sound, in the order in which they are tried for one that is missing under its own.
inline constexpr auto audio_extensions = std::to_array<std::string_view>(
    {".wav",  ".ogg", ".flac", ".opus", ".mp3", ".oga",  ".aiff", ".aif",  ".m4a", ".aac",  ".m4b",
     ".wma",  ".wv",  ".ape",  ".caf",  ".w64", ".rf64", ".bwf",  ".aifc", ".mka", ".weba", ".ac3",
     ".eac3", ".dts", ".mp2",  ".mpc",  ".tta", ".tak",  ".au",   ".amr",  ".spx", ".dsf"});

/// In lower case, with its dot.
std::string extension_of(std::string_view name);
std::string extension_of_file(const std::filesystem::path& file);
std::string without_extension(const std::string& name);
bool is_audio(std::string_view name);
bool is_picture(std::string_view name);
/// `name`, and then, unless it is a picture's, the same under each audio extension.
std::vector<std::string> names_for_audio(const std::string& name);

/// `find_media` for many names: each folder is listed once. Not thread-safe.
class MediaFinder {
 public:
  using MayOpen = std::function<bool(const std::filesystem::path&)>;

  /// What `may_open` refuses is treated as if it were not there, and so is a share that a name starts with.
  explicit MediaFinder(const std::filesystem::path& folder, MayOpen may_open = {})
      : folder_(folder.empty() ? "." : folder), may_open_(std::move(may_open)) {}

  std::optional<std::filesystem::path> find(std::string_view name);
  /// The readable names of the files in the folder itself, but for hidden ones.
  std::vector<std::string> names();

 private:
  /// By each way to read a name, in lower case.
  using Listing = std::map<std::string, std::filesystem::path>;

  bool is_allowed(const std::filesystem::path& path) const { return !may_open_ || may_open_(path); }
  bool is_file(const std::filesystem::path& path) const;
  const Listing& listing_of(const std::filesystem::path& folder);
  std::optional<std::filesystem::path> entry(const std::filesystem::path& folder, const std::string& name);
  std::optional<std::filesystem::path> file(const std::filesystem::path& folder, const std::string& name);

  std::filesystem::path folder_;
  MayOpen may_open_;
  std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace tactus::importing
