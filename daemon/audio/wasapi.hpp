// Sound on Windows, in WASAPI's shared mode. PortAudio's releases count only the samples that wait in
// Tactus's own buffer, and not the mixer's or the device's delay. They date input in the future, and cannot
// hear an output.
#pragma once

#include "daemon/audio/port_audio.hpp"

namespace tactus::wasapi {

/// The outputs, the inputs, and each output again as an input that hears what it plays. The default of each
/// kind is its first. Throws `Error`.
std::vector<DeviceInfo> devices();
/// Throws `Error`.
std::unique_ptr<DirectStream> open(const DeviceInfo& device, const DeviceSettings& settings);

}  // namespace tactus::wasapi
