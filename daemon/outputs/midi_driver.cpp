// MIDI clock, with start, stop, continue and the song position.
#include <utility>

#include "daemon/outputs/driver.hpp"
#include "lib/time/grid.hpp"

namespace tactus {
namespace {

constexpr std::uint8_t song_position = 0xf2;
constexpr std::uint8_t timing_clock = 0xf8;
constexpr std::uint8_t start = 0xfa;
constexpr std::uint8_t resume = 0xfb;
constexpr std::uint8_t stop = 0xfc;
constexpr std::int64_t clocks_per_quarter = 24;
constexpr std::int64_t clocks_per_sixteenth = 6;

class MidiDriver final : public Driver {
 public:
  void event(const DueEvent& due, const Outlet& outlet) override {
    const Event& event = due.event;
    if (event.type == EventType::jump ||
        (event.type == EventType::state && is_ticking(event.state) != next_.has_value())) {
      close(outlet);
      if (is_ticking(event.state))
        locate(*timeline_at(outlet.history, due.time).tempo, event.position, outlet);
    }
    if (event.type == EventType::end) close(outlet);
  }

  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override {
    if (!next_) return DaemonTime::max();
    const Timeline& timeline = timeline_at(outlet.history, time);
    const Position position = timeline.position_at(time);
    const auto position_of = [&](std::int64_t clock) {
      return timeline.tempo->position_at(Quarters{static_cast<double>(clock) / clocks_per_quarter});
    };
    // After a stall or a warp, a burst of clocks would be a burst of notes: say where the song is instead.
    if (position_of(*next_ + clocks_per_quarter / 2) <= position) {
      close(outlet);
      locate(*timeline.tempo, position, outlet);
    }
    for (int count = 0;
         count < clocks_per_quarter && position_of(*next_) <= position && position != timeline.end; ++count) {
      if (!std::exchange(running_, true)) outlet.send({*next_ == 0 ? start : resume});
      outlet.send({timing_clock});
      ++*next_;
    }
    return time_of_reaching(outlet.history, time, position_of(*next_));
  }

  void close(const Outlet& outlet) override {
    if (std::exchange(running_, false)) outlet.send({stop});
    next_.reset();
  }

  void test(const Outlet& outlet) override {
    // While it runs, its clock is the test, and one more would put the receiver ahead.
    if (running_) return;
    for (const std::uint8_t byte : {start, timing_clock, stop}) outlet.send({byte});
    if (next_) send_position(outlet);
  }

 private:
  /// A receiver can start only on a sixteenth.
  void locate(const TempoMap& map, Position position, const Outlet& outlet) {
    next_ = std::max<std::int64_t>(0, -grid::floor_count(1e-6 - map.quarters_at(position).value * 4)) *
            clocks_per_sixteenth;
    send_position(outlet);
  }

  void send_position(const Outlet& outlet) const {
    const std::int64_t sixteenths = *next_ / clocks_per_sixteenth;
    if (sixteenths == 0) return;
    outlet.send({song_position, static_cast<std::uint8_t>(sixteenths & 0x7f),
                 static_cast<std::uint8_t>(sixteenths >> 7 & 0x7f)});
  }

  std::optional<std::int64_t> next_;  ///< The next clock, while the music ticks.
  bool running_ = false;              ///< As the receiver was last told.
};

}  // namespace

std::unique_ptr<Driver> make_midi_driver() { return std::make_unique<MidiDriver>(); }

}  // namespace tactus
