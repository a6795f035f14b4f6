// The engine's half of listening: estimates and an operator's corrections in, a predicted tempo map out.
#pragma once

#include <tactus/chart.hpp>
#include <tactus/event.hpp>
#include <tactus/tempo_map.hpp>

#include <memory>

#include "daemon/detection/corrections.hpp"
#include "daemon/detection/detector.hpp"
#include "lib/verbs/limits.hpp"
#include "lib/verbs/verbs.hpp"

namespace tactus {

/// Pure logic: it reads no clock. `now` is the position that is reaching the microphone, which runs ahead of
/// the latest estimate by the input's latency.
///
/// After each call the engine publishes `state()` and `tempo()` if they changed (the map, by pointer). A new
/// state starts an epoch at `now`; a new map is a refinement, under which the event cursor keeps its next
/// beat index. So a map must carry on the beat count of the one before, also across a silence, and must fit
/// one datagram: at most 16 tempo and 6 metre segments.
class Follower {
 public:
  /// The tempos that an operator may ask for.
  static constexpr double slowest_bpm = limits::slowest_heard_bpm;
  static constexpr double fastest_bpm = limits::fastest_heard_bpm;

  explicit Follower(const ListenSettings& settings);
  ~Follower();

  void hear(const Estimate& estimate, Position now);
  /// Called every 100 ms or so, also when the input has died.
  void advance(Position now);
  /// Whether that is one of its corrections.
  static bool takes(const Order& order);
  /// Throws `Error` for one that it cannot make as things are, and changes nothing.
  /// The operator gave the command `age` before `now`.
  void obey(const verb::Any& value, Position now, Duration age = {});

  State state() const;
  /// Never null.
  std::shared_ptr<const TempoMap> tempo() const;
  /// From 0 to 1.
  double confidence() const;
  /// How sure the bar line is, apart from the beat, from 0 to 1. Only an operator's is 1.
  double bar_confidence() const;
  /// A bar on which a phrase of eight starts.
  std::int64_t phrase_bar() const;
  /// The operator's, which holds until another song starts.
  void pin_phrase(std::int64_t bar);
  /// From 0 to 1.
  double energy() const;
  /// The cues of the music signals since the last call.
  std::vector<Cue> take_signals();
  /// Whether `hold` has frozen the tempo.
  bool is_held() const;
  Corrections corrections() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus
