// What a system's sound needs beyond PortAudio's portable calls. Linux and macOS each have a `host_` source.
#pragma once

#include <portaudio.h>

#include "daemon/audio/devices.hpp"

namespace tactus::sound_host {

/// `Pa_Initialize`, and whatever must go with it.
PaError start_port_audio();
/// The devices that users choose from, given all that PortAudio has found.
std::vector<DeviceInfo> offered(std::vector<DeviceInfo> devices);
/// Null unless this device is better served without PortAudio. Throws `Error`.
std::unique_ptr<OpenDevice> open_directly(const DeviceInfo& device, const DeviceSettings& settings);
/// For a stream that PortAudio has opened, and is about to start.
void prepare(PaStream* stream, PaHostApiTypeId system);
/// For when PortAudio has ended, so that its next start sees the system as it then is.
void forget_devices();

}  // namespace tactus::sound_host
