#pragma once

#include "daemon/audio/detection_worker.hpp"
#include "daemon/audio/device_keeper.hpp"
#include "daemon/audio/player.hpp"
#include "daemon/config/settings.hpp"

namespace tactus {

/// Runs a task on the engine's thread, from any thread.
using Post = std::function<void(std::function<void()>)>;

DaemonTime daemon_now();

/// Joins the engine to the device, the decoder and the detector. Belongs to the engine's thread.
class SoundSystem {
 public:
  /// Opens the device and waits for its first buffer. `engine` must outlive this. Throws `Error`.
  SoundSystem(const Settings& settings, Engine& engine, Post post);

  /// Gives the engine what the callback has stamped.
  void take_stamps();
  void obey(const SoundCommand& command);

 private:
  void attach(std::shared_ptr<Stream> stream);
  void start_detection(const ListenSettings& settings, int rate);
  void warn_later(std::string line);

  Engine& engine_;
  Post post_;
  std::shared_ptr<Stream> stream_;
  std::optional<StreamTime> origin_;  ///< Of the stream, as the detector knows it.
  std::optional<Player> player_;
  std::optional<DetectionWorker> detection_;
  std::optional<DeviceKeeper> keeper_;
};

}  // namespace tactus
