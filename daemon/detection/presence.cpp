#include "daemon/detection/presence.hpp"

#include <algorithm>

namespace tactus::detect {
namespace {

constexpr double step = to_seconds(estimate_interval);

constexpr float lock_confidence = 0.42F;
constexpr float relock_confidence = 0.2F;
constexpr float keep_confidence = 0.12F;
constexpr float lock_music = 0.7F;
/// A faint pulse locks too, once it has lasted this long.
constexpr double faint_seconds = 2.0;

constexpr double silence_db = -75;
/// Longer than a bar's rest at 100 BPM.
constexpr double silence_seconds = 2.5;
/// 32 bars of a breakdown at 120 BPM, but less of what does not sound like music.
constexpr double longest_coast = 64;
constexpr double drain_without_music = 2;
/// A lock of a moment, which may have been chance, earns only a short coast.
constexpr double coast_earned = 4;

}  // namespace

bool Presence::is_quiet(const Estimate& estimate) {
  const double db = 20 * std::log10(estimate.levels.rms + 1e-9);
  // A room is never silent, so the level is also held against the music's. That memory fades, as the next
  // song may be played much more softly.
  music_db_ -= 0.5 * step;
  if (state_ == State::locked && db > music_db_)
    music_db_ = std::max(music_db_ + 0.1 * (db - music_db_), db - 20);
  return db < silence_db || db < music_db_ - (estimate.pulse.music < 0.5 ? 20 : 40);
}

void Presence::hear(const Estimate& estimate, bool usable) {
  const HeardPulse& pulse = estimate.pulse;
  quiet_seconds_ = is_quiet(estimate) ? quiet_seconds_ + step : 0;
  // Between slow clicks it is quiet for nearly a whole beat.
  const bool audible = usable && (quiet_seconds_ < 1 || quiet_seconds_ * pulse.bpm.value < 60);
  const bool faint = audible && pulse.confidence > keep_confidence && pulse.music > lock_music;
  sure_seconds_ = faint ? sure_seconds_ + step : 0;

  if (quiet_seconds_ >= silence_seconds) {
    state_ = State::silent;
    coast_seconds_ = 0;
  } else if (faint && (pulse.confidence > (is_ticking(state_) ? relock_confidence : lock_confidence) ||
                       sure_seconds_ > faint_seconds)) {
    state_ = State::locked;
    coast_seconds_ = std::min(coast_seconds_ + coast_earned * step, longest_coast);
  } else if (state_ == State::locked) {
    if (!audible || pulse.confidence < keep_confidence || pulse.music < 0.3) state_ = State::coasting;
  } else if (state_ == State::coasting) {
    coast_seconds_ -= step * (pulse.music > 0.5 ? 1 : drain_without_music);
    if (coast_seconds_ <= 0) state_ = State::listening;
  } else if (quiet_seconds_ == 0) {
    state_ = State::listening;
  }
}

void Presence::lose_input() {
  state_ = State::silent;
  quiet_seconds_ = silence_seconds;
}

}  // namespace tactus::detect
