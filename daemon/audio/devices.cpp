#include <fmt/core.h>
#include <tactus/error.hpp>

#include <algorithm>

#include "daemon/audio/devices.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {

void check_input_channel(const DeviceSettings& settings, std::string_view device, int channels) {
  if (!settings.input_channel || *settings.input_channel < channels) return;
  throw Error(fmt::format("{} has input channels 0 to {}, and no channel {}", in_quotes(device), channels - 1,
                          *settings.input_channel));
}

int channels_to_open(const DeviceSettings& settings, std::string_view device, int channels) {
  if (!settings.input && settings.outputs > channels) {
    throw Error(fmt::format("{} has {} outputs, and the routes need {}", in_quotes(device), channels,
                            settings.outputs));
  }
  if (!settings.input) return std::max(settings.outputs, std::min(channels, 2));
  check_input_channel(settings, device, channels);
  return std::min(channels, std::max(2, settings.input_channel.value_or(0) + 1));
}

std::optional<DeviceInfo> Devices::find(const DeviceSettings& settings) const {
  std::optional<DeviceInfo> found;
  for (const DeviceInfo& device : devices_) {
    if ((settings.input ? device.inputs : device.outputs) == 0) continue;
    if (settings.name.empty()) {
      if (settings.input ? device.default_input : device.default_output) return device;
    } else if (device.name == settings.name) {
      return device;
    } else if (!found && contains_word(device.name, settings.name)) {
      found = device;
    }
  }
  if (!found && !settings.name.empty()) {
    throw Error(fmt::format("no {} device has {} in its name; `tactus devices` lists them",
                            settings.input ? "input" : "output", in_quotes(settings.name)));
  }
  return found;
}

}  // namespace tactus
