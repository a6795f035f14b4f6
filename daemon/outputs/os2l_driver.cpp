// OS2L: a JSON object for each beat, and a button for each cue.
#include <fmt/core.h>

#include <deque>
#include <utility>

#include "daemon/outputs/driver.hpp"
#include "lib/timeline/ticks.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

constexpr Duration held_for = 50ms;
/// QLC+ drops two objects that it gets in one read. The port keeps them a little less than this apart, so
/// that none ever waits there.
constexpr Duration spacing = 16ms;
/// QLC+ sets this channel at a beat and never clears it, so it would see only the first.
constexpr std::string_view beat_release = R"({"evt":"cmd","id":8341,"param":0})";

/// The soonest after `time` that a beat can come.
DaemonTime next_beat(History history, DaemonTime time) {
  const Timeline& timeline = timeline_at(history, time);
  if (time < timeline.since) return timeline.since;
  const DaemonTime change = &timeline == &history.back() ? DaemonTime::max() : (&timeline + 1)->since;
  if (!is_ticking(timeline.state)) return change;
  const auto beat_from = [&](Position position) {
    const auto count = first_tick_from(*timeline.tempo, {1, 1}, position);
    return count ? std::optional{timeline.tempo->position_at(Beats{static_cast<double>(*count)})}
                 : std::nullopt;
  };
  LoopPlace place = timeline.place_at(time);
  auto beat = beat_from(place.position + Duration{10});
  if (timeline.loop && (!beat || *beat >= timeline.loop->end)) {
    ++place.pass;
    beat = beat_from(timeline.loop->begin);
    if (beat >= timeline.loop->end) beat.reset();
  }
  return beat ? std::min(change, timeline.time_after(timeline.run_to({place.pass, *beat}))) : change;
}

/// A beat is written when it is due. Releases, and then presses, take the free turns between the beats.
class Os2lDriver final : public Driver {
 public:
  void event(const DueEvent& due, const Outlet& outlet) override {
    const Event& event = due.event;
    if (event.type == EventType::jump || event.type == EventType::state) changed_ = true;
    if (event.type == EventType::state && !is_ticking(event.state)) {
      for (Held& held : held_) held.until = outlet.time;
    }
    if (event.type == EventType::cue && !signal_of(event)) {
      const auto button = [&](std::string_view state) {
        return fmt::format(R"({{"evt":"btn","name":"{}","state":"{}"}})", json_escaped(event.name), state);
      };
      next_press_ = {button("on"), button("off")};
    }
    if (event.type != EventType::beat) return;
    // Receivers take every fourth position for a downbeat.
    const bool in_four = timeline_at(outlet.history, due.time).tempo->place_of(event.index).meter.beats == 4;
    changed_ = std::abs(std::exchange(bpm_, event.bpm).value - event.bpm.value) >= 0.005 || changed_;
    beat(in_four ? event.bar * 4 + event.beat_in_bar : event.index, outlet);
  }

  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override {
    for (;;) {
      if (held_.empty() && !next_press_) return DaemonTime::max();
      DaemonTime turn = std::max({outlet.time, free_at_, next_press_ ? outlet.time : held_.front().until});
      // Beats that leave no turn between them cannot be waited for.
      const DaemonTime beat = next_beat(outlet.history, time);
      if (beat != DaemonTime::max() && beat - turn < spacing && beat - last_beat_ > 3 * spacing)
        turn = std::max(turn, beat + spacing);
      if (turn > outlet.time) return turn;

      if (!held_.empty() && held_.front().until <= outlet.time) {
        release(held_.begin(), outlet);
      } else if (const auto same = std::ranges::find(held_, next_press_->second, &Held::release);
                 same != held_.end()) {
        // A button that is still down would not see the next press.
        release(same, outlet);
      } else {
        press(next_press_->first, next_press_->second, outlet);
        next_press_.reset();
      }
    }
  }

  DaemonTime ready_for_cue() const override { return next_press_ ? DaemonTime::max() : DaemonTime::min(); }

  void release_all(const Outlet& outlet) override {
    while (!held_.empty()) release(held_.begin(), outlet);
    if (const auto button = std::exchange(next_press_, std::nullopt)) {
      write(button->first, outlet);
      write(button->second, outlet);
    }
  }

  void test(const Outlet& outlet) override { beat(0, outlet); }

 private:
  struct Held {
    DaemonTime until;
    std::string release;
  };

  void write(std::string_view object, const Outlet& outlet) {
    outlet.send({object.begin(), object.end()});
    free_at_ = outlet.time + spacing;
  }

  void beat(std::int64_t position, const Outlet& outlet) {
    if (const auto last = std::ranges::find(held_, beat_release, &Held::release); last != held_.end())
      release(last, outlet);
    last_beat_ = outlet.time;
    press(fmt::format(R"({{"evt":"beat","change":{},"pos":{},"bpm":{:.3f},"strength":{:.2f}}})",
                      std::exchange(changed_, false), position, bpm_.value, outlet.live.confidence),
          std::string(beat_release), outlet);
  }

  void press(std::string_view down, std::string up, const Outlet& outlet) {
    write(down, outlet);
    held_.push_back({outlet.time + held_for, std::move(up)});
  }

  void release(const std::deque<Held>::iterator& held, const Outlet& outlet) {
    write(held->release, outlet);
    held_.erase(held);
  }

  Bpm bpm_;
  bool changed_ = true;
  std::deque<Held> held_;
  std::optional<std::pair<std::string, std::string>> next_press_;  ///< With its release.
  DaemonTime free_at_;
  DaemonTime last_beat_;
};

}  // namespace

std::unique_ptr<Driver> make_os2l_driver() { return std::make_unique<Os2lDriver>(); }

}  // namespace tactus
