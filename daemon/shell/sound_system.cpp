#include "daemon/shell/sound_system.hpp"

#include <fmt/core.h>

#include "daemon/media/audio_file.hpp"
#include "lib/time/text.hpp"

namespace tactus {

using namespace std::chrono_literals;

DaemonTime daemon_now() { return DaemonTime{std::chrono::steady_clock::now().time_since_epoch()}; }

SoundSystem::SoundSystem(const Settings& settings, Engine& engine, Post post)
    : engine_(engine), post_(std::move(post)) {
  const std::optional<ListenSettings>& listen = settings.engine.listen;
  const std::optional<int>& channel = settings.device.input_channel;
  if (listen && !settings.input_file.empty()) {
    auto file = open_audio_file(settings.input_file);
    if (channel >= file->format().channels) {
      throw Error(fmt::format("{} has no channel {}", printable(settings.input_file), *channel));
    }
    start_detection(*listen, file->format().rate);
    detection_->listen_to(std::move(file), channel,
                          LocalTime{engine_.clock().line().forward({}).time_since_epoch()});
    return;
  }

  keeper_.emplace(settings.device, [this](const std::shared_ptr<Stream>& stream, const std::string& news) {
    post_([this, stream] { attach(stream); });
    warn_later(news);
  });
  if (!keeper_->excuse().empty()) warn_later(keeper_->excuse() + ", so this runs on a silent clock");
  const std::shared_ptr<Stream>& stream = keeper_->first_stream();
  if (listen) {
    start_detection(*listen, stream ? stream->layout().rate : settings.device.rate);
  } else if (stream) {
    player_.emplace([this](std::string line) { warn_later(std::move(line)); });
  }
  attach(stream);
  // The song can start on its first sample only once it is known when the device's frames sound.
  for (const DaemonTime limit = daemon_now() + 3s;
       stream && !engine_.clock().running() && daemon_now() < limit;) {
    std::this_thread::sleep_for(1ms);
    take_stamps();
  }
}

void SoundSystem::start_detection(const ListenSettings& settings, int rate) {
  detection_.emplace(settings, rate, [this](std::vector<Estimate> estimates) {
    post_([this, estimates = std::move(estimates)] {
      for (const Estimate& estimate : estimates) engine_.hear(estimate, daemon_now());
    });
  });
}

void SoundSystem::warn_later(std::string line) {
  post_([this, line = std::move(line)] { engine_.actions().warnings.push_back(line); });
}

void SoundSystem::attach(std::shared_ptr<Stream> stream) {
  stream_ = std::move(stream);
  origin_.reset();
  if (player_) player_->attach(stream_);
  stream_ ? engine_.audio_opened(stream_->layout().device, stream_->layout().rate) : engine_.audio_lost();
}

void SoundSystem::take_stamps() {
  if (!stream_) return;
  for (Stamp stamp; stream_->stamps().pop(stamp);) engine_.stamp(stamp);
  engine_.drops().count(Drop::sound_underrun, stream_->mixer().take_underruns());
  engine_.drops().count(Drop::input_overflow, stream_->take_overflows());
  if (detection_ && engine_.clock().running() && origin_ != engine_.clock().time_of(0)) {
    origin_ = engine_.clock().time_of(0);
    detection_->listen_to(stream_, *origin_);
  }
}

void SoundSystem::obey(const SoundCommand& command) {
  if (player_ && !player_->obey(command)) engine_.drops().count(Drop::sound_queue_full);
}

}  // namespace tactus
