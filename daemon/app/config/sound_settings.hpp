// Where the settings say that sound goes to and comes from.
#pragma once

#include "daemon/app/config/settings.hpp"
#include "daemon/media/sample_source.hpp"

namespace tactus {

/// The device to play on, or the one to listen to. An input file runs on the silent clock.
DeviceSettings device_for(const Settings& settings, bool input);
/// Throws `Error`.
std::unique_ptr<SampleSource> open_input_file(const Settings& settings);

}  // namespace tactus
