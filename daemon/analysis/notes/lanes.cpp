#include "daemon/analysis/notes/lanes.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::charting {
namespace {

/// High and low are measured against this many patterns on either side, so every part of a song uses all
/// lanes.
constexpr std::size_t context_patterns = 3;

/// A pattern's picks by their sound, from the lowest.
std::vector<std::vector<Pick*>> sounds_of(Pattern& pattern) {
  std::vector<Pick*> picks;
  for (Pick& pick : pattern) picks.push_back(&pick);
  std::ranges::stable_sort(picks, {}, &Pick::height);
  std::vector<std::vector<Pick*>> sounds;
  for (Pick* pick : picks) {
    const auto is_like = [&](const Pick* other) {
      // A drum's height varies from hit to hit.
      return pick->height - other->height < (pick->is_pitched && other->is_pitched ? 0.7 : 3);
    };
    if (sounds.empty() || !is_like(sounds.back().front())) sounds.emplace_back();
    sounds.back().push_back(pick);
  }
  return sounds;
}

/// From 0 to 1: the share of the picks that are lower, with half of those that are about as high.
double rank_of(double height, std::span<const Pattern> context) {
  double lower = 0;
  double all = 0;
  for (const Pattern& pattern : context) {
    for (const Pick& pick : pattern) lower += std::clamp(0.5 + (height - pick.height) / 2, 0.0, 1.0);
    all += static_cast<double>(pattern.size());
  }
  return lower / all;
}

void spread(Pattern& pattern, std::span<const Pattern> context, int lanes) {
  const auto sounds = sounds_of(pattern);
  const auto count = static_cast<int>(sounds.size());
  int lane = -1;
  int below = 0;
  for (int i = 0; i < count; ++i) {
    const auto size = static_cast<int>(sounds[i].size());
    if (count > lanes) {
      // Each lane gets about as many notes, and none is passed over.
      const int even = (2 * below + size) * lanes / (2 * static_cast<int>(pattern.size()));
      lane = std::clamp(even, std::max(lane, lanes - (count - i)), lane + 1);
    } else {
      const auto wanted = static_cast<int>(rank_of(sounds[i].front()->height, context) * lanes);
      lane = std::clamp(wanted, lane + 1, lanes - (count - i));
    }
    for (Pick* pick : sounds[i]) pick->lane = lane;
    below += size;
  }
}

}  // namespace

void choose_lanes(std::span<Pattern> patterns, int lanes) {
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    const std::size_t first = i - std::min(i, context_patterns);
    spread(patterns[i], patterns.subspan(first, std::min(i + context_patterns + 1, patterns.size()) - first),
           lanes);
  }
}

}  // namespace tactus::charting
