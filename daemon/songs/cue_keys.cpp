#include "daemon/songs/cue_keys.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>

namespace tactus {
namespace {

/// Cues that have no partner yet, in the order of their times.
using Unpaired = std::vector<const Cue*>;

/// Pairs each of the shorter list, in order. The longer one's spare cues are those that are furthest from
/// any.
void pair_in_order(std::span<const Cue*> old_cues, std::span<const Cue*> new_cues, const auto& pair) {
  const bool fewer = new_cues.size() < old_cues.size();
  std::span<const Cue*> longer = fewer ? old_cues : new_cues;
  std::size_t spare = longer.size() - std::min(old_cues.size(), new_cues.size());
  for (const Cue*& cue : fewer ? new_cues : old_cues) {
    const auto distance = [&](std::size_t index) {
      return std::chrono::abs(longer[index]->time - cue->time);
    };
    for (; spare > 0 && distance(1) < distance(0); --spare) longer = longer.subspan(1);
    fewer ? pair(*longer.front(), *cue) : pair(*cue, *longer.front());
    cue = longer.front() = nullptr;
    longer = longer.subspan(1);
  }
}

/// Pairs those that have the same `likeness`, and takes them off the lists.
void pair_alike(Unpaired& old_cues, Unpaired& new_cues, const auto& likeness, const auto& pair) {
  for (Unpaired* cues : {&old_cues, &new_cues}) std::ranges::stable_sort(*cues, {}, likeness);
  for (auto old_cue = old_cues.begin(), new_cue = new_cues.begin(); old_cue != old_cues.end();) {
    const auto like = likeness(*old_cue);
    const auto old_end = std::ranges::upper_bound(old_cue, old_cues.end(), like, {}, likeness);
    const auto alike = std::ranges::equal_range(new_cue, new_cues.end(), like, {}, likeness);
    pair_in_order({old_cue, old_end}, alike, pair);
    old_cue = old_end;
    new_cue = alike.end();
  }
  for (Unpaired* cues : {&old_cues, &new_cues}) {
    std::erase(*cues, nullptr);
    std::ranges::sort(*cues);
  }
}

Unpaired all_of(const Chart& chart) {
  Unpaired cues(chart.cues.size());
  std::iota(cues.begin(), cues.end(), chart.cues.data());
  return cues;
}

}  // namespace

std::uint32_t carry_cue_keys(const Chart& before, Chart& after, std::uint32_t next_key) {
  after.cue_keys.assign(after.cues.size(), 0);
  const auto pair = [&](const Cue& old_cue, const Cue& new_cue) {
    const auto index = static_cast<std::uint32_t>(&old_cue - before.cues.data());
    after.cue_keys[&new_cue - after.cues.data()] = before.cue_keys.empty() ? index : before.cue_keys[index];
  };
  Unpaired old_cues = all_of(before);
  Unpaired new_cues = all_of(after);
  pair_alike(
      old_cues, new_cues, [](const Cue* cue) { return std::tie(cue->time, cue->id, cue->arguments); }, pair);
  pair_alike(old_cues, new_cues, [](const Cue* cue) { return std::tie(cue->id, cue->arguments); }, pair);
  pair_alike(old_cues, new_cues, [](const Cue* cue) { return std::tie(cue->id); }, pair);

  if (new_cues.size() > Chart::max_cue_keys - next_key)
    throw Error("too many cues have been added since the song was loaded: load it again");
  for (const Cue* cue : new_cues) after.cue_keys[cue - after.cues.data()] = next_key++;
  return next_key;
}

}  // namespace tactus
