#include "daemon/audio/port_audio.hpp"
#include "daemon/audio/wasapi.hpp"

namespace tactus {

PortAudio::PortAudio() : devices_(wasapi::devices()) {}
PortAudio::~PortAudio() = default;

OpenDevice::OpenDevice(const DeviceInfo& device, const DeviceSettings& settings)
    : direct_(wasapi::open(device, settings)) {
  stream_ = direct_->stream();
}

OpenDevice::~OpenDevice() = default;

bool OpenDevice::is_active() const { return direct_->is_active(); }

}  // namespace tactus
