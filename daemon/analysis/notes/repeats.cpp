#include "daemon/analysis/notes/repeats.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tactus::charting {
namespace {

constexpr double least_likeness = 0.82;
/// How many different bars back a bar is looked for, so that a long mix takes time in step with its length.
constexpr std::size_t remembered_bars = 256;

double likeness(const Onset& a, const Onset& b) {
  const double timbre = std::inner_product(a.timbre.begin(), a.timbre.end(), b.timbre.begin(), 0.0F);
  // Another note of a tune is another sound, however loud the drum that it comes with.
  return a.is_pitched && b.is_pitched && std::abs(a.height - b.height) > 0.7F ? timbre * 0.7 : timbre;
}

/// Whether they need different holds. Different sounds get more room, since a mix can hide a short one.
bool is_held_otherwise(const Onset& a, const Onset& b) {
  const auto [shorter, longer] = std::minmax(a.held, b.held);
  const bool is_one_pitch = a.is_pitched && b.is_pitched && std::abs(a.height - b.height) < 0.7F;
  return longer - shorter >
         std::max<Duration>(std::chrono::milliseconds{is_one_pitch ? 400 : 700}, longer / 4);
}

/// From 0 to 1. Loud onsets count for more.
double likeness(const HeardBar& a, const HeardBar& b) {
  const auto within = [](double x, double y, double ratio) { return x <= y * ratio && y <= x * ratio; };
  if (a.steps != b.steps || !within(to_seconds(a.length), to_seconds(b.length), 1.1) ||
      !within(a.energy, b.energy, 1.25))
    return 0;
  double all = 0;
  double shared = 0;
  for (const GridOnset& other : b.onsets) all += other.onset->loudness;
  for (const GridOnset& own : a.onsets) {
    all += own.onset->loudness;
    const GridOnset* other = b.at(own.step);
    if (other == nullptr) continue;
    if (is_held_otherwise(*own.onset, *other->onset)) return 0;
    shared += (own.onset->loudness + other->onset->loudness) * likeness(*own.onset, *other->onset);
  }
  return shared / all;
}

}  // namespace

std::vector<Repeats> find_repeats(std::span<const HeardBar> bars) {
  std::vector<Repeats> all;
  for (const HeardBar& bar : bars) {
    Repeats* best = nullptr;
    double most = least_likeness;
    for (Repeats& repeats : std::span(all).last(std::min(all.size(), remembered_bars))) {
      // A first bar may lack the tails of the bar before, so the latest is tried too.
      const double found = std::max(likeness(*repeats.front(), bar), likeness(*repeats.back(), bar) - 0.05);
      if (found <= most) continue;
      most = found;
      best = &repeats;
    }
    (best != nullptr ? *best : all.emplace_back()).push_back(&bar);
  }
  return all;
}

}  // namespace tactus::charting
