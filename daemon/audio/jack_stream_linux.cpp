#include <fmt/core.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <string>
#include <utility>

#include "daemon/audio/alsa_config.hpp"
#include "daemon/audio/jack_stream.hpp"
#include "daemon/platform/clock.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

/// Users' connections and patch bays know our ports by this name.
constexpr const char* client_name = "PortAudio";
/// JACK's longest period. A longer one would be taken in pieces.
constexpr std::size_t most_frames = 8192;

std::string client_of(const std::string& port) { return port.substr(0, port.find(':')); }

/// Those that we can record from, or else play into.
std::vector<std::string> ports_of(const platform::JackClient& client, const std::string& device, bool input) {
  std::vector<std::string> ports =
      client.ports(JACK_DEFAULT_AUDIO_TYPE, input ? JackPortIsOutput : JackPortIsInput);
  std::erase_if(ports, [&](const std::string& port) { return client_of(port) != device; });
  return ports;
}

}  // namespace

std::vector<DeviceInfo> jack_devices() {
  const platform::JackClient client(client_name);
  std::vector<DeviceInfo> devices;
  for (const std::string& port : client.ports(JACK_DEFAULT_AUDIO_TYPE, 0)) {
    const std::string name = client_of(port);
    if (std::ranges::count(devices, name, &DeviceInfo::name) > 0) continue;
    devices.push_back({.name = name,
                       .system = std::string(jack_system),
                       .inputs = static_cast<int>(ports_of(client, name, true).size()),
                       .outputs = static_cast<int>(ports_of(client, name, false).size()),
                       .rate = client.rate()});
  }
  return devices;
}

std::vector<std::string> jack_ports_behind(std::string alsa_device, bool input) {
  // The plugin takes only JACK's own format, so it is often inside a `plug`, by name or written out.
  std::string path;
  if (alsa_setting(alsa_device, "type") == "plug") {
    std::string named = alsa_setting(alsa_device, "slave.pcm");
    if (named.empty()) {
      path = "slave.pcm.";
    } else {
      alsa_device = std::move(named);
    }
  }
  if (alsa_setting(alsa_device, path + "type") != "jack") return {};
  path += input ? "capture_ports." : "playback_ports.";
  for (std::vector<std::string> ports;;) {
    std::string port = alsa_setting(alsa_device, path + std::to_string(ports.size()));
    if (port.empty()) return ports;
    ports.push_back(std::move(port));
  }
}

JackStream::JackStream(const DeviceInfo& device, const DeviceSettings& settings,
                       std::vector<std::string> others)
    : client_(client_name) {
  const auto require = [&](bool holds, std::string_view cause) {
    if (holds) return;
    throw Error(fmt::format("cannot open {}: {}", in_quotes(device.name),
                            client_.is_alive() ? cause : "the JACK server does not answer"));
  };
  const int rate = client_.rate();
  if (others.empty()) others = ports_of(client_, device.name, settings.input);
  if (!others.empty()) device_port_ = client_.port_named(others.front());
  require(device_port_ != nullptr, "its JACK ports have gone");
  const int channels = channels_to_open(settings, device.name, static_cast<int>(others.size()));
  for (int channel = 0; channel < channels; ++channel) {
    jack_port_t* port =
        client_.add_port((settings.input ? "in_" : "out_") + std::to_string(channel), JACK_DEFAULT_AUDIO_TYPE,
                         settings.input ? JackPortIsInput : JackPortIsOutput);
    require(port != nullptr, "the JACK server has no room for a port");
    ports_.push_back(port);
  }
  stream_ = std::make_shared<Stream>(
      Stream::Layout{device.name, rate, channels, settings.input, settings.input_channel});
  interleaved_.resize(most_frames * ports_.size());
  // Before the connections, so that the device never gets a buffer that nothing has written.
  client_.start([this](jack_nframes_t frames) { process(frames); });
  for (std::size_t channel = 0; channel < ports_.size(); ++channel)
    require(client_.connect(ports_[channel], others[channel]),
            "the JACK server refuses to connect its ports");
  if (settings.input && (jack_port_flags(device_port_) & JackPortIsPhysical) == 0)
    player_port_ = client_.port_named(others[settings.input_channel.value_or(0)]);
}

void JackStream::look_at_patches() {
  if (!stream_->layout().input) return;
  jack_port_t* player = nullptr;
  for (jack_port_t* port : ports_) player = player ? player : client_.program_feeding(port);
  player_port_ = player;
}

void JackStream::process(jack_nframes_t frames) TACTUS_REALTIME {
  const DaemonTime now = daemon_now();
  const bool input = stream_->layout().input;
  jack_latency_range_t range{};
  jack_port_get_latency_range(device_port_, input ? JackCaptureLatency : JackPlaybackLatency, &range);
  double latency = (range.min + range.max) / 2.0;
  // What another program plays comes here before it is at the speaker.
  if (jack_port_t* player = player_port_) {
    jack_port_get_latency_range(player, JackPlaybackLatency, &range);
    if (range.max > 0) latency = -static_cast<double>(range.max);
  }

  for (std::size_t first = 0; first < frames; first += most_frames) {
    const std::size_t count = std::min(frames - first, most_frames);
    const auto for_each_sample = [&](auto copy) {
      for (std::size_t channel = 0; channel < ports_.size(); ++channel) {
        auto* samples = static_cast<float*>(jack_port_get_buffer(ports_[channel], frames));
        for (std::size_t i = 0; i < count; ++i)
          copy(samples[first + i], interleaved_[i * ports_.size() + channel]);
      }
    };
    if (input) for_each_sample([](const float& port, float& ours) { ours = port; });
    const auto later = static_cast<double>(first);
    stream_->process({.input = input ? interleaved_.data() : nullptr,
                      .output = input ? nullptr : interleaved_.data(),
                      .frames = count,
                      .latency_seconds = (input ? latency - later : latency + later) / stream_->layout().rate,
                      .xrun = client_.take_xrun(),
                      .latency_is_measured = true},
                     now);
    if (!input) for_each_sample([](float& port, const float& ours) { port = ours; });
  }
}

}  // namespace tactus
