// The sound devices: PortAudio's, and on Windows WASAPI's. Use them from one thread at a time. They throw
// `Error`.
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
  int outputs = 0;              ///< That the routes need. With 0, one or two will do.
  bool may_be_missing = false;  ///< At the start. It is then waited for.
  friend bool operator==(const DeviceSettings&, const DeviceSettings&) = default;
};

/// Output is predicted, so its latency costs nothing and a safe buffer is best.
inline constexpr Duration safe_output_buffer = std::chrono::milliseconds{60};

/// Throws `Error` if the settings ask for a channel that a device with so many lacks.
void check_input_channel(const DeviceSettings& settings, std::string_view device, int channels);
/// How many of a device's first channels a stream needs, of so many. Throws `Error` if it has too few.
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

/// A running stream.
class OpenDevice {
 public:
  OpenDevice() = default;
  OpenDevice(const OpenDevice&) = delete;
  OpenDevice& operator=(const OpenDevice&) = delete;
  virtual ~OpenDevice() = default;

  virtual const std::shared_ptr<Stream>& stream() const = 0;
  virtual bool is_active() const = 0;
  /// Whether a stream that has stalled is known to be only held up, and so is better kept than opened again.
  virtual bool resumes_by_itself() const { return false; }
  /// Called now and then, for what a user can change while it runs and the callback may not ask about.
  virtual void look_at_patches() {}
};

/// The devices that there were when it was made.
class Devices {
 public:
  Devices();
  Devices(const Devices&) = delete;
  Devices& operator=(const Devices&) = delete;
  ~Devices();

  const std::vector<DeviceInfo>& all() const { return devices_; }
  /// Nothing if no name is given and the system has no default.
  std::optional<DeviceInfo> find(const DeviceSettings& settings) const;
  /// What it gives must not outlive this object.
  std::unique_ptr<OpenDevice> open(const DeviceInfo& device, const DeviceSettings& settings) const;

 private:
  std::vector<DeviceInfo> devices_;
};

}  // namespace tactus
