// "Was that press on the beat?", with no chart.
//
//   const Frame& frame = client.poll();
//   judge.update(frame);
//   if (const auto press = judge.press(frame, client.song_time(stamp))) show(press->grade);
//
// A press belongs to the nearest tick. Only the first press on a tick is graded, and a second takes its
// points back, so mashing earns next to nothing. A tick that nobody presses costs nothing.
#pragma once

#include <tactus/error.hpp>
#include <tactus/frame.hpp>
#include <tactus/rules.hpp>

#include <memory>
#include <optional>

namespace tactus {

struct BeatJudgement {
  bool on_beat = false;     ///< It earned a grade.
  bool repeated = false;    ///< Its tick had been pressed already.
  std::string_view grade;   ///< A grade's name or `miss`. It lasts as long as the judge.
  Duration error{};         ///< In real time. Positive is late.
  std::int64_t tick = 0;    ///< Counted from beat 0, as a division's events are.
  Position position;        ///< Of the tick.
  std::int64_t points = 0;  ///< What the press added to the score, or took from it.
  friend bool operator==(const BeatJudgement&, const BeatJudgement&) = default;
};

struct BeatScore {
  std::int64_t points = 0;
  double accuracy = 1;  ///< The share of what as many presses of the best grade would give, from 0 to 1.
  int combo = 0;
  int max_combo = 0;
  int hits = 0;  ///< Each press is a hit, a miss or a repeat.
  int misses = 0;
  int repeats = 0;
  friend bool operator==(const BeatScore&, const BeatScore&) = default;
};

/// One player's presses. Use it from one thread at a time.
class BeatJudge {
 public:
  /// Ticks are `division` beats apart, and no closer than 1/192. Of `rules` it uses the grades and
  /// `miss_score`. Throws `Error`.
  explicit BeatJudge(Fraction division = {1, 1}, const Rules& rules = rules_named("classic"));
  BeatJudge(BeatJudge&&) noexcept;
  BeatJudge& operator=(BeatJudge&&) noexcept;
  ~BeatJudge();

  /// Call with every frame, before or after its presses, so that it can follow seeks and loops.
  void update(const Frame& frame);
  /// Nothing if there was no beat at `time`: in a pause, or before live music has locked.
  std::optional<BeatJudgement> press(const Frame& frame, const SongTime& time);

  BeatScore score() const;
  /// Clears the score, which nothing else does.
  void restart();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus
