#include <fmt/core.h>
#include <portaudio.h>
#include <tactus/error.hpp>

#include <algorithm>

#include "daemon/audio/host.hpp"
#include "daemon/platform/clock.hpp"
#include "daemon/platform/process.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

int callback(const void* input, void* output, unsigned long frames, const PaStreamCallbackTimeInfo* times,
             PaStreamCallbackFlags flags, void* stream) TACTUS_REALTIME {
  const DaemonTime now = daemon_now();
  // PortAudio's times have no fixed origin: only their difference means anything.
  const double latency = output ? times->outputBufferDacTime - times->currentTime
                                : times->currentTime - times->inputBufferAdcTime;
  const bool xrun =
      (flags & (paInputOverflow | paInputUnderflow | paOutputOverflow | paOutputUnderflow)) != 0;
  static_cast<Stream*>(stream)->process(
      {static_cast<const float*>(input), static_cast<float*>(output), frames, latency, xrun}, now);
  return paContinue;
}

class PortAudioStream final : public OpenDevice {
 public:
  PortAudioStream(const DeviceInfo& device, const DeviceSettings& settings);
  PortAudioStream(const PortAudioStream&) = delete;
  PortAudioStream& operator=(const PortAudioStream&) = delete;
  ~PortAudioStream() override {
    const platform::MutedLibraries muted;
    Pa_CloseStream(handle_);
  }

  const std::shared_ptr<Stream>& stream() const override { return stream_; }
  bool is_active() const override { return Pa_IsStreamActive(handle_) == 1; }

 private:
  std::shared_ptr<Stream> stream_;
  PaStream* handle_ = nullptr;
};

PortAudioStream::PortAudioStream(const DeviceInfo& device, const DeviceSettings& settings) {
  const PaDeviceInfo& info = *Pa_GetDeviceInfo(device.index);
  const int channels =
      channels_to_open(settings, device.name, settings.input ? device.inputs : device.outputs);
  // Input cannot be heard early.
  const double usual = settings.input
                           ? info.defaultLowInputLatency
                           : std::max(info.defaultHighOutputLatency, to_seconds(safe_output_buffer));
  const PaStreamParameters parameters{device.index, channels, paFloat32,
                                      settings.buffer ? to_seconds(*settings.buffer) : usual};

  PaError fault = paNoError;
  for (const int rate : {settings.rate, device.rate}) {
    stream_ = std::make_shared<Stream>(
        Stream::Layout{device.name, rate, channels, settings.input, settings.input_channel});
    // A fixed buffer size would put another buffer between the callback and its times.
    fault = Pa_OpenStream(&handle_, settings.input ? &parameters : nullptr,
                          settings.input ? nullptr : &parameters, rate, paFramesPerBufferUnspecified,
                          paDitherOff, callback, stream_.get());
    if (fault == paNoError) break;
  }
  if (fault == paNoError) {
    const PaStreamInfo& opened = *Pa_GetStreamInfo(handle_);
    stream_->set_stated_latency(from_seconds(settings.input ? opened.inputLatency : opened.outputLatency));
    sound_host::prepare(handle_, Pa_GetHostApiInfo(info.hostApi)->type);
    fault = Pa_StartStream(handle_);
    if (fault != paNoError) Pa_CloseStream(handle_);
  }
  if (fault != paNoError)
    throw Error(fmt::format("cannot open {}: {}", in_quotes(device.name), Pa_GetErrorText(fault)));
}

}  // namespace

Devices::Devices() {
  const platform::MutedLibraries muted;
  platform::silence_alsa();
  if (const PaError fault = sound_host::start_port_audio())
    throw Error(fmt::format("PortAudio cannot start: {}", Pa_GetErrorText(fault)));
  for (int index = 0; index < Pa_GetDeviceCount(); ++index) {
    const PaDeviceInfo& info = *Pa_GetDeviceInfo(index);
    devices_.push_back({index, info.name, Pa_GetHostApiInfo(info.hostApi)->name, info.maxInputChannels,
                        info.maxOutputChannels, static_cast<int>(info.defaultSampleRate),
                        index == Pa_GetDefaultInputDevice(), index == Pa_GetDefaultOutputDevice()});
  }
  devices_ = sound_host::offered(std::move(devices_));
}

Devices::~Devices() {
  const platform::MutedLibraries muted;
  Pa_Terminate();
  sound_host::forget_devices();
}

std::unique_ptr<OpenDevice> Devices::open(const DeviceInfo& device, const DeviceSettings& settings) const {
  const platform::MutedLibraries muted;
  if (auto direct = sound_host::open_directly(device, settings)) return direct;
  return std::make_unique<PortAudioStream>(device, settings);
}

}  // namespace tactus
