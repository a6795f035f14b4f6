#pragma once

#include <tactus/command.hpp>
#include <tactus/time.hpp>

#include <optional>
#include <span>
#include <string_view>

namespace tactus {

enum class State : std::uint8_t { stopped, paused, playing, listening, locked, coasting, silent };

/// Whether beats, bars, divisions and cues fall due in this state.
constexpr bool is_ticking(State state) {
  return state == State::playing || state == State::locked || state == State::coasting;
}

/// A named tick every so many beats, counted from beat 0.
struct Division {
  std::string name;
  Fraction beats{1, 1};
  friend bool operator==(const Division&, const Division&) = default;
};

/// Later versions may add types: ignore those you do not know.
enum class EventType : std::uint8_t {
  beat,
  bar,       ///< Follows the bar's first beat.
  division,  ///< `name` and `index` say which, and how many since beat 0.
  cue,       ///< `name` is its id. `index` is its order in the chart, or -1 when fired live.
  state,
  jump,   ///< The song went from `from` to `position`: a seek, a loop, a restart or another song.
  end,    ///< The song played to its end.
  media,  ///< The medium in `name`, which Tactus does not play, starts now.
};

struct Event {
  EventType type = EventType::beat;
  LocalTime due;  ///< When it sounds.
  Position position;
  std::uint32_t epoch = 0;  ///< Changes with each transport command; with `pass`, it tells repeats apart.
  std::int64_t pass = 0;    ///< How often the loop has wrapped in this epoch.
  State state = State::stopped;
  Bpm bpm;                 ///< As heard, with the practice speed.
  std::int64_t index = 0;  ///< Of the beat, bar, division or cue.
  std::int64_t bar = 0;    ///< Beats and bars only.
  int beat_in_bar = 0;     ///< Beats only.
  std::string_view name;   ///< Valid until the next poll, as are the arguments.
  std::span<const Argument> arguments;
  Position from;                ///< Jumps only.
  std::optional<Position> end;  ///< Of a cue that is a range; of a jump or state, that of its count-in.
};

std::string_view to_string(State state);
std::string_view to_string(EventType type);

}  // namespace tactus
