// Recording from PulseAudio. ALSA's plugin for it has the server mix a source's channels by their places in a
// room, which loses some and swaps others, and has no setting against that. So its input is read directly.
#pragma once

#include "daemon/audio/devices.hpp"

struct pa_context;
struct pa_stream;
struct pa_threaded_mainloop;

namespace tactus {

/// Each is empty for the default.
struct PulseSource {
  std::string server;
  std::string name;
};

/// What an ALSA device records from, if it is the plugin for PulseAudio.
std::optional<PulseSource> pulse_source_behind(const std::string& alsa_device);

/// A running stream with each of the source's channels, in the source's own order.
class PulseInput final : public OpenDevice {
 public:
  /// Throws `Error`.
  PulseInput(const PulseSource& source, const DeviceInfo& device, const DeviceSettings& settings);

  const std::shared_ptr<Stream>& stream() const override { return stream_; }
  bool is_active() const override;

 private:
  /// Stops its thread before it lets anything go.
  struct Connection {
    Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    pa_threaded_mainloop* loop;
    pa_context* context = nullptr;
    pa_stream* recording = nullptr;
  };

  /// These two are called with the loop's lock held, and are false on a failure.
  bool connect(const std::string& server);
  bool record(const std::string& source, int rate, Duration buffer);
  /// On the loop's thread.
  void read();

  std::shared_ptr<Stream> stream_;
  bool lost_samples_ = false;  ///< The loop's.
  Connection connection_;
};

}  // namespace tactus
