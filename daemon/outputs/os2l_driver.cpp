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
  explicit Os2lDriver(std::optional<bool> qlcplus) : qlcplus_(qlcplus) {}

  void event(const DueEvent& due, const Outlet& outlet) override {
    const Event& event = due.event;
    if (event.type == EventType::jump || event.type == EventType::state) changed_ = true;
    if (event.type == EventType::state && !is_ticking(event.state)) {
      for (Button& held : held_) held.until = outlet.time;
    }
    if (event.type == EventType::cue && !signal_of(event) && !event.end) presses_.push_back(button_of(event));
    if (event.type != EventType::beat) return;
    // Receivers take every fourth position for a downbeat.
    const bool in_four = timeline_at(outlet.history, due.time).tempo->place_of(event.index).meter.beats == 4;
    changed_ = std::abs(std::exchange(bpm_, event.bpm).value - event.bpm.value) >= 0.005 || changed_;
    beat(in_four ? event.bar * 4 + event.beat_in_bar : event.index, outlet);
  }

  void hold(std::uint64_t key, const DueEvent& cue, const Outlet& /*outlet*/) override {
    presses_.push_back(button_of(cue.event));
    presses_.back().holds = {key};
  }

  void let_go(std::uint64_t key, const DueEvent& /*cue*/, const Outlet& /*outlet*/) override {
    for (std::deque<Button>* buttons : {&presses_, &held_}) {
      for (Button& button : *buttons) std::erase(button.holds, key);
    }
  }

  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override {
    for (;;) {
      const auto first = std::ranges::min_element(held_, {}, &Button::released_at);
      const DaemonTime release_at = first == held_.end() ? DaemonTime::max() : first->released_at();
      if (presses_.empty() && release_at == DaemonTime::max()) return release_at;
      DaemonTime turn = std::max({outlet.time, free_at_, presses_.empty() ? release_at : outlet.time});
      // Beats that leave no turn between them cannot be waited for.
      const DaemonTime beat = next_beat(outlet.history, time);
      if (beat != DaemonTime::max() && beat - turn < spacing && beat - last_beat_ > 3 * spacing)
        turn = std::max(turn, beat + spacing);
      if (turn > outlet.time) return turn;

      if (release_at <= outlet.time) {
        release(first, outlet);
      } else if (const auto same = std::ranges::find(held_, presses_.front().release, &Button::release);
                 same != held_.end()) {
        // A button that is still down would not see the next press.
        std::ranges::copy(same->holds, std::back_inserter(presses_.front().holds));
        release(same, outlet);
      } else {
        press(std::move(presses_.front()), outlet);
        presses_.pop_front();
      }
    }
  }

  DaemonTime ready_for_cue() const override {
    return presses_.empty() ? DaemonTime::min() : DaemonTime::max();
  }

  void release_all(const Outlet& outlet) override {
    while (!held_.empty()) release(held_.begin(), outlet);
    for (const Button& button : std::exchange(presses_, {})) {
      write(button.press, outlet);
      write(button.release, outlet);
    }
  }

  void test(const Outlet& outlet) override { beat(0, outlet); }

 private:
  struct Button {
    std::string press;
    std::string release;
    std::vector<std::uint64_t> holds;
    DaemonTime until;

    DaemonTime released_at() const { return holds.empty() ? until : DaemonTime::max(); }
  };

  static Button button_of(const Event& cue) {
    const auto object = [&](std::string_view state) {
      return fmt::format(R"({{"evt":"btn","name":"{}","state":"{}"}})", json_escaped(cue.name), state);
    };
    return {object("on"), object("off")};
  }

  void write(std::string_view object, const Outlet& outlet) {
    outlet.send({object.begin(), object.end()});
    free_at_ = outlet.time + spacing;
  }

  void beat(std::int64_t position, const Outlet& outlet) {
    if (const auto last = std::ranges::find(held_, beat_release, &Button::release); last != held_.end())
      release(last, outlet);
    last_beat_ = outlet.time;
    std::string object =
        fmt::format(R"({{"evt":"beat","change":{},"pos":{},"bpm":{:.3f},"strength":{:.2f}}})",
                    std::exchange(changed_, false), position, bpm_.value, outlet.live.confidence);
    if (!qlcplus_.value_or(outlet.port.is_qlcplus)) return write(object, outlet);
    press({std::move(object), std::string(beat_release)}, outlet);
  }

  void press(Button button, const Outlet& outlet) {
    write(button.press, outlet);
    button.until = outlet.time + held_for;
    held_.push_back(std::move(button));
  }

  void release(const std::deque<Button>::iterator& held, const Outlet& outlet) {
    write(held->release, outlet);
    held_.erase(held);
  }

  std::optional<bool> qlcplus_;
  Bpm bpm_;
  bool changed_ = true;
  std::deque<Button> held_;
  std::deque<Button> presses_;  ///< That wait for their turn.
  DaemonTime free_at_;
  DaemonTime last_beat_;
};

}  // namespace

std::unique_ptr<Driver> make_os2l_driver(std::optional<bool> qlcplus) {
  return std::make_unique<Os2lDriver>(qlcplus);
}

}  // namespace tactus
