// The relation between song positions, quarter notes, beats and bars.
#pragma once

#include <tactus/time.hpp>

#include <optional>
#include <span>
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

/// A stretch of the song from `start` to the next segment's.
struct TempoSegment {
  enum class Kind : std::uint8_t { run, stop, delay, warp };
  Position start;
  Quarters quarter;
  Bpm bpm;
  Kind kind = Kind::run;
  friend bool operator==(const TempoSegment&, const TempoSegment&) = default;
};

/// A run of equal bars, from the line of bar `bar`, which is beat `beat`, to the next segment's.
struct MeterSegment {
  std::int64_t bar = 0;
  std::int64_t beat = 0;
  Quarters quarter;
  Meter meter;
  Quarters bar_length{4};
  friend bool operator==(const MeterSegment&, const MeterSegment&) = default;
};

/// Where a beat stands in its bar.
struct BeatPlace {
  std::int64_t bar = 0;
  int beat_in_bar = 0;
  int beats_in_bar = 4;
  Meter meter;
};

/// Immutable; an edit returns a new map. Queries are thread-safe and real-time-safe, take logarithmic time
/// and are defined everywhere, before beat 0 too. Constructors and edits allocate, and throw `Error`.
class TempoMap {
 public:
  static constexpr std::size_t max_segments = 1'000'000;
  /// Charts use absurd tempos for visual tricks. Faster stretches keep their timing but have no ticks.
  static constexpr Bpm fastest_ticking{10'000};

  /// 120 BPM in 4/4 from position 0.
  TempoMap() : TempoMap(Bpm{}) {}
  explicit TempoMap(Bpm bpm, Meter meter = {}, Position first_beat = {});
  explicit TempoMap(const TempoPlan& plan);
  TempoMap(std::vector<TempoSegment> tempos, std::vector<MeterSegment> meters);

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

  /// The first place from `quarters` on whose ticks are not left out; nothing if there is none.
  std::optional<Quarters> next_ticking(Quarters quarters) const;

  /// The same up to `position`, and steady at `bpm` from there, with no jump in phase.
  TempoMap with_tempo_from(Position position, Bpm bpm) const;
  /// The same up to `beat`, which starts a bar of `meter`. The bar before it is cut short if need be.
  TempoMap with_bar_from(std::int64_t beat, Meter meter) const;
  /// At most so many segments around `position`, where it agrees with the whole map.
  TempoMap excerpt(Position position, std::size_t tempos, std::size_t meters) const;

  /// A plan that builds this map again.
  TempoPlan plan() const;
  std::span<const TempoSegment> tempo_segments() const { return tempos_; }
  std::span<const MeterSegment> meter_segments() const { return meters_; }
  friend bool operator==(const TempoMap&, const TempoMap&) = default;

 private:
  std::vector<TempoSegment> tempos_;
  std::vector<MeterSegment> meters_;
};

}  // namespace tactus
