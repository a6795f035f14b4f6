// JACK's devices and streams. PortAudio's own cannot be closed once the server has died: it waits ten minutes
// for a callback, and then aborts the process.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "daemon/audio/devices.hpp"
#include "daemon/platform/jack.hpp"

namespace tactus {

inline constexpr std::string_view jack_system = "JACK Audio Connection Kit";

/// Each client of the server that has audio ports, which are its channels. None is marked as a default.
std::vector<DeviceInfo> jack_devices();

/// The ports that an ALSA device plays into or records from, if it is the plugin for JACK. That plugin's own
/// client would be freed under it, as `JackOpening` cannot close it.
std::vector<std::string> jack_ports_behind(std::string alsa_device, bool input);

/// A running stream, connected to the device's first ports.
class JackStream final : public OpenDevice {
 public:
  /// `others` are the device's ports, unless it is one of `jack_devices`. Throws `Error`.
  JackStream(const DeviceInfo& device, const DeviceSettings& settings, std::vector<std::string> others = {});

  const std::shared_ptr<Stream>& stream() const override { return stream_; }
  bool is_active() const override { return client_.is_alive(); }
  void look_at_patches() override;
  bool resumes_by_itself() const override { return client_.is_alive(); }

 private:
  /// The audio callback.
  void process(jack_nframes_t frames) TACTUS_REALTIME;

  std::shared_ptr<Stream> stream_;
  std::vector<jack_port_t*> ports_;
  jack_port_t* device_port_ = nullptr;  ///< Its first, which knows its latency.
  /// A program's port that a user has patched into this input, or the device's if that is a program.
  std::atomic<jack_port_t*> player_port_ = nullptr;
  std::vector<float> interleaved_;  ///< The callback's.
  platform::JackClient client_;
};

}  // namespace tactus
