#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tactus::test {

/// A folder that is removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(const std::string& name = "") const { return (folder_ / name).string(); }
  /// Gives the file's path.
  std::string write(const std::string& name, std::string_view content) const;
  /// Interleaved samples, in the format that the extension names.
  std::string write_audio(const std::string& name, const std::vector<float>& samples, int rate,
                          int channels = 1) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace tactus::test
