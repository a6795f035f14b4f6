#include "lib/client/held_timelines.hpp"

#include <algorithm>

#include "lib/client/view.hpp"
#include "lib/wire/tempo_codec.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// All that a daemon can send after an outage, and a game that does not poll while it loads.
constexpr Duration kept_past = longest_catch_up + 30s;

}  // namespace

void HeldTimelines::add(std::vector<Timeline>& history, wire::SentTimeline sent, std::uint32_t prior,
                        DaemonTime now) {
  if (prior <= revision_) revision_ = std::max(revision_, sent.timeline.revision);
  const Details details{sent.references, prior, wire::hash_of(*sent.timeline.tempo) == sent.references.tempo};
  const auto place = std::ranges::lower_bound(history, sent.timeline.epoch, {}, &Timeline::epoch);
  const auto index = place - history.begin();
  if (place == history.end() || place->epoch != sent.timeline.epoch) {
    history.insert(place, std::move(sent.timeline));
    details_.insert(details_.begin() + index, details);
  } else if (sent.timeline.revision >= place->revision) {
    if (sent.references.chart == details_[index].references.chart) sent.timeline.chart = place->chart;
    *place = std::move(sent.timeline);
    details_[index] = details;
  }
  // This one may have been all that was missing before others that came early.
  for (std::size_t i = 0; i < history.size(); ++i) {
    if (details_[i].prior <= revision_) revision_ = std::max(revision_, history[i].revision);
  }
  while (history.size() > View::max_timelines || (history.size() > 1 && history[1].since < now - kept_past)) {
    history.erase(history.begin());
    details_.erase(details_.begin());
  }
}

void HeldTimelines::attach(std::vector<Timeline>& history, Documents& documents) const {
  std::pair<std::uint64_t, Documents::Kind> wanted;
  do {
    wanted = {};
    for (std::size_t i = 0; i < history.size(); ++i) {
      Timeline& timeline = history[i];
      const wire::References& references = details_[i].references;
      const auto* chart = documents.find(references.chart);
      const auto* divisions = documents.find(references.divisions);
      if (chart && chart->chart) {
        if (!timeline.chart) timeline.chart = chart->chart;
        if (chart->tempo_hash == references.tempo) timeline.tempo = {timeline.chart, &timeline.chart->tempo};
      }
      timeline.divisions =
          divisions && divisions->divisions ? divisions->divisions : documents.own_divisions();

      const bool newest = i + 1 == history.size();
      const bool ours = newest || (timeline.epoch >= oldest_served && history[i + 1].since > joined);
      timeline.awaits_chart = ours && references.chart != 0 && !timeline.chart && !chart;
      timeline.awaits_earlier = timeline.epoch > oldest_served && timeline.revision > revision_ &&
                                (i == 0 || history[i - 1].epoch + 1 != timeline.epoch);
      // The newest is what a game draws, so that comes first. Then the oldest, at which the cues are waiting.
      if (timeline.awaits_chart && (newest || wanted.first == 0))
        wanted = {references.chart, Documents::Kind::chart};
      if (newest && !divisions && references.divisions != 0)
        wanted = {references.divisions, Documents::Kind::divisions};
    }
  } while (documents.want(wanted.first, wanted.second));
}

bool HeldTimelines::has_excerpt(std::span<const Timeline> history) const {
  if (history.empty() || details_.back().whole_map) return false;
  const Timeline& newest = history.back();
  return !newest.chart || newest.tempo.get() != &newest.chart->tempo;
}

}  // namespace tactus
