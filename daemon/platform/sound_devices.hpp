#pragma once

#include <string>

namespace tactus::platform {

/// Differs after a sound card or a local sound server has come or gone, or its permissions have changed. It
/// opens none of them, so it is far cheaper than a search for devices.
std::string sound_devices_fingerprint();

}  // namespace tactus::platform
