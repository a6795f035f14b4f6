#pragma once

#include "tests/import/chart_files.hpp"

namespace tactus {

inline std::filesystem::path sample(const std::string& name) {
  return std::filesystem::path(TACTUS_SAMPLES) / name;
}
inline std::string sample_text(const std::string& name) { return importing::read_file(sample(name)); }

}  // namespace tactus
