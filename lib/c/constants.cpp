// Enumerators cross to C by a cast, which is right as long as this compiles.
#include <tactus/tactus.h>
#include <tactus/client.hpp>
#include <tactus/judge.hpp>
#include <tactus/motion.hpp>

namespace tactus {
namespace {

template <class Enum>
constexpr bool same(Enum value, int constant) {
  return static_cast<int>(value) == constant;
}

static_assert(same(NoteKind::tap, TACTUS_NOTE_TAP) && same(NoteKind::hold, TACTUS_NOTE_HOLD) &&
              same(NoteKind::roll, TACTUS_NOTE_ROLL) && same(NoteKind::mine, TACTUS_NOTE_MINE));
static_assert(same(NoteColour::none, TACTUS_COLOUR_NONE) && same(NoteColour::don, TACTUS_COLOUR_DON) &&
              same(NoteColour::kat, TACTUS_COLOUR_KAT));
static_assert(same(Lock::connecting, TACTUS_LOCK_CONNECTING) && same(Lock::syncing, TACTUS_LOCK_SYNCING) &&
              same(Lock::locked, TACTUS_LOCK_LOCKED) && same(Lock::holding, TACTUS_LOCK_HOLDING));
static_assert(same(At::once, TACTUS_AT_ONCE) && same(At::beat, TACTUS_AT_BEAT) &&
              same(At::bar, TACTUS_AT_BAR));
static_assert(same(State::stopped, TACTUS_STATE_STOPPED) && same(State::paused, TACTUS_STATE_PAUSED) &&
              same(State::playing, TACTUS_STATE_PLAYING) && same(State::listening, TACTUS_STATE_LISTENING) &&
              same(State::locked, TACTUS_STATE_LOCKED) && same(State::coasting, TACTUS_STATE_COASTING) &&
              same(State::silent, TACTUS_STATE_SILENT));
static_assert(same(EventType::beat, TACTUS_EVENT_BEAT) && same(EventType::bar, TACTUS_EVENT_BAR) &&
              same(EventType::division, TACTUS_EVENT_DIVISION) && same(EventType::cue, TACTUS_EVENT_CUE) &&
              same(EventType::state, TACTUS_EVENT_STATE) && same(EventType::jump, TACTUS_EVENT_JUMP) &&
              same(EventType::end, TACTUS_EVENT_END) && same(EventType::media, TACTUS_EVENT_MEDIA));
static_assert(same(Outcome::pending, TACTUS_OUTCOME_PENDING) &&
              same(Outcome::holding, TACTUS_OUTCOME_HOLDING) && same(Outcome::hit, TACTUS_OUTCOME_HIT) &&
              same(Outcome::dropped, TACTUS_OUTCOME_DROPPED) && same(Outcome::miss, TACTUS_OUTCOME_MISS) &&
              same(Outcome::avoided, TACTUS_OUTCOME_AVOIDED) &&
              same(Outcome::exploded, TACTUS_OUTCOME_EXPLODED));
static_assert(same(Rewind::keep, TACTUS_REWIND_KEEP) && same(Rewind::rejudge, TACTUS_REWIND_REJUDGE));
static_assert(same(Tick::beat, TACTUS_TICK_BEAT) && same(Tick::bar, TACTUS_TICK_BAR) &&
              same(Tick::division, TACTUS_TICK_DIVISION));
static_assert(same(Layout::falling, TACTUS_LAYOUT_FALLING) &&
              same(Layout::side_scrolling, TACTUS_LAYOUT_SIDE_SCROLLING) &&
              same(Layout::fan, TACTUS_LAYOUT_FAN));
static_assert(same(WaveUnit::hertz, TACTUS_WAVE_UNIT_HERTZ) &&
              same(WaveUnit::per_beat, TACTUS_WAVE_UNIT_PER_BEAT));

}  // namespace
}  // namespace tactus
