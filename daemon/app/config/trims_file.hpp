// The file of trims, as text.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tactus {

struct SavedTrim {
  std::string output;
  std::string tool;  ///< The protocol and address, like `osc@127.0.0.1:7700`. Version 0.1 saved none.
  double ms = 0;
};

struct TrimsFile {
  std::vector<SavedTrim> trims;  ///< All that could be read.
  std::string damage;            ///< Where and what; empty if there is none.
};

/// A missing file has no trims. Throws `Error` only for one of a later version.
TrimsFile read_trims_file(const std::filesystem::path& file);
/// Replaces the file in one step. Throws `Error`.
void write_trims_file(const std::filesystem::path& file, const std::vector<SavedTrim>& trims);

}  // namespace tactus
