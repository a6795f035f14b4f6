// Core Audio needs nothing beyond PortAudio: it calls back on a real-time thread of its own, and each start
// of PortAudio asks it for its devices anew.
#include "daemon/audio/host.hpp"

namespace tactus::sound_host {

PaError start_port_audio() { return Pa_Initialize(); }

std::vector<DeviceInfo> offered(std::vector<DeviceInfo> devices) { return devices; }

std::unique_ptr<OpenDevice> open_directly(const DeviceInfo& /*device*/, const DeviceSettings& /*settings*/) {
  return nullptr;
}

void prepare(PaStream* /*stream*/, PaHostApiTypeId /*system*/) {}

void forget_devices() {}

}  // namespace tactus::sound_host
