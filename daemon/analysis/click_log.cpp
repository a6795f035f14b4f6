#include "daemon/analysis/click_log.hpp"

#include <numeric>

namespace tactus::analysis {

using namespace detect;

void ClickLog::add(Frame frame, const Bands& bands, const Evidence& evidence) {
  const std::int64_t beat_before = clicks_.empty() ? 0 : tracker_.latest_beat();
  const std::size_t added = tracker_.next(frame, bands, evidence);
  if (added == 0) return;
  const std::span<const Hit> latest = tracker_.clicks();
  const std::size_t first = latest.size() - added;
  // At a change of tempo, the old train may have taken clicks of the new one.
  while (!clicks_.empty() && clicks_.back().time >= latest[first].time) clicks_.pop_back();

  const auto accents = accents_of(latest);
  if (first > 0 && tracker_.latest_beat() > beat_before + 1) {
    clicks_.push_back({std::midpoint(clicks_.back().time, latest.back().time)});
  }
  for (std::size_t i = first; i < latest.size(); ++i) clicks_.push_back({latest[i].time, i == 0, accents[i]});
}

std::vector<HeardBeat> ClickLog::merged_with(std::span<const HeardBeat> beats) const {
  std::vector<HeardBeat> merged;
  auto beat = beats.begin();
  for (std::size_t i = 0; i < clicks_.size(); ++i) {
    const HeardClick& click = clicks_[i];
    const double period =
        click.opens_train ? clicks_[i + 1].time - click.time : click.time - clicks_[i - 1].time;
    for (; beat != beats.end() && beat->time < click.time + 0.6 * period; ++beat) {
      if (click.opens_train && beat->time < click.time - 0.6 * period) merged.push_back(*beat);
    }
    merged.push_back({click.time, 1, true});
  }
  merged.insert(merged.end(), beat, beats.end());
  return merged;
}

}  // namespace tactus::analysis
