// Grades a player's inputs against a chart.
//
//   const Frame& frame = client.poll();
//   for (const Key& key : keys) judge.input(key.lane, key.down, client.song_time(key.stamp));
//   for (const Judgement& judgement : judge.update(frame)) show(judgement.grade);
//
// The result depends on the chart, the rules and the inputs' own times alone: not on the frame rate, nor on
// how late or in what order the inputs are handed in.
#pragma once

#include <tactus/error.hpp>
#include <tactus/frame.hpp>
#include <tactus/replay.hpp>
#include <tactus/rules.hpp>

#include <array>
#include <memory>
#include <optional>
#include <span>

namespace tactus {

enum class Outcome : std::uint8_t {
  pending,
  holding,  ///< The head of a hold or roll was hit, and its end is still to come.
  hit,
  dropped,  ///< A hold or roll was let go but has a grade (`Rules::Holds::keep`, `Rules::grades_drops`).
  miss,
  avoided,  ///< Mines only, as is the next.
  exploded,
};

/// What becomes of the notes that a seek brings round again.
enum class Rewind : std::uint8_t {
  keep,     ///< Those that were judged keep their results, whether they are pressed or not.
  rejudge,  ///< They are judged anew, and each new result takes the place of the old.
};

/// One note on one pass.
struct Judgement {
  Note note;
  std::uint32_t index = 0;  ///< In the chart's notes.
  Outcome outcome = Outcome::pending;
  std::string_view grade;                 ///< A grade's name or `miss`. Empty while pending, and for mines.
  std::optional<Duration> error;          ///< Of the press that took it, in real time. Positive is late.
  std::optional<Duration> release_error;  ///< Of a release that earned a grade.
  friend bool operator==(const Judgement&, const Judgement&) = default;
};

/// A note counts once, by its latest result.
struct Score {
  std::int64_t points = 0;
  int combo = 0;
  int max_combo = 0;
  double accuracy = 1;  ///< The share of the most that the notes so far could give, from 0 to 1.
  std::array<int, Rules::max_grades> grades{};  ///< How many of each of the rule set's.
  int misses = 0;
  int held = 0;  ///< Holds and rolls that were kept to the end, and those that were let go or overrun.
  int dropped = 0;
  int mines_hit = 0;
  int empty_presses = 0;

  /// Of the presses that earned a grade. The spread is their standard deviation.
  int early = 0;
  int late = 0;
  Duration mean_error{};
  Duration error_spread{};

  std::int64_t max_points = 0;  ///< The most that the whole chart can give.
  friend bool operator==(const Score&, const Score&) = default;
};

/// Use a judge from one thread at a time, and either with frames or with plain positions. An input in a lane
/// that the chart lacks is ignored. A call throws `Error` once an attempt passes `max_judgements`.
class Judge {
 public:
  static constexpr std::size_t max_judgements = 4'000'000;

  /// Judges whatever chart its frames have. Both throw `Error` unless the grades have distinct names and
  /// widening windows of at most 5 s.
  explicit Judge(const Rules& rules = rules_named("classic"));
  /// Judges a normalized chart on plain positions.
  explicit Judge(std::shared_ptr<const Chart> chart, const Rules& rules = rules_named("classic"));
  Judge(Judge&&) noexcept;
  Judge& operator=(Judge&&) noexcept;
  ~Judge();

  void input(int lane, bool down, const SongTime& time);
  void input(int lane, bool down, Position position);
  void press(int lane, const SongTime& time) { input(lane, true, time); }
  void press(int lane, Position position) { input(lane, true, position); }
  void release(int lane, const SongTime& time) { input(lane, false, time); }
  void release(int lane, Position position) { input(lane, false, position); }

  /// Call with every frame, best after its inputs. Follows pauses, seeks, loops, count-ins and the
  /// practice speed. Starts afresh with other notes, and when the song plays from its start or after a stop.
  /// Returns the notes whose outcome has changed, valid until the next call. An input that comes in after
  /// its note was reported as missed corrects that, and the note is reported again.
  std::span<const Judgement> update(const Frame& frame);

  /// On plain positions: the song has reached `position`, or its end. These return what `update` does.
  std::span<const Judgement> advance(Position position);
  std::span<const Judgement> finish();
  /// On plain positions: a seek, which follows `set_rewind`, and the wrap of a loop, which grades each pass.
  void seek(Position from, Position to);
  void wrap(Position from, Position to);
  /// On plain positions: a jump that may be either. A note that comes again is judged anew if it is pressed.
  /// If it goes by, it keeps its result under `Rewind::keep`.
  void jump(Position from, Position to);
  /// On plain positions: the song is at `from`, and the notes before `until` are not judged on this pass.
  void count_in(Position from, Position until);
  /// On plain positions: a change of the practice speed, which must be 0.01 to 100.
  void set_speed(Position from, double speed);

  /// For the seeks from now on, in this attempt and later ones. At first it is `Rewind::keep`.
  void set_rewind(Rewind rewind);

  /// Forgets the attempt, and begins another in which notes before `from` do not count.
  void restart(Position from);

  Score score() const;
  /// The notes that the song has reached or is about to, in the order of play, once for each pass that judges
  /// them. Valid until the next call.
  std::span<const Judgement> judgements() const;
  /// Of one of the chart's own notes, for drawing it: on the pass that `Frame::distance_to` means, or the
  /// result that it keeps.
  Outcome outcome_of(const Note& note) const;
  /// The attempt so far.
  Replay replay() const;
  const Rules& rules() const;

 private:
  friend Judge judge_replay(std::shared_ptr<const Chart> chart, const Rules& rules, const Replay& replay);
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// The judge of the game that recorded `replay`, as it was then. Throws `Error`.
Judge judge_replay(std::shared_ptr<const Chart> chart, const Rules& rules, const Replay& replay);

}  // namespace tactus
