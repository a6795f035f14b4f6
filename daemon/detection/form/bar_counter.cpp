#include "daemon/detection/form/bar_counter.hpp"

#include <algorithm>
#include <numeric>

namespace tactus::detect {
namespace {

/// The chance in each beat that the count starts afresh: an odd bar, or another song.
constexpr double afresh = 1e-4;
/// The chance that a count which is assumed, or which has just been cut into, is not the music's.
constexpr double assumed_doubt = 0.02;
constexpr double cut_doubt = 0.9;

/// The odds that a song starts on a downbeat, against each other beat.
constexpr double first_sound_odds = 30;
/// At first the count is a guess, and gives way to one with these odds against it.
constexpr int first_beats = 24;
constexpr double first_odds = 4;
/// Later it takes these odds, for so many beats and for a part of those that it had stood.
constexpr double later_odds = 50;
constexpr int least_patience = 4;
constexpr int settled_share = 8;
constexpr int most_settled = 96;

/// The confidence is held down for so many beats.
constexpr int enough_beats = 16;

/// Most music is in four.
double prior(BarPlace place) { return place.beats == 4 ? 1 : place.beats == 3 ? 0.15 : 0.01; }

}  // namespace

BarCounter::BarCounter(std::optional<int> stated_beats)
    : places_(stated_beats), chances_(places_.size()), before_(places_.size()) {
  restart(0);
}

void BarCounter::normalize() {
  const double total = std::reduce(chances_.begin(), chances_.end());
  for (double& chance : chances_) chance /= total;
}

void BarCounter::restart(std::int64_t beat) {
  for (std::size_t i = 0; i < places_.size(); ++i) chances_[i] = prior(places_[i]);
  normalize();
  beat_ = beat;
  confidence_ = 0;
  assumed_ = false;
  heard_ = settled_ = opposed_ = 0;
}

void BarCounter::expect_downbeat() {
  for (std::size_t i = 0; i < places_.size(); ++i) chances_[i] *= places_[i].beat == 0 ? first_sound_odds : 1;
  normalize();
}

void BarCounter::guess() { guessed_for_ = first_beats; }

void BarCounter::loosen() {
  for (std::size_t i = 0; i < places_.size(); ++i)
    chances_[i] = std::lerp(chances_[i], prior(places_[i]) / 4, cut_doubt);
  normalize();
  heard_ = settled_ = opposed_ = 0;
}

void BarCounter::move_to(std::int64_t beat) {
  before_ = chances_;
  for (std::size_t i = 0; i < places_.size(); ++i) chances_[places_.after(i, beat - beat_)] = before_[i];
  beat_ = beat;
}

void BarCounter::add(std::int64_t beat, const BeatEvidence& evidence, const BeatSound& sound) {
  move_to(beat);
  for (std::size_t i = 0; i < places_.size(); ++i)
    chances_[i] = (chances_[i] + afresh * prior(places_[i])) * std::exp(places_.score(i, evidence, sound));
  normalize();
  assumed_ = false;
}

void BarCounter::assume(std::int64_t beat, BarPlace place) {
  move_to(beat);
  for (std::size_t i = 0; i < places_.size(); ++i) {
    if (places_[i] != place) continue;
    std::ranges::fill(chances_, assumed_doubt / static_cast<double>(places_.size()));
    chances_[i] = 1;
    normalize();
    assumed_ = true;
  }
}

BarPlace BarCounter::likeliest(std::int64_t beat) const {
  const auto best = static_cast<std::size_t>(std::ranges::max_element(chances_) - chances_.begin());
  return places_[places_.after(best, beat - beat_)];
}

double BarCounter::chance(std::int64_t beat, BarPlace place) const {
  for (std::size_t i = 0; i < places_.size(); ++i) {
    if (places_[i] == place) return chances_[places_.after(i, beat_ - beat)];
  }
  return 0;
}

double BarCounter::confidence() const { return confidence_ * (assumed_ ? 1 : 1.0 * heard_ / enough_beats); }

std::optional<int> BarCounter::new_bar_at(std::int64_t beat, BarPlace published, bool may_move) {
  const BarPlace best = likeliest(beat);
  const bool is_guess = assumed_ || guessed_for_ > 0;
  guessed_for_ = std::max(guessed_for_ - 1, 0);
  heard_ = std::min(heard_ + 1, enough_beats);
  confidence_ = chance(beat, published);
  if (confidence_ > 0.9) settled_ = std::min(settled_ + 1, most_settled);
  opposed_ = chance(beat, best) > confidence_ * (is_guess ? first_odds : later_odds) ? opposed_ + 1 : 0;
  const int patience = assumed_ ? 0 : (is_guess ? 0 : least_patience) + settled_ / settled_share;
  if (!may_move || opposed_ <= patience || best.beat != 0) return std::nullopt;
  confidence_ = chance(beat, best);
  opposed_ = 0;
  // Having moved, it does not soon move back.
  if (!is_guess) settled_ = most_settled / 2;
  return best.beats;
}

}  // namespace tactus::detect
