// PortAudio behind two small classes. Use them from one thread at a time. They throw `Error`.
#pragma once

#include "daemon/audio/stream.hpp"

namespace tactus {

struct DeviceSettings {
  /// Stands in the place of a name for the silent clock.
  static constexpr std::string_view silent = "null";

  std::string name;  ///< Part of one; empty for the system's default.
  bool input = false;
  std::optional<int> input_channel;
  int rate = 48'000;  ///< Asked for first, where the device offers a choice.
  std::optional<Duration> buffer;
};

/// Output is predicted, so its latency costs nothing and a safe buffer is best.
inline constexpr Duration safe_output_buffer = std::chrono::milliseconds{60};

/// Throws `Error` if the settings ask for a channel that a device with so many lacks.
void check_input_channel(const DeviceSettings& settings, std::string_view device, int channels);
/// How many of a device's first channels a stream needs, of so many. Throws as that does.
int channels_to_open(const DeviceSettings& settings, std::string_view device, int channels);

struct DeviceInfo {
  int index = 0;
  std::string name;
  std::string system;  ///< ALSA, JACK and so on.
  int inputs = 0;
  int outputs = 0;
  int rate = 0;
  bool default_input = false;
  bool default_output = false;
  std::string id;  ///< What WASAPI opens it by.
};

/// The library, while it is initialised. Its list of devices is of the moment when it was made.
class PortAudio {
 public:
  PortAudio();
  PortAudio(const PortAudio&) = delete;
  PortAudio& operator=(const PortAudio&) = delete;
  ~PortAudio();

  const std::vector<DeviceInfo>& devices() const { return devices_; }
  /// Nothing if no name is given and the system has no default.
  std::optional<DeviceInfo> find(const DeviceSettings& settings) const;

 private:
  std::vector<DeviceInfo> devices_;
};

/// A running stream that does not go through PortAudio.
class DirectStream {
 public:
  DirectStream() = default;
  DirectStream(const DirectStream&) = delete;
  DirectStream& operator=(const DirectStream&) = delete;
  virtual ~DirectStream() = default;

  virtual const std::shared_ptr<Stream>& stream() const = 0;
  virtual bool is_active() const = 0;
  /// Whether a stream that has stalled is known to be only held up, and so is better kept than opened again.
  virtual bool resumes_by_itself() const { return false; }
};

/// A running stream. It must not outlive its `PortAudio`.
class OpenDevice {
 public:
  OpenDevice(const DeviceInfo& device, const DeviceSettings& settings);
  OpenDevice(const OpenDevice&) = delete;
  OpenDevice& operator=(const OpenDevice&) = delete;
  ~OpenDevice();

  const std::shared_ptr<Stream>& stream() const { return stream_; }
  bool is_active() const;
  bool resumes_by_itself() const { return direct_ && direct_->resumes_by_itself(); }

 private:
  std::shared_ptr<Stream> stream_;
  void* handle_ = nullptr;
  std::unique_ptr<DirectStream> direct_;  ///< In place of the handle.
};

}  // namespace tactus
