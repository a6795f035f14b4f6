// The text of a calibration file. Both throw `Error`.
#pragma once

#include <tactus/calibration.hpp>

namespace tactus {

Calibration read_calibration(std::string_view text);
std::string write_calibration(const Calibration& calibration);

}  // namespace tactus
