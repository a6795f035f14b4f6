#include "daemon/detection/form/phrase_counter.hpp"

#include <algorithm>
#include <numeric>

namespace tactus::detect {
namespace {

constexpr float weight = 0.06F;
constexpr float least_evidence = -5;
/// The chance in each beat that the phrases start afresh.
constexpr double afresh = 4e-5;
/// The odds against the present phrases at which they give way.
constexpr double odds = 2;

}  // namespace

float phrase_score(const BeatEvidence& evidence, int place) {
  return weight * std::max(evidence.phrase[place], least_evidence);
}

void PhraseCounter::suggest(std::int64_t bar, double share) {
  for (double& chance : chances_) chance *= 1 - share;
  chances_[place_in_phrase(bar)] += share;
  decide(bar);
}

void PhraseCounter::loosen() {
  for (double& chance : chances_) chance = std::lerp(chance, 1.0 / phrase_bars, 0.9);
}

void PhraseCounter::renumber() {
  std::ranges::rotate(chances_, chances_.end() - 1);
  ++first_bar_;
}

void PhraseCounter::add(std::int64_t bar, const BeatEvidence& evidence) {
  for (int first = 0; first < phrase_bars; ++first)
    chances_[first] =
        (chances_[first] + afresh) * std::exp(phrase_score(evidence, place_in_phrase(bar - first)));
  const double total = std::reduce(chances_.begin(), chances_.end());
  for (double& chance : chances_) chance /= total;
  decide(bar);
}

void PhraseCounter::pin(std::int64_t bar) {
  first_bar_ = bar;
  pinned_ = true;
}

void PhraseCounter::decide(std::int64_t bar) {
  if (pinned_) return;
  // Being out by half a phrase matters less, so the half comes first.
  const auto whole = [&](std::int64_t first) { return chances_[place_in_phrase(first)]; };
  const auto half = [&](std::int64_t first) { return whole(first) + whole(first + phrase_bars / 2); };
  std::int64_t best = bar;
  for (std::int64_t first = bar; first > bar - phrase_bars; --first) {
    if (half(first) + whole(first) / 100 > half(best) + whole(best) / 100) best = first;
  }
  const bool same_half = place_in_phrase(best - first_bar_) % (phrase_bars / 2) == 0;
  if (same_half ? whole(best) > odds * whole(first_bar_) : half(best) > odds * half(first_bar_))
    first_bar_ = best;
}

}  // namespace tactus::detect
