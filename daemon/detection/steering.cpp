#include "daemon/detection/steering.hpp"

#include <algorithm>

namespace tactus::detect {
namespace {

constexpr double step = to_seconds(estimate_interval);

/// Tempos within this many octaves of each other are the same tempo: 5%.
constexpr double same_tempo = 0.07;
/// In beats.
constexpr double same_phase = 0.15;
/// How long the tracker must insist before the grid jumps, without and with a correction to lose.
constexpr double patience = 0.05;
constexpr double corrected_patience = 3;
/// A grid earns more patience for each second that bears it out, from the least to the most. A drop, a fill
/// or an MC makes the tracker stray for less, or less surely.
constexpr double earned_patience = 0.06;
constexpr double least_proven = 14;
constexpr double most_proven = 40;
/// It gets so many times as much against the same tempo at another phase, which is mostly the off-beat.
constexpr double phase_patience = 6;
/// After talk, what plays is more likely another song. So each second of that takes so many away.
constexpr double talk_drain = 8;
/// Another grid after so many such seconds is other music, and no second thought.
constexpr double proven_before_cut = 10;
/// An octave is given up after the tracker has opposed it for half as long as it had agreed.
constexpr double octave_drain = 2.0;
constexpr double most_octave_credit = 120;
/// But half of a tempo that has stood for so many seconds, if under this BPM, is mostly a half-time feel.
constexpr double half_time_after = 3;
constexpr double fastest_half_time = 92;
constexpr double half_time_drain = 0.05;
/// A pulse has faded at this share of its usual confidence, which is a mean over so many seconds.
constexpr double faded = 0.7;
constexpr double confidence_memory = 5;
/// So many beats on one line come from a sequencer. A band's tempo is trusted only when it has faded further.
constexpr int sequenced_beats = 32;
/// The share of its distance to a certain pulse that the grid moves in each estimate.
constexpr double pull = 0.45;
/// The tracker knows a beat's time best this many seconds after it has sounded.
constexpr double record_after = 0.1;
/// A tempo at the very edge of the range reads a little to either side of it.
constexpr double range_margin = 1.015;

/// `period` in the octave nearest to `model`.
double in_octave_of(double model, double period) {
  return period * std::exp2(std::round(std::log2(model / period)));
}

/// How much a second at that confidence counts, for or against the grid.
double sureness(float confidence) {
  return std::max(std::pow(std::clamp((confidence - 0.3) / 0.45, 0.0, 1.0), 2), 0.4);
}

bool is_same_tempo(double one, double other) { return std::abs(std::log2(one / other)) < same_tempo; }

}  // namespace

void Steering::set_range(Bpm lowest, Bpm highest) {
  range_ = {lowest, highest};
  shortest_ = 60 / highest.value / range_margin;
  longest_ = 60 / lowest.value * range_margin;
  if (has_grid_ && into_range(grid_.period) != grid_.period) restart({grid_.beat, into_range(grid_.period)});
}

double Steering::into_range(double period) const {
  double folded = period;
  while (folded < shortest_) folded *= 2;
  while (folded > longest_) folded /= 2;
  return folded >= shortest_ ? folded : period;
}

bool Steering::allows(Bpm bpm) const {
  const double period = into_range(60 / bpm.value);
  return octave_pinned_ || (period >= shortest_ && period <= longest_);
}

void Steering::notice_change(double heard) {
  // Taps that came before any music are held against the music that follows.
  if (!music_period_) music_period_ = manual_ ? grid_.period : heard;
  const double period = in_octave_of(*music_period_, heard);
  if (is_same_tempo(period, *music_period_)) {
    *music_period_ += (period - *music_period_) * step;
    changed_seconds_ = 0;
    return;
  }
  changed_seconds_ += step;
  if (changed_seconds_ > corrected_patience) {
    if (!held_) release();
    music_period_ = heard;
  }
}

double Steering::choose_period(double heard) {
  const double own = into_range(heard);
  const double kept = in_octave_of(grid_.period, heard);
  if (!has_grid_ || !is_same_tempo(kept, grid_.period)) return own;
  if (octave_pinned_ || held_) return kept;
  const bool is_half_time = own > kept && own > 60 / fastest_half_time && octave_credit_ > half_time_after;
  const double change = kept == own ? 1 : is_half_time ? -half_time_drain : -octave_drain;
  octave_credit_ = std::clamp(octave_credit_ + change * step, 0.0, most_octave_credit);
  return octave_credit_ > 0 && into_range(kept) == kept ? kept : own;
}

void Steering::follow(const Estimate& estimate) {
  const HeardPulse& pulse = estimate.pulse;
  const double now = to_seconds(estimate.heard);
  const double beat_length = 60 / pulse.bpm.value;
  notice_change(beat_length);

  // At half the tracker's tempo, its first and third beats are the ones to keep.
  Grid heard{now - pulse.phase * beat_length, choose_period(beat_length)};
  if (heard.period > 1.5 * beat_length) heard.beat -= pulse.beat_in_bar * beat_length;
  const bool same = has_grid_ && is_same_tempo(heard.period, grid_.period);
  // When the drums drop out the tracker runs on from memory, and drifts. The grid's own tempo is better.
  usual_confidence_ += (pulse.confidence - usual_confidence_) * step /
                       (pulse.confidence > usual_confidence_ ? 1 : confidence_memory);
  if (same && pulse.confidence < (line_.span() >= sequenced_beats ? faded : faded / 2) * usual_confidence_)
    return;

  const double expected = grid_.nearest(now);
  // Only a range, and no correction, leaves it to the tracker which of its beats are kept.
  const bool by_bar = into_range(beat_length) > beat_length && pulse.beats_in_bar == 4 && !is_corrected();
  const double spacing =
      by_bar ? heard.period : std::min(beat_length, heard.period) / (phase_pinned_ ? 2 : 1);
  const Grid nearest{Grid{heard.beat, spacing}.nearest(expected), heard.period};
  agrees_ = same && std::abs(nearest.beat - expected) < same_phase * std::min(beat_length, heard.period);

  if (agrees_) {
    manual_ = false;
    astray_seconds_ = opposed_seconds_ = 0;
    proven_seconds_ = std::min(proven_seconds_ + step * sureness(pulse.confidence), most_proven);
    was_proven_ = was_proven_ || proven_seconds_ > proven_before_cut;
    track(nearest, now, pulse.confidence);
    return;
  }
  astray_seconds_ += step;
  opposed_seconds_ += step * sureness(pulse.confidence);
  if (manual_ || (held_ && !same)) return;
  if (has_grid_ && astray_seconds_ < (is_corrected() ? corrected_patience : patience)) return;
  const double earned = earned_patience * std::max(proven_seconds_ - least_proven, 0.0) *
                        (std::abs(heard.period / grid_.period - 1) < 0.015 ? phase_patience : 1);
  if (has_grid_ && opposed_seconds_ < earned) return;
  const bool is_cut =
      was_proven_ && (same || !is_same_tempo(in_octave_of(grid_.period, heard.period), grid_.period));
  if (held_) {
    heard.period = grid_.period;
  } else if (!same) {
    release();
    heard.period = into_range(beat_length);
  } else if (phase_pinned_) {
    // The same tempo at another phase is a cut. The octave may stand, but the old beats say nothing now.
    phase_pinned_ = false;
  }
  bars_pinned_ = false;
  restart({heard.nearest(now), heard.period});
  if (is_cut) change_ = Change::cut;
  agrees_ = true;
}

void Steering::miss(const HeardPulse& pulse) {
  proven_seconds_ = std::max(proven_seconds_ - (1 - pulse.music) * talk_drain * step, 0.0);
}

void Steering::track(Grid heard, double now, float confidence) {
  if (now - heard.beat >= std::min(record_after, heard.period / 4) &&
      heard.beat > recorded_ + heard.period / 2) {
    recorded_ = heard.beat;
    line_.guess(heard.period);
    line_.add(heard.beat);
    if (!held_) {
      // A line through few beats can stray; the tracker's own tempo is coarse but safe.
      if (!is_same_tempo(line_.period(), heard.period)) line_.restart(heard.period);
      grid_.beat = grid_.nearest(now);
      grid_.period = line_.period();
      publish(false);
    }
  }
  const double expected = grid_.nearest(heard.beat);
  grid_.beat = expected + pull * confidence * confidence * (heard.beat - expected);
  if (line_.size() < 2 && !held_ && !octave_pinned_) grid_.period = heard.period;
}

void Steering::publish(bool at_once) {
  // A line through more beats is more exact, so a smaller difference from it is real.
  const double bpm = 60 / grid_.period;
  const double doubt = std::max(0.04 / std::max(line_.span(), 1), 0.0005);
  if (!at_once && std::abs(bpm / steady_.value - 1) < doubt) return;
  const bool whole = !at_once && std::abs(std::round(bpm) / bpm - 1) < doubt / 2;
  steady_ = {whole ? std::round(bpm) : std::round(bpm * 100) / 100};
}

void Steering::restart(Grid grid) {
  // If only the phase or the octave changes, what is known of the tempo stands.
  const double known = in_octave_of(grid.period, grid_.period);
  const bool continues = has_grid_ && std::abs(grid.period / known - 1) < 0.01;
  if (continues) {
    steady_.value *= grid_.period / known;
    grid.period = known;
  }
  if (grid.period != grid_.period) octave_credit_ = 0;
  grid_ = grid;
  has_grid_ = true;
  if (change_ == Change::none) change_ = Change::corrected;
  astray_seconds_ = opposed_seconds_ = proven_seconds_ = 0;
  was_proven_ = false;
  line_.restart(grid.period);
  if (!continues) publish(true);
}

void Steering::scale(double factor, double pivot) {
  restart({pivot - nudge_, grid_.period * factor});
  octave_pinned_ = true;
}

void Steering::shift() {
  grid_.beat += grid_.period / 2;
  change_ = Change::corrected;
  line_.restart(grid_.period);
  octave_pinned_ = phase_pinned_ = true;
}

void Steering::set(Grid grid) {
  nudge_ = 0;
  has_grid_ = false;
  restart(grid);
  changed_seconds_ = 0;
  octave_pinned_ = phase_pinned_ = manual_ = true;
}

Corrections Steering::corrections() const {
  const ListenSettings usual;
  const bool is_usual = range_.first == usual.lowest && range_.second == usual.highest;
  return {.tempo = manual_,
          .octave = octave_pinned_ && !phase_pinned_,
          .phase = phase_pinned_ && !manual_,
          .bar = bars_pinned_,
          .nudge = from_seconds(nudge_),
          .range = is_usual ? std::nullopt : std::optional{range_}};
}

void Steering::release() {
  octave_pinned_ = phase_pinned_ = bars_pinned_ = manual_ = held_ = false;
  nudge_ = octave_credit_ = changed_seconds_ = 0;
}

void Steering::forget() {
  release();
  has_grid_ = agrees_ = was_proven_ = false;
  usual_confidence_ = proven_seconds_ = 0;
  music_period_.reset();
}

}  // namespace tactus::detect
