#include "daemon/audio/wasapi_com_windows.hpp"
// This one needs the types of the one above.
#include <avrt.h>
#include <fmt/core.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <future>
#include <thread>

#include "daemon/audio/devices.hpp"
#include "daemon/platform/clock.hpp"
#include "lib/text/text.hpp"

namespace tactus::wasapi {
namespace {

using namespace std::chrono_literals;
/// WASAPI's unit. Its times are of the performance counter, as those of `steady_clock` are.
using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;

double seconds_since(UINT64 counter, DaemonTime now) {
  return to_seconds(now.time_since_epoch()) - std::chrono::duration<double>(Ticks(counter)).count();
}

/// An open device, which belongs to the audio thread.
class Endpoint {
 public:
  Endpoint(const Session& session, const DeviceInfo& info, const DeviceSettings& settings) {
    ComPtr<IMMDevice> device;
    check(session.devices().GetDevice(std::wstring(info.id.begin(), info.id.end()).c_str(), &device));
    client_ = client_of(*device.Get());
    // At the mixer's own rate no converter adds a delay that it does not tell.
    WAVEFORMATEXTENSIBLE format = mix_format(*client_.Get());
    // Routes need the device's own channels, since Windows would mix any other layout into them.
    if (!settings.input && channels_to_open(settings, info.name, format.Format.nChannels) == 2 &&
        format.Format.nChannels > 2)
      set_channels(format, 2, SPEAKER_FRONT_LEFT | SPEAKER_FRONT_RIGHT);
    hears_output_ = settings.input && is_output(*device.Get());
    const DWORD flags = AUDCLNT_STREAMFLAGS_EVENTCALLBACK |
                        (hears_output_ ? AUDCLNT_STREAMFLAGS_LOOPBACK : 0) |
                        AUDCLNT_STREAMFLAGS_AUTOCONVERTPCM | AUDCLNT_STREAMFLAGS_SRC_DEFAULT_QUALITY;
    // Input is read as soon as it comes, so its buffer is only room for a late thread.
    const Duration buffer = settings.input ? 200ms : settings.buffer.value_or(safe_output_buffer);
    check(client_->Initialize(AUDCLNT_SHAREMODE_SHARED, flags, std::chrono::ceil<Ticks>(buffer).count(), 0,
                              &format.Format, nullptr));
    check(client_->SetEventHandle(ready_.get()));
    check(client_->GetBufferSize(&buffer_frames_));
    if (settings.input) {
      check(client_->GetService(IID_PPV_ARGS(&capture_)));
      silence_.resize(std::size_t{buffer_frames_} * format.Format.nChannels);
    } else {
      check(client_->GetService(IID_PPV_ARGS(&render_)));
      check(client_->GetService(IID_PPV_ARGS(&clock_)));
      check(clock_->GetFrequency(&clock_rate_));
    }
    stream_ = std::make_shared<Stream>(
        Stream::Layout{info.name, static_cast<int>(format.Format.nSamplesPerSec), format.Format.nChannels,
                       settings.input, settings.input_channel, 10ms});
    if (render_) play();
    check(client_->Start());
  }

  const std::shared_ptr<Stream>& stream() const { return stream_; }
  bool hears_output() const { return hears_output_; }

  /// Serves the device's next period. False once it has gone.
  bool serve() {
    WaitForSingleObject(ready_.get(), 100);
    return render_ ? play() : record();
  }

 private:
  bool play() {
    UINT32 waiting = 0;
    UINT64 position = 0;
    UINT64 counter = 0;
    if (FAILED(client_->GetCurrentPadding(&waiting)) || FAILED(clock_->GetPosition(&position, &counter)))
      return false;
    const DaemonTime now = daemon_now();
    const UINT32 frames = buffer_frames_ - waiting;
    if (frames == 0) return true;
    BYTE* samples = nullptr;
    if (FAILED(render_->GetBuffer(frames, &samples))) return false;
    // The position stays at 0 until the first sample is at the speaker, so until then the delay is not known.
    const bool timed = position > 0;
    if (timed) {
      const double rate = stream_->layout().rate;
      const double played = static_cast<double>(position) / static_cast<double>(clock_rate_);
      const double age = seconds_since(counter, now);
      const double ahead = static_cast<double>(written_) / rate - played - (std::abs(age) < 1 ? age : 0);
      // After a dropout some drivers count the gap as played. What waits here can sound no sooner than this.
      const double soonest = static_cast<double>(waiting) / rate - 0.02;
      if (ahead < soonest) written_ += std::llround((static_cast<double>(waiting) / rate - ahead) * rate);
      stream_->process({.output = reinterpret_cast<float*>(samples),
                        .frames = frames,
                        .latency_seconds = std::max(ahead, soonest),
                        .xrun = waiting == 0,
                        .latency_is_measured = true},
                       now);
    }
    written_ += frames;
    return SUCCEEDED(render_->ReleaseBuffer(frames, timed ? 0 : AUDCLNT_BUFFERFLAGS_SILENT));
  }

