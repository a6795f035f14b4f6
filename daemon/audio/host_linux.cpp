#include <alsa/asoundlib.h>
#include <pa_jack.h>
#include <pa_linux_alsa.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <string>
#include <utility>

#include "daemon/audio/alsa_config.hpp"
#include "daemon/audio/host.hpp"
#include "daemon/audio/jack_stream.hpp"
#include "daemon/audio/pulse_input.hpp"
#include "lib/text/text.hpp"

namespace tactus::sound_host {

PaError start_port_audio() {
  // PortAudio must stay off the JACK server, whose death would make `Pa_Terminate` abort. It has no switch
  // for that, but takes a name that is one letter too long for JACK, and then does without.
  static const std::string refused_name(static_cast<std::size_t>(jack_client_name_size()), '-');
  PaJack_SetClientName(refused_name.c_str());
  // It still asks, as does ALSA's plugin for JACK.
  const platform::JackOpening opening;
  return Pa_Initialize();
}

std::vector<DeviceInfo> offered(std::vector<DeviceInfo> devices) {
  // PipeWire's JACK takes any name.
  std::erase_if(devices, [](const DeviceInfo& device) { return device.system == jack_system; });
  bool lacks_input = std::ranges::none_of(
      devices, [](const DeviceInfo& device) { return device.default_input || device.default_output; });
  bool lacks_output = lacks_input;
  for (DeviceInfo& device : jack_devices()) {
    device.default_input = device.inputs > 0 && std::exchange(lacks_input, false);
    device.default_output = device.outputs > 0 && std::exchange(lacks_output, false);
    devices.push_back(std::move(device));
  }
  return devices;
}

std::unique_ptr<OpenDevice> open_directly(const DeviceInfo& device, const DeviceSettings& settings) {
  if (device.system == jack_system) return std::make_unique<JackStream>(device, settings);
  if (Pa_GetHostApiInfo(Pa_GetDeviceInfo(device.index)->hostApi)->type != paALSA) return nullptr;
  if (auto ports = jack_ports_behind(device.name, settings.input); !ports.empty())
    return std::make_unique<JackStream>(device, settings, std::move(ports));
  const std::string type = alsa_setting(device.name, "type");
  if (!settings.input && settings.outputs > 2 && (type == "pulse" || type == "pipewire")) {
    throw Error(
        in_quotes(device.name) +
        " is a sound server, which may mix more than two outputs into the main pair: give --device the "
        "interface itself, or JACK");
  }
  if (!settings.input) return nullptr;
  const auto source = pulse_source_behind(device.name);
  return source ? std::make_unique<PulseInput>(*source, device, settings) : nullptr;
}

void prepare(PaStream* stream, PaHostApiTypeId system) {
  if (system == paALSA) PaAlsa_EnableRealtimeScheduling(stream, 1);
}

// ALSA would keep the default that it chose, though a sound server has started since.
void forget_devices() { snd_config_update_free_global(); }

}  // namespace tactus::sound_host
