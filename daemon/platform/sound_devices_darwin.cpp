#include <atomic>
#include <cstdint>

#include "daemon/platform/sound_devices.hpp"

namespace tactus::platform {

// Core Audio's devices leave no trace in the file system, so any look may follow a change. PortAudio's search
// for them only asks Core Audio for its list, and can be made each time.
std::string sound_devices_fingerprint() {
  static std::atomic<std::uint64_t> looks = 0;
  return std::to_string(++looks);
}

}  // namespace tactus::platform
