// Leads Ableton Link: the tempo at each beat and each change, and the phase at each bar line.
#include <tactus/error.hpp>

#include "daemon/outputs/driver.hpp"
#include "lib/time/grid.hpp"

namespace tactus {
namespace {

class LinkDriver final : public Driver {
 public:
  void event(const DueEvent& due, const Outlet& outlet) override {
    if (due.event.type != EventType::beat) return;
    const Timeline& timeline = timeline_at(outlet.history, due.time);
    const BeatPlace place = timeline.tempo->place_of(due.event.index);
    bpm_ = true_bpm(timeline, due.event.position);
    outlet.pulses.push_back({due.time - outlet.latency, bpm_, {}});
    if (place.beat_in_bar == 0) outlet.pulses.back().bar = grid::bar_length(place.meter);
  }

  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override {
    const Timeline& timeline = timeline_at(outlet.history, time);
    if (!is_ticking(timeline.state) || time < timeline.since) return DaemonTime::max();
    const Position position = timeline.position_at(time);
    if (const Bpm bpm = true_bpm(timeline, position); std::abs(bpm.value - bpm_.value) > 0.005) {
      outlet.pulses.push_back({time - outlet.latency, bpm_ = bpm, {}});
    }
    const auto segments = tempo_segments(*timeline.tempo);
    const auto next = std::ranges::upper_bound(segments, position, {}, &TempoSegment::start);
    return next == segments.end() ? DaemonTime::max() : time_of_reaching(outlet.history, time, next->start);
  }

  void test(const Outlet& /*outlet*/) override {
    throw Error("Link has nothing to fire: its peers show that Tactus has joined");
  }

 private:
  /// On the system's clock, which the peers keep and the sound card drifts from. A player's underrun
  /// changes no tempo.
  static Bpm true_bpm(const Timeline& timeline, Position position) {
    return {timeline.tempo->bpm_at(position).value * (timeline.rate > 0 ? timeline.rate : timeline.speed)};
  }

  Bpm bpm_{0};
};

}  // namespace

std::unique_ptr<Driver> make_link_driver() { return std::make_unique<LinkDriver>(); }

}  // namespace tactus
