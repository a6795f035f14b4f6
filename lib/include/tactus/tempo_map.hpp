// The relation between song positions, quarter notes, beats and bars.
#pragma once

#include <tactus/time.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace tactus {

/// A tempo map as a musician or a chart states it. Each list may be in any order; of two tempos or two
/// metres at one place, the later in the list holds. The first tempo and metre also hold before their place.
struct TempoPlan {
  struct Tempo {
    Quarters at;
    Bpm bpm;
  };
  /// Time passes and the beat stands still. What is at a stop's place comes before it, at a delay's after it.
  struct Stop {
    Quarters at;
    Duration length{};
    bool delay = false;
  };
  /// The quarters from `from` up to `to` take no time, and their ticks are left out.
  struct Warp {
    Quarters from;
    Quarters to;
  };
  /// The metre from `bar` on. `length` makes those bars shorter or longer than the metre says.
  struct MeterChange {
    std::int64_t bar = 0;
    Meter meter;
    std::optional<Quarters> length;
  };

  Position first_beat;  ///< Where beat 0 is.
  std::vector<Tempo> tempos;
  std::vector<Stop> stops;
  std::vector<Warp> warps;
  std::vector<MeterChange> meters;
};

/// Where a beat stands in its bar.
struct BeatPlace {
  std::int64_t bar = 0;
  int beat_in_bar = 0;
  int beats_in_bar = 4;
  Meter meter;
};

struct Segments;

/// Immutable, and cheap to copy. Queries are thread-safe and real-time-safe, take logarithmic time and are
/// defined everywhere, before beat 0 too. Constructors allocate, and throw `Error`.
class TempoMap {
 public:
  /// Of tempo, and as many of metre.
  static constexpr std::size_t max_changes = 1'000'000;

  /// 120 BPM in 4/4 from position 0.
  TempoMap();
  explicit TempoMap(Bpm bpm, Meter meter = {}, Position first_beat = {});
  explicit TempoMap(const TempoPlan& plan);

  Position position_at(Quarters quarters) const;
  Position position_at(Beats beats) const { return position_at(quarters_at(beats)); }
  Position position_at(BarPosition place) const { return position_at(quarters_at(place)); }
  Quarters quarters_at(Position position) const;
  Quarters quarters_at(Beats beats) const;
  Quarters quarters_at(BarPosition place) const;
  Beats beats_at(Quarters quarters) const;
  Beats beats_at(Position position) const { return beats_at(quarters_at(position)); }
  Bpm bpm_at(Position position) const;
  BeatPlace place_of(std::int64_t beat) const;

  /// A plan that builds this map again. It allocates.
  TempoPlan plan() const;
  bool operator==(const TempoMap& other) const;

 private:
  friend struct Segments;
  std::shared_ptr<const Segments> segments_;
};

}  // namespace tactus
