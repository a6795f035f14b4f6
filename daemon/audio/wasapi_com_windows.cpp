#include "daemon/audio/wasapi_com_windows.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <cstring>

namespace tactus::wasapi {

void check(HRESULT result) {
  if (SUCCEEDED(result)) return;
  switch (result) {
    case AUDCLNT_E_DEVICE_IN_USE: throw Error("another program has it to itself");
    case AUDCLNT_E_DEVICE_INVALIDATED: throw Error("it has been unplugged or turned off");
    case AUDCLNT_E_SERVICE_NOT_RUNNING: throw Error("the service Windows Audio is not running");
    case E_ACCESSDENIED: throw Error("Windows' privacy settings keep desktop apps from the microphone");
    default: throw Error(fmt::format("WASAPI gave the error {:#x}", static_cast<ULONG>(result)));
  }
}

Session::Session() {
  const HRESULT result =
      CoCreateInstance(__uuidof(MMDeviceEnumerator), nullptr, CLSCTX_ALL, IID_PPV_ARGS(&devices_));
  if (FAILED(result) && SUCCEEDED(started_)) CoUninitialize();
  check(result);
}

Session::~Session() {
  devices_.Reset();
  if (SUCCEEDED(started_)) CoUninitialize();
}

ComPtr<IAudioClient> client_of(IMMDevice& device) {
  ComPtr<IAudioClient> client;
  check(device.Activate(__uuidof(IAudioClient), CLSCTX_ALL, nullptr, IID_PPV_ARGS_Helper(&client)));
  return client;
}

bool is_output(IMMDevice& device) {
  ComPtr<IMMEndpoint> endpoint;
  check(device.QueryInterface(IID_PPV_ARGS(&endpoint)));
  EDataFlow flow = eRender;
  check(endpoint->GetDataFlow(&flow));
  return flow == eRender;
}

WAVEFORMATEXTENSIBLE mix_format(IAudioClient& client) {
  constexpr GUID floats{WAVE_FORMAT_IEEE_FLOAT, 0, 0x10, {0x80, 0, 0, 0xaa, 0, 0x38, 0x9b, 0x71}};
  WAVEFORMATEX* mix = nullptr;
  check(client.GetMixFormat(&mix));
  WAVEFORMATEXTENSIBLE format{};
  std::memcpy(&format, mix, mix->wFormatTag == WAVE_FORMAT_EXTENSIBLE ? sizeof format : sizeof *mix);
  CoTaskMemFree(mix);
  format.Format.wFormatTag = WAVE_FORMAT_EXTENSIBLE;
  format.Format.cbSize = sizeof format - sizeof format.Format;
  format.Format.wBitsPerSample = format.Samples.wValidBitsPerSample = 32;
  format.SubFormat = floats;
  set_channels(format, format.Format.nChannels, format.dwChannelMask);
  return format;
}

void set_channels(WAVEFORMATEXTENSIBLE& format, int channels, DWORD speakers) {
  format.dwChannelMask = speakers;
  format.Format.nChannels = static_cast<WORD>(channels);
  format.Format.nBlockAlign = static_cast<WORD>(channels * sizeof(float));
  format.Format.nAvgBytesPerSec = format.Format.nBlockAlign * format.Format.nSamplesPerSec;
}

}  // namespace tactus::wasapi
