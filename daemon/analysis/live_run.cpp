#include "daemon/analysis/live_run.hpp"

#include <algorithm>

namespace tactus {
namespace {

constexpr int buffers_per_second = 100;

DaemonTime clock_at(Position position) { return DaemonTime{position.time_since_epoch()}; }

}  // namespace

LiveRun::LiveRun(const ListenSettings& settings, int sample_rate)
    : rate_(sample_rate), detector_(settings, sample_rate), follower_(settings) {
  history_.push_back({.state = follower_.state(), .rate = 1, .tempo = follower_.tempo()});
  drain();
}

void LiveRun::feed(std::span<const float> samples) {
  const std::int64_t buffer = std::max(rate_ / buffers_per_second, 1);
  while (!samples.empty()) {
    const auto part = samples.first(std::min<std::size_t>(samples.size(), buffer - samples_ % buffer));
    samples = samples.subspan(part.size());
    detector_.feed(part, estimates_);
    samples_ += std::ssize(part);
    if (samples_ % buffer != 0) continue;
    // What fell due while this buffer filled has gone out before the follower hears it.
    drain();
    for (const Estimate& estimate : estimates_) {
      follower_.hear(estimate, now());
      publish();
    }
    estimates_.clear();
  }
}

void LiveRun::obey(const verb::Any& value) {
  drain();
  follower_.obey(value, now());
  publish();
}

void LiveRun::publish() {
  for (Cue& signal : follower_.take_signals()) signals_.emplace_back(std::move(signal)).time = now();
  Timeline& current = history_.back();
  if (follower_.state() == current.state) {
    current.tempo = follower_.tempo();
    return;
  }
  const Timeline next{.epoch = current.epoch + 1,
                      .state = follower_.state(),
                      .jump = !is_ticking(current.state) || !is_ticking(follower_.state()),
                      .since = clock_at(now()),
                      .start = now(),
                      .rate = 1,
                      .previous_run = now() - current.start,
                      .tempo = follower_.tempo()};
  history_.push_back(next);
  drain();
  history_.erase(history_.begin());
}

void LiveRun::drain() {
  while (const auto due = cursor_.next(history_, clock_at(now()))) {
    if (due->event.type != EventType::jump) events_.push_back(due->event);
    if (due->event.type != EventType::beat) continue;
    const BeatPlace place = timeline_at(history_, due->time).tempo->place_of(due->event.index);
    beats_in_phrase_.push_back(
        detect::place_in_phrase(place.bar - follower_.phrase_bar()) * place.beats_in_bar + place.beat_in_bar);
  }
}

}  // namespace tactus
