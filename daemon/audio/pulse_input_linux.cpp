#include "daemon/audio/pulse_input.hpp"

#include <alsa/asoundlib.h>
#include <fmt/core.h>
#include <tactus/error.hpp>

#include <utility>

#include "daemon/audio/alsa_config.hpp"
#include "daemon/audio/pulse_library.hpp"
#include "daemon/platform/clock.hpp"
#include "lib/text/text.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

using LoopLock = std::unique_ptr<pa_threaded_mainloop, void (*)(pa_threaded_mainloop*)>;

LoopLock lock(pa_threaded_mainloop* loop) {
  pulse().pa_threaded_mainloop_lock(loop);
  return {loop, pulse().pa_threaded_mainloop_unlock};
}

template <class Object>
void wake(Object* /*changed*/, void* loop) {
  pulse().pa_threaded_mainloop_signal(static_cast<pa_threaded_mainloop*>(loop), 0);
}

const char* or_default(const std::string& name) { return name.empty() ? nullptr : name.c_str(); }

/// Has the server hand over `buffer` at a time, and leaves the rest to it.
pa_buffer_attr fragments_of(Duration buffer, const pa_sample_spec& format) {
  const auto bytes = static_cast<std::uint32_t>(pulse().pa_usec_to_bytes(buffer / 1us, &format));
  return {UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX, bytes};
}

/// A definition can name a fallback, which is opened in the plugin's place when there is no server.
bool opens_as_plugin(const std::string& alsa_device) {
  snd_pcm_t* pcm = nullptr;
  if (snd_pcm_open(&pcm, alsa_device.c_str(), SND_PCM_STREAM_CAPTURE, SND_PCM_NONBLOCK) < 0) return false;
  const bool plugin = snd_pcm_type(pcm) == SND_PCM_TYPE_IOPLUG;
  snd_pcm_close(pcm);
  return plugin;
}

}  // namespace

std::optional<PulseSource> pulse_source_behind(const std::string& alsa_device) {
  if (alsa_setting(alsa_device, "type") != "pulse" || !opens_as_plugin(alsa_device)) return std::nullopt;
  return PulseSource{alsa_setting(alsa_device, "server"), alsa_setting(alsa_device, "device")};
}

PulseInput::Connection::Connection() : loop(pulse().pa_threaded_mainloop_new()) {
  if (!loop) throw Error("cannot start a thread for PulseAudio");
}

PulseInput::Connection::~Connection() {
  pulse().pa_threaded_mainloop_stop(loop);
  if (context) pulse().pa_context_disconnect(context);
  if (recording) pulse().pa_stream_unref(recording);
  if (context) pulse().pa_context_unref(context);
  pulse().pa_threaded_mainloop_free(loop);
}

PulseInput::PulseInput(const PulseSource& source, const DeviceInfo& device, const DeviceSettings& settings) {
  const Duration buffer = settings.buffer.value_or(10ms);
  const LoopLock locked = lock(connection_.loop);
  if (!connect(source.server) || !record(source.name, settings.rate, buffer)) {
    throw Error(fmt::format("cannot open {}: {}", in_quotes(device.name),
                            pulse().pa_strerror(pulse().pa_context_errno(connection_.context))));
  }
  pa_stream* recording = connection_.recording;
  const pa_sample_spec& format = *pulse().pa_stream_get_sample_spec(recording);
  check_input_channel(settings, pulse().pa_stream_get_device_name(recording), format.channels);
  stream_ = std::make_shared<Stream>(
      Stream::Layout{device.name, settings.rate, format.channels, true, settings.input_channel, buffer});
  pulse().pa_stream_set_read_callback(
      recording, [](pa_stream*, std::size_t, void* self) { static_cast<PulseInput*>(self)->read(); }, this);
  // The size of a frame is known only now.
  const pa_buffer_attr fragments = fragments_of(buffer, format);
  for (pa_operation* request : {pulse().pa_stream_set_buffer_attr(recording, &fragments, nullptr, nullptr),
                                pulse().pa_stream_cork(recording, 0, nullptr, nullptr)}) {
    if (request) pulse().pa_operation_unref(request);
  }
}

bool PulseInput::connect(const std::string& server) {
  auto& [loop, context, recording] = connection_;
  context = pulse().pa_context_new(pulse().pa_threaded_mainloop_get_api(loop), "Tactus");
  if (!context) return false;
  pulse().pa_context_set_state_callback(context, wake<pa_context>, loop);
  if (pulse().pa_context_connect(context, or_default(server), PA_CONTEXT_NOAUTOSPAWN, nullptr) < 0 ||
      pulse().pa_threaded_mainloop_start(loop) < 0) {
    return false;
  }
  while (pulse().pa_context_get_state(context) != PA_CONTEXT_READY) {
    if (!PA_CONTEXT_IS_GOOD(pulse().pa_context_get_state(context))) return false;
    pulse().pa_threaded_mainloop_wait(loop);
  }
  return true;
}

bool PulseInput::record(const std::string& source, int rate, Duration buffer) {
  auto& [loop, context, recording] = connection_;
  const pa_sample_spec format{PA_SAMPLE_FLOAT32NE, static_cast<std::uint32_t>(rate), 2};
  recording = pulse().pa_stream_new(context, "Listening", &format, nullptr);
  if (!recording) return false;
  pulse().pa_stream_set_state_callback(recording, wake<pa_stream>, loop);
  // It gets the source's channels in place of those two, and keeps them by number if it is moved to another.
  constexpr unsigned flags = PA_STREAM_FIX_CHANNELS | PA_STREAM_NO_REMAP_CHANNELS |
                             PA_STREAM_NO_REMIX_CHANNELS | PA_STREAM_START_CORKED | PA_STREAM_ADJUST_LATENCY |
                             PA_STREAM_AUTO_TIMING_UPDATE | PA_STREAM_INTERPOLATE_TIMING;
  const pa_buffer_attr fragments = fragments_of(buffer, format);
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): they are bits.
  if (pulse().pa_stream_connect_record(recording, or_default(source), &fragments,
                                       static_cast<pa_stream_flags_t>(flags)) < 0)
    return false;
  while (pulse().pa_stream_get_state(recording) == PA_STREAM_CREATING)
    pulse().pa_threaded_mainloop_wait(loop);
  return pulse().pa_stream_get_state(recording) == PA_STREAM_READY;
}

void PulseInput::read() {
  pa_stream* recording = connection_.recording;
  const std::size_t frame_bytes = pulse().pa_frame_size(pulse().pa_stream_get_sample_spec(recording));
  const void* samples = nullptr;
  for (std::size_t bytes = 0; pulse().pa_stream_peek(recording, &samples, &bytes) == 0 && bytes > 0;
       pulse().pa_stream_drop(recording)) {
    if (!samples) {
      lost_samples_ = true;
      continue;
    }
    // The age of the first unread sample. A sink's monitor gives its samples before they sound.
    pa_usec_t age = 0;
    int ahead = 0;
    const bool measured = pulse().pa_stream_get_latency(recording, &age, &ahead) == 0;
    stream_->process({.input = static_cast<const float*>(samples),
                      .frames = bytes / frame_bytes,
                      .latency_seconds = static_cast<double>(age) / (ahead ? -1e6 : 1e6),
                      .xrun = std::exchange(lost_samples_, false),
                      .latency_is_measured = measured},
                     daemon_now());
  }
}

bool PulseInput::is_active() const {
  const LoopLock locked = lock(connection_.loop);
  return pulse().pa_stream_get_state(connection_.recording) == PA_STREAM_READY;
}

}  // namespace tactus
