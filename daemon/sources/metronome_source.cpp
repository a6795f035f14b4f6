// The metronome, from its settings or from the music that it takes over.
#include <tactus/error.hpp>

#include "daemon/sources/makers.hpp"
#include "lib/time/grid.hpp"
#include "lib/transport/metronome.hpp"

namespace tactus {
namespace {

class MetronomeSource final : public Source {
 public:
  MetronomeSource(Schedule& schedule, const TransportSettings& settings, Bpm bpm, Meter meter,
                  const Timing& timing)
      : metronome_(schedule, settings, bpm, meter, timing) {}

  void check(const Order& order, const Horizon& horizon) const override {
    if (!metronome_.check(order, horizon))
      throw Error(std::string(order.verb->name) + " works only while listening");
  }
  void obey(const verb::Any& value, const Timing& timing) override { metronome_.obey(value, timing); }
  SourceStatus status() const override { return {SourceKind::metronome, metronome_.steady_bpm()}; }

 private:
  Metronome metronome_;
};

}  // namespace

std::unique_ptr<Source> make_metronome_source(const SourceStart& start) {
  Schedule& schedule = start.schedule;
  Timing timing = start.timing;
  if (schedule.history().empty() || !is_ticking(schedule.newest().state)) {
    TransportSettings settings = start.settings.transport;
    settings.paused = start.paused;
    settings.speed = 1;
    return std::make_unique<MetronomeSource>(schedule, settings, start.settings.bpm, start.settings.meter,
                                             timing);
  }
  // It carries on the music's tempo and metre, from the next bar line unless it was given a line.
  if (!timing.line) timing.line = schedule.line_from(At::bar, timing.horizon.now + timing.horizon.lead);
  const Timeline& music = schedule.newest();
  const Position position = schedule.position_at(schedule.moment_of(timing, {}));
  const Meter meter =
      music.tempo->place_of(grid::floor_count(music.tempo->beats_at(position).value + 0.5)).meter;
  return std::make_unique<MetronomeSource>(schedule, TransportSettings{},
                                           Bpm{std::clamp(music.bpm_at(position).value, 1.0, 1000.0)}, meter,
                                           timing);
}

}  // namespace tactus
