// Sound on Windows, in WASAPI's shared mode: what the list of devices and the streams share.
//
// PortAudio's releases count only the samples that wait in Tactus's own buffer, and not the mixer's or the
// device's delay. They also date input in the future, and cannot hear an output.
#pragma once

#include <windows.h>
// These need the types of the one above.
#include <audioclient.h>
#include <mmdeviceapi.h>
#include <wrl/client.h>

namespace tactus::wasapi {

using Microsoft::WRL::ComPtr;

/// Throws `Error`, with only the cause, for a failure.
void check(HRESULT result);

/// A thread needs one for as long as it holds any of Windows' objects.
class Session {
 public:
  Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  IMMDeviceEnumerator& devices() const { return *devices_.Get(); }

 private:
  HRESULT started_ = CoInitializeEx(nullptr, COINIT_MULTITHREADED);
  ComPtr<IMMDeviceEnumerator> devices_;
};

ComPtr<IAudioClient> client_of(IMMDevice& device);
bool is_output(IMMDevice& device);
/// 32-bit floats, at the rate and with the channels that Windows mixes the device's sound in.
WAVEFORMATEXTENSIBLE mix_format(IAudioClient& client);
void set_channels(WAVEFORMATEXTENSIBLE& format, int channels, DWORD speakers);

}  // namespace tactus::wasapi
