#pragma once

#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>

#include "daemon/audio/devices.hpp"

namespace tactus {

/// Keeps a device open: notices when it dies, and opens it when it returns, or first appears. It makes every
/// later call to the devices on a thread of its own, because those can take seconds, or wait for a server
/// that is held up.
class DeviceKeeper {
 public:
  /// Called on the keeper's thread, with the new stream or with null, and a line for the user, if any.
  using Notify = std::function<void(std::shared_ptr<Stream>, std::string)>;

  /// Throws `Error` if the settings name a device that is missing, or a device or channel that will not open.
  DeviceKeeper(DeviceSettings settings, Notify notify);

  /// Closes the device and opens another, as when input is wanted in place of output. Thread-safe.
  void change(DeviceSettings settings);

  /// While one is open, PortAudio knows only the devices that there were when it was opened. Thread-safe.
  std::future<std::vector<DeviceInfo>> list();

  /// Null for the silent clock.
  const std::shared_ptr<Stream>& first_stream() const { return first_stream_; }
  /// Why the default device could not be had; empty if it could, or was not wanted.
  const std::string& first_warning() const { return first_warning_; }

 private:
  /// Throws `Error`, and `NoDefaultDevice` if there is none to try.
  void open();
  /// Tries to open the device, at most `longest_wait` apart. False if `sleep` is cut short first.
  bool await_device(const std::stop_token& stop, Duration longest_wait);
  /// Waits for a stalled stream to go on, for as long as it may. False if it does not.
  bool await_stream(const std::stop_token& stop);
  void run(const std::stop_token& stop);
  void keep(const std::stop_token& stop);
  void close();
  /// False once the keeper is to stop or to change the device.
  bool sleep(const std::stop_token& stop, Duration time);
  /// Until the stream fails, which it describes, or `sleep` is cut short.
  std::optional<std::string> watch(const std::stop_token& stop);

  DeviceSettings settings_;
  Notify notify_;
  std::shared_ptr<Stream> first_stream_;
  std::string first_warning_;
  std::string last_failure_;  ///< Why the device would not open, as the user was last told.
  std::unique_ptr<Devices> devices_;
  std::unique_ptr<OpenDevice> device_;
  std::mutex mutex_;
  std::optional<DeviceSettings> wanted_;  ///< Under the mutex, as is the next.
  std::vector<std::packaged_task<std::vector<DeviceInfo>()>> lists_;
  std::condition_variable_any called_;
  std::jthread thread_;
};

}  // namespace tactus
