#pragma once

#include "lib/transport/tap_tempo.hpp"
#include "lib/transport/transport.hpp"

namespace tactus {

/// A tempo with no end, which the operator changes with no jump in phase.
class Metronome final : public Transport {
 public:
  /// Begins an epoch. Throws `Error` for bad settings.
  Metronome(Schedule& schedule, const TransportSettings& settings, Bpm bpm, Meter meter,
            const Timing& timing);
  /// It carries on the tempo and metre of music that is running, from the next bar line unless it is given a
  /// line. With none running, it starts as its settings say.
  static std::unique_ptr<Metronome> take_over(Schedule& schedule, TransportSettings settings, Bpm bpm,
                                              Meter meter, Timing timing);

  bool check(const Order& order, const Horizon& horizon) const override;
  void obey(const verb::Any& value, const Timing& timing) override;

  /// What the tempo settles at once a tap or a nudge has had its effect.
  Bpm steady_bpm() const { return {written_bpm().value * speed_}; }

 private:
  Bpm written_bpm() const;
  void rewind() override;
  void follow_taps(TapTempo::Grid grid, Moment moment);
  void set_map(const TempoMap& map, Position position);

  TapTempo taps_;
};

}  // namespace tactus
