#include "daemon/app/config/sound_settings.hpp"

#include <fmt/core.h>

#include "daemon/media/audio_file.hpp"
#include "lib/text/text.hpp"

namespace tactus {

DeviceSettings device_for(const Settings& settings, bool input) {
  DeviceSettings device = settings.device;
  device.input = input;
  if (!input) device.input_channel.reset();
  if (input && !settings.input_device.empty()) device.name = settings.input_device;
  if (input && !settings.input_file.empty()) device.name = DeviceSettings::silent;
  return device;
}

std::unique_ptr<SampleSource> open_input_file(const Settings& settings) {
  auto file = open_audio_file(settings.input_file);
  if (const auto channel = settings.device.input_channel; channel >= file->format().channels) {
    throw Error(fmt::format("{} has no channel {}", printable(settings.input_file), *channel));
  }
  return file;
}

}  // namespace tactus
