#include <alsa/asoundlib.h>
#include <pa_linux_alsa.h>

#include "daemon/audio/host.hpp"
#include "daemon/audio/pulse_input.hpp"

namespace tactus::sound_host {

std::vector<DeviceInfo> offered(std::vector<DeviceInfo> devices) { return devices; }

std::unique_ptr<DirectStream> open_directly(const DeviceInfo& device, const DeviceSettings& settings) {
  if (!settings.input || Pa_GetHostApiInfo(Pa_GetDeviceInfo(device.index)->hostApi)->type != paALSA)
    return nullptr;
  const auto source = pulse_source_behind(device.name);
  return source ? std::make_unique<PulseInput>(*source, device, settings) : nullptr;
}

void prepare(PaStream* stream, PaHostApiTypeId system) {
  if (system == paALSA) PaAlsa_EnableRealtimeScheduling(stream, 1);
}

// ALSA would keep the default that it chose, though a sound server has started since.
void forget_devices() { snd_config_update_free_global(); }

}  // namespace tactus::sound_host
