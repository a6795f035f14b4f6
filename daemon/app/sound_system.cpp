#include "daemon/app/sound_system.hpp"

#include <utility>

#include "daemon/app/config/sound_settings.hpp"
#include "daemon/audio/ltc_worker.hpp"

namespace tactus {

using namespace std::chrono_literals;

SoundSystem::SoundSystem(const Settings& settings, Engine& engine, Post post)
    : settings_(settings),
      engine_(engine),
      post_(std::move(post)),
      input_(engine.needs_input()),
      device_(device_for(settings, input_)),
      routes_(settings.engine.routes),
      player_([this](std::string line) { warn_later(std::move(line)); }, settings.engine.routes) {
  // A fault in the file shows now, and not when the operator changes the source.
  if (!settings.input_file.empty()) input_file_ = open_input_file(settings);

  if (!settings.library.empty()) recognition_.emplace(settings.library, engine, post_);

  keeper_.emplace(device_, [this](const std::shared_ptr<Stream>& stream, const std::string& news) {
    post_([this, stream] {
      attach(stream);
      engine_.set_device_missing(!stream);
    });
    if (!news.empty()) warn_later(news);
  });
  if (!keeper_->first_warning().empty()) warn_later(keeper_->first_warning());
  engine_.set_device_missing(!keeper_->first_warning().empty());
  attach(keeper_->first_stream());
  // The song can start on its first sample only once it is known when the device's frames sound.
  for (const DaemonTime limit = daemon_now() + 3s;
       stream_ && !engine_.clock().running() && daemon_now() < limit;) {
    std::this_thread::sleep_for(1ms);
    take_stamps();
  }
}

void SoundSystem::change_device() {
  device_ = device_for(settings_, input_);
  player_.obey(SwitchVoice{});
  attach(nullptr);
  engine_.set_device_missing(false);
  keeper_->change(device_);
}

void SoundSystem::reconfigure(bool reopen) {
  const bool rerouted = routes_.all() != settings_.engine.routes.all();
  routes_ = settings_.engine.routes;
  player_.set_routes(routes_);
  const DeviceSettings wanted = device_for(settings_, input_);
  if (reopen || wanted.name != device_.name || wanted.input_channel != device_.input_channel ||
      (rerouted && !input_))
    change_device();
}

void SoundSystem::follow_source() {
  const auto since = engine_.source().needs().input;
  if (input_ != since.has_value()) {
    input_ = !input_;
    change_device();
  }
  if (recognition_) recognition_->reject(engine_.source().needs().rejected);
  if (std::exchange(listening_since_, since) == since) return;
  detection_.reset();
  origin_.reset();
  ltc_ = {};
  reads_ltc_ = engine_.source().needs().ltc;
  if (since && !reads_ltc_) start_detection();
}

void SoundSystem::start_reading_ltc() {
  ltc_ = start_ltc_worker(stream_, *origin_, [this](std::vector<LtcFrame> frames) {
    post_([this, frames = std::move(frames)] {
      for (const LtcFrame& frame : frames) engine_.read_ltc(frame, daemon_now());
    });
  });
}

void SoundSystem::start_detection() {
  const int rate =
      input_file_ ? input_file_->format().rate : (stream_ ? stream_->layout().rate : settings_.device.rate);
  DetectionWorker::Tap tap;
  if (!recognition_ && !settings_.library.empty()) {
    try {
      recognition_.emplace(settings_.library, engine_, post_);
    } catch (const Error& error) {
      warn_later(error.what());
    }
  }
  if (recognition_) {
    recognition_->start(rate, *listening_since_);
    tap = [this](std::span<const float> samples) { recognition_->feed(samples); };
  }
  detection_.emplace(
      settings_.engine.sources.listen, rate,
      [this, since = listening_since_](std::vector<Estimate> estimates) {
        post_([this, since, estimates = std::move(estimates)] {
          if (since != listening_since_) return;
          for (const Estimate& estimate : estimates) engine_.hear(estimate, daemon_now());
        });
      },
      std::move(tap));
  if (!input_file_) return;
  const LocalTime start = local_time(engine_.clock().line().forward(*listening_since_));
  detection_->listen_to(*input_file_, settings_.device.input_channel, start,
                        [this](std::string line) { warn_later(std::move(line)); });
}

void SoundSystem::warn_later(std::string line) {
  post_([this, line = std::move(line)] { engine_.warn(line, daemon_now()); });
}

void SoundSystem::attach(std::shared_ptr<Stream> stream) {
  // A stream that opened just as the source changed is of the wrong kind, and is about to be closed.
  stream_ = stream && stream->layout().input == input_ ? std::move(stream) : nullptr;
  origin_.reset();
  player_.attach(input_ ? nullptr : stream_);
  stream_ ? engine_.audio_opened(stream_->layout().device, stream_->layout().rate) : engine_.audio_lost();
}

void SoundSystem::take_stamps() {
  if (!stream_) return;
  for (Stamp stamp; stream_->stamps().pop(stamp);) engine_.stamp(stamp);
  engine_.drops().count(Drop::sound_underrun, stream_->mixer().take_underruns());
  engine_.drops().count(Drop::input_overflow, stream_->take_overflows());
  if (listening_since_ && engine_.clock().running() && origin_ != engine_.clock().time_of(0)) {
    origin_ = engine_.clock().time_of(0);
    reads_ltc_ ? start_reading_ltc() : detection_->listen_to(stream_, Position{*origin_ - *listening_since_});
  }
}

void SoundSystem::obey(const SoundCommand& command) {
  if (!player_.obey(command)) engine_.drops().count(Drop::sound_queue_full);
}

}  // namespace tactus
