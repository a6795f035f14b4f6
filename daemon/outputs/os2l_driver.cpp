// OS2L: a JSON object for each beat, and a button for each cue.
#include <fmt/core.h>

#include <deque>
#include <utility>

#include "daemon/outputs/driver.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

constexpr Duration held_for = 50ms;
/// QLC+ sets this channel at a beat and never clears it, so it would see only the first.
constexpr std::string_view beat_release = R"({"evt":"cmd","id":8341,"param":0})";

class Os2lDriver final : public Driver {
 public:
  void event(const DueEvent& due, const Outlet& outlet) override {
    const Event& event = due.event;
    if (event.type == EventType::jump || event.type == EventType::state) changed_ = true;
    if (event.type == EventType::state && !is_ticking(event.state)) close(outlet);
    if (event.type == EventType::cue) {
      const auto button = [&](std::string_view state) {
        return fmt::format(R"({{"evt":"btn","name":"{}","state":"{}"}})", json_escaped(event.name), state);
      };
      press(button("on"), button("off"), outlet);
    }
    if (event.type != EventType::beat) return;
    // Receivers take every fourth position for a downbeat.
    const bool in_four = timeline_at(outlet.history, due.time).tempo->place_of(event.index).meter.beats == 4;
    changed_ = std::abs(std::exchange(bpm_, event.bpm).value - event.bpm.value) >= 0.005 || changed_;
    beat(in_four ? event.bar * 4 + event.beat_in_bar : event.index, outlet);
  }

  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override {
    for (; !held_.empty() && held_.front().first <= time; held_.pop_front())
      write(held_.front().second, outlet);
    return held_.empty() ? DaemonTime::max() : held_.front().first;
  }

  void close(const Outlet& outlet) override { run_until(DaemonTime::max(), outlet); }
  void test(const Outlet& outlet) override { beat(0, outlet); }

 private:
  static void write(std::string_view object, const Outlet& outlet) {
    outlet.send({object.begin(), object.end()});
  }

  void beat(std::int64_t position, const Outlet& outlet) {
    press(fmt::format(R"({{"evt":"beat","change":{},"pos":{},"bpm":{:.3f},"strength":{:.2f}}})",
                      std::exchange(changed_, false), position, bpm_.value, outlet.ambience.confidence),
          std::string(beat_release), outlet);
  }

  void press(std::string_view down, std::string up, const Outlet& outlet) {
    if (std::erase_if(held_, [&](const auto& held) { return held.second == up; }) > 0) write(up, outlet);
    write(down, outlet);
    held_.emplace_back(outlet.time + held_for, std::move(up));
  }

  Bpm bpm_;
  bool changed_ = true;
  std::deque<std::pair<DaemonTime, std::string>> held_;
};

}  // namespace

std::unique_ptr<Driver> make_os2l_driver() { return std::make_unique<Os2lDriver>(); }

}  // namespace tactus
