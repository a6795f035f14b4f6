#pragma once

#include <string>

namespace tactus {

/// The text at `key`, such as `slave.pcm`, in an ALSA device's definition. Empty if there is none.
std::string alsa_setting(const std::string& device, const std::string& key);

}  // namespace tactus
