#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tactus::test {

/// On Windows they are Unicode, so that none can be in a country's code page.
inline constexpr bool names_are_bytes = sizeof(std::filesystem::path::value_type) == 1;

/// A folder that is removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::filesystem::path file(const std::string& name = "") const;
  /// The same, in UTF-8.
  std::string path(const std::string& name = "") const;
  /// What is in a subfolder, in order.
  std::vector<std::string> names(const std::string& subfolder = "") const;
  /// `target` is a whole path. False if links cannot be made here, as under Wine.
  [[nodiscard]] bool link(const std::string& name, const std::string& target) const;
  /// Gives the file's path.
  std::string write(const std::string& name, std::string_view content) const;
  /// Interleaved samples, in the format that the extension names.
  std::string write_audio(const std::string& name, const std::vector<float>& samples, int rate,
                          int channels = 1) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace tactus::test