  bool record() {
    for (;;) {
      BYTE* samples = nullptr;
      UINT32 frames = 0;
      DWORD flags = 0;
      UINT64 counter = 0;
      if (FAILED(capture_->GetBuffer(&samples, &frames, &flags, nullptr, &counter))) return false;
      if (frames == 0) return true;
      const DaemonTime now = daemon_now();
      // An output's samples can come before they sound, so this may be below zero.
      const double age = seconds_since(counter, now);
      const bool silent = (flags & AUDCLNT_BUFFERFLAGS_SILENT) != 0;
      stream_->process(
          {.input = silent ? silence_.data() : reinterpret_cast<const float*>(samples),
           .frames = frames,
           .latency_seconds = age,
           .xrun = (flags & AUDCLNT_BUFFERFLAGS_DATA_DISCONTINUITY) != 0 && stream_->frames_done() > 0,
           .latency_is_measured = std::abs(age) < 1},
          now);
      if (FAILED(capture_->ReleaseBuffer(frames))) return false;
    }
  }

  std::unique_ptr<void, decltype(&CloseHandle)> ready_{CreateEventW(nullptr, FALSE, FALSE, nullptr),
                                                       CloseHandle};
  ComPtr<IAudioClient> client_;
  ComPtr<IAudioRenderClient> render_;
  ComPtr<IAudioClock> clock_;
  ComPtr<IAudioCaptureClient> capture_;
  std::shared_ptr<Stream> stream_;
  std::vector<float> silence_;
  UINT32 buffer_frames_ = 0;
  UINT64 clock_rate_ = 1;
  std::int64_t written_ = 0;
  bool hears_output_ = false;
};

class WasapiStream final : public OpenDevice {
 public:
  WasapiStream(const DeviceInfo& device, const DeviceSettings& settings) {
    std::promise<bool> opened;
    std::future<bool> hears_output = opened.get_future();
    thread_ = std::jthread([&, opened = std::move(opened)](const std::stop_token& stop) mutable {
      try {
        const Session session;
        Endpoint endpoint(session, device, settings);
        stream_ = endpoint.stream();
        opened.set_value(endpoint.hears_output());
        run(endpoint, stop);
      } catch (const std::exception& error) {
        opened.set_exception(std::make_exception_ptr(Error(error.what())));
      }
    });
    // An output that nothing plays to gives no samples, and the input would pass for dead.
    if (hears_output.get()) silence_ = std::make_unique<WasapiStream>(device, DeviceSettings{});
  }

  const std::shared_ptr<Stream>& stream() const override { return stream_; }
  bool is_active() const override { return active_; }

 private:
  void run(Endpoint& endpoint, const std::stop_token& stop) {
    DWORD task = 0;
    HANDLE priority = AvSetMmThreadCharacteristicsW(L"Pro Audio", &task);
    while (!stop.stop_requested() && endpoint.serve()) {
    }
    active_ = false;
    if (priority) AvRevertMmThreadCharacteristics(priority);
  }

  std::shared_ptr<Stream> stream_;
  std::atomic<bool> active_ = true;
  std::unique_ptr<WasapiStream> silence_;
  std::jthread thread_;
};

}  // namespace
}  // namespace tactus::wasapi

std::unique_ptr<tactus::OpenDevice> tactus::Devices::open(const DeviceInfo& device,
                                                          const DeviceSettings& settings) const {
  if (settings.input) check_input_channel(settings, device.name, device.inputs);
  try {
    return std::make_unique<wasapi::WasapiStream>(device, settings);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot open {}: {}", in_quotes(device.name), error.what()));
  }
}
