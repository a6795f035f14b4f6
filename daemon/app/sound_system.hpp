#pragma once

#include "daemon/app/config/settings.hpp"
#include "daemon/app/post.hpp"
#include "daemon/app/recognition_worker.hpp"
#include "daemon/audio/detection_worker.hpp"
#include "daemon/audio/device_keeper.hpp"
#include "daemon/audio/player.hpp"
#include "daemon/platform/clock.hpp"

namespace tactus {

/// Joins the engine to the device, the decoder, the detector, the recogniser and the reader of LTC. Belongs
/// to the engine's thread.
class SoundSystem {
 public:
  /// Opens the device and waits for its first buffer. The references must outlive this. Throws `Error`.
  SoundSystem(const Settings& settings, Engine& engine, Post post);

  /// Gives the engine what the callback has stamped.
  void take_stamps();
  /// Changes between playing and listening, when the engine's source has.
  void follow_source();
  /// Takes up the devices and the routes from the settings. With `reopen`, it opens the
  /// device again even if nothing has changed, and so finds those that have been plugged in.
  void reconfigure(bool reopen = false);
  std::future<std::vector<DeviceInfo>> list_devices() { return keeper_->list(); }
  void obey(const SoundCommand& command);

 private:
  void change_device();
  void attach(std::shared_ptr<Stream> stream);
  void start_detection();
  void start_reading_ltc();
  void warn_later(std::string line);

  const Settings& settings_;
  Engine& engine_;
  Post post_;
  bool input_;  ///< What the keeper was last asked for, as are the next two.
  DeviceSettings device_;
  Routes routes_;
  std::unique_ptr<SampleSource> input_file_;
  std::shared_ptr<Stream> stream_;
  std::optional<StreamTime> listening_since_;
  std::optional<StreamTime> origin_;  ///< Of the stream, as the detector knows it.
  Player player_;
  std::optional<RecognitionWorker> recognition_;
  std::optional<DetectionWorker> detection_;
  bool reads_ltc_ = false;
  std::jthread ltc_;
  std::optional<DeviceKeeper> keeper_;
};

}  // namespace tactus
