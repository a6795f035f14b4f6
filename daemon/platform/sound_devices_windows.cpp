#include <windows.h>
// This one needs the types of the one above.
#include <mmsystem.h>

#include "daemon/platform/sound_devices.hpp"

namespace tactus::platform {

std::string sound_devices_fingerprint() {
  return std::to_string(waveOutGetNumDevs()) + " " + std::to_string(waveInGetNumDevs());
}

}  // namespace tactus::platform
