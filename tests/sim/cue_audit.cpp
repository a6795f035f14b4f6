#include "tests/sim/cue_audit.hpp"

#include <fmt/core.h>

#include <utility>

namespace tactus::sim {
namespace {

std::optional<Position> time_of(const Chart& chart, const std::string& id) {
  const auto found = std::ranges::find(chart.cues, id, &Cue::id);
  return found == chart.cues.end() ? std::nullopt : std::optional{found->time};
}

}  // namespace

GivenCue GivenCue::of(std::string id, History history, std::uint32_t epoch, LoopPlace place) {
  const Timeline& timeline = *find_epoch(history, epoch);
  const Timeline* next = find_epoch(history, epoch + 1);
  return {std::move(id),          epoch,
          timeline.leg,           timeline.first_pass + place.pass,
          timeline.run_to(place), next ? std::optional{next->previous_run} : std::nullopt};
}

void CueAudit::watch(History history) {
  timelines_.resize(history.back().epoch);
  for (const Timeline& timeline : history) {
    if (timelines_[timeline.epoch - 1].revision != timeline.revision)
      timelines_[timeline.epoch - 1] = timeline;
  }
}

std::vector<std::string> CueAudit::close() {
  std::vector<std::string> faults;
  distances_ = {Duration{}};
  for (std::size_t i = 1; i < timelines_.size(); ++i) {
    const Timeline& before = timelines_[i - 1];
    const Timeline& after = timelines_[i];
    list_passes(before, after.previous_run);
    distances_.push_back(distances_.back() + after.previous_run);

    LoopPlace left = before.place_after(after.previous_run);
    if (left.pass > 0 && after.start == before.loop->end) left = {left.pass - 1, after.start};
    if (before.end && !before.loop) left.position = std::min(left.position, *before.end);
    // A count-in goes back, and its music goes on from where that of the epoch before was.
    const bool goes_on = (after.start == left.position && !(after.jump && after.entry)) ||
                         after.entry == (before.counts_in(left) ? *before.entry : left.position);
    // A start afresh can fall on the place where the music is, but only at a round number. Without a chart,
    // no cue depends on it.
    const bool unclear = !after.chart || (goes_on && after.jump &&
                                          after.entry.value_or(after.start).time_since_epoch() % 1s == 0s);
    if ((!unclear && goes_on != (after.leg == before.leg)) ||
        after.first_pass != (after.leg == before.leg ? before.first_pass + left.pass : 0) ||
        after.since < before.since - 1ms) {
      faults.push_back(fmt::format("epoch {} does not follow on from the one before", after.epoch));
    }
  }
  return faults;
}

void CueAudit::list_passes(const Timeline& timeline, Duration run) {
  const bool ends_at_once = timeline.start == timeline.end;
  if (!timeline.chart || timeline.state != State::playing || (run == Duration{} && !ends_at_once)) return;
  if (timeline.counts_in(timeline.place_after(run))) return;
  for (std::int64_t pass = 0; pass <= timeline.place_after(run).pass; ++pass) {
    const Position from = pass == 0 ? timeline.entry.value_or(timeline.start) : timeline.loop->begin;
    if (pass > 0 && timeline.run_to({pass, from}) == run) break;
    const Position to = timeline.loop ? timeline.loop->end : *timeline.end + 1ns;
    if (const std::pair now{timeline.leg, timeline.first_pass + pass}; std::exchange(pass_, now) != now) {
      pass_began_ = from;
      pass_chart_ = timeline.chart;
    }
    const auto old_chart = std::exchange(pass_chart_, timeline.chart);
    for (const Cue& cue : timeline.chart->cues) {
      const Duration at = timeline.run_to({pass, std::max(cue.time, from)});
      bool passes =
          cue.time >= from && cue.time < to && (at < run || (at == run && cue.time == timeline.end));
      // A cue that was still to come, and that a save has put behind the music, comes at once.
      if (old_chart != timeline.chart && cue.time >= pass_began_ && cue.time < from) {
        const auto was = time_of(*old_chart, cue.id);
        passes = was && *was >= from && *was < to;
      }
      if (passes) passed_.try_emplace({pass_.first, pass_.second, cue.id}, distances_.back() + at);
    }
  }
}

std::string CueAudit::describe() const {
  std::string text;
  for (const Timeline& timeline : timelines_) {
    const Loop loop = timeline.loop.value_or(Loop{});
    text += fmt::format(
        "\n{} at {:.3f}: {}{} {:.3f} to {:.3f} x{:.2f}, after {:.3f}, leg {}+{}, loop {:.3f}-{:.3f}",
        timeline.epoch, to_seconds(timeline.since - timelines_.front().since), to_string(timeline.state),
        timeline.jump ? ", jump," : "", to_seconds(timeline.start),
        to_seconds(timeline.entry.value_or(timeline.start)), timeline.speed,
        to_seconds(timeline.previous_run), timeline.leg, timeline.first_pass, to_seconds(loop.begin),
        to_seconds(loop.end));
  }
  return text;
}

Duration CueAudit::distance_at(DaemonTime time) const {
  const Timeline& timeline = timeline_at(timelines_, time);
  return distances_[timeline.epoch - 1] + std::max(timeline.run_at(time), Duration{});
}

bool CueAudit::was_moved(const GivenCue& cue) const {
  const Timeline& timeline = timelines_[cue.epoch - 1];
  const auto time = time_of(*timeline.chart, cue.id);
  const Position from = timeline.entry.value_or(timeline.start);
  return cue.run == from - timeline.start && time < from &&
         std::ranges::any_of(
             timelines_,
             [&](const Timeline& other) {
               return other.leg == cue.leg && other.epoch < cue.epoch && time_of(*other.chart, cue.id) > time;
             });
}

std::string CueAudit::places_of(const std::string& id, std::uint32_t leg) const {
  std::string text;
  std::optional<Position> last;
  for (const Timeline& timeline : timelines_) {
    const auto time = timeline.leg == leg ? time_of(*timeline.chart, id) : std::nullopt;
    if (time && std::exchange(last, time) != time)
      text += fmt::format(" at {:.3f} from epoch {}", to_seconds(*time), timeline.epoch);
  }
  return text;
}

std::vector<std::string> CueAudit::faults_in(const std::vector<GivenCue>& given,
                                             const WasMuted& was_muted) const {
  std::vector<std::string> faults;
  std::set<Visit> seen;
  for (const GivenCue& cue : given) {
    const Visit visit{cue.leg, cue.pass, cue.id};
    const Duration ran = timelines_.at(cue.epoch).previous_run;
    const bool could_not_know = cue.epoch_ends_at != ran && (cue.run >= ran || ran == Duration{});
    const char* fault = !seen.insert(visit).second                                       ? "came twice"
                        : !passed_.contains(visit) && !could_not_know && !was_moved(cue) ? "was never passed"
                                                                                         : nullptr;
    if (fault)
      faults.push_back(fmt::format("{} {}, in epoch {}, pass {} of leg {};{}", cue.id, fault, cue.epoch,
                                   cue.pass, cue.leg, places_of(cue.id, cue.leg)));
  }
  for (const auto& [visit, distance] : passed_) {
    if (seen.contains(visit) || (was_muted && was_muted(distance))) continue;
    const auto& [leg, pass, id] = visit;
    faults.push_back(
        fmt::format("{} never came, in pass {} of leg {};{}", id, pass, leg, places_of(id, leg)));
  }
  return faults;
}

}  // namespace tactus::sim
