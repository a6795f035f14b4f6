// From a tempo plan to segments, and back.
#include <tactus/error.hpp>
#include <tactus/tempo_map.hpp>

#include "lib/time/grid.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

using Kind = TempoSegment::Kind;

/// One entry of a plan, as the sweep along the quarters meets it.
struct Change {
  Quarters at;
  std::optional<Bpm> bpm;
  Duration stop{};
  Duration delay{};
  int warps = 0;  ///< +1 where one opens, -1 where one closes.
};

std::vector<Change> sorted_changes(const TempoPlan& plan) {
  if (plan.tempos.empty()) throw Error("a tempo map needs a BPM");
  std::vector<Change> changes{Change{}};
  for (const auto& tempo : plan.tempos) {
    grid::check(tempo.bpm);
    changes.push_back({.at = tempo.at, .bpm = tempo.bpm});
  }
  for (const auto& stop : plan.stops) {
    if (stop.length < Duration{} || stop.length > std::chrono::hours{24}) {
      throw Error("a stop must last from 0 to 86400 s, not " + number_text(to_seconds(stop.length)));
    }
    changes.push_back({.at = stop.at});
    (stop.delay ? changes.back().delay : changes.back().stop) = stop.length;
  }
  for (const auto& warp : plan.warps) {
    if (!(warp.to >= warp.from)) throw Error("a warp must lead forwards");
    changes.push_back({.at = warp.from, .warps = 1});
    changes.push_back({.at = warp.to, .warps = -1});
  }
  for (const Change& change : changes) grid::check(change.at);
  std::ranges::stable_sort(changes, {}, &Change::at);
  return changes;
}

Duration bounded_sum(Duration a, Duration b) {
  return std::clamp(a + b, -longest_duration, longest_duration);
}

Bpm first_tempo(const std::vector<Change>& changes) {
  auto change = std::ranges::find_if(changes, [](const Change& each) { return each.bpm.has_value(); });
  const double place = change->at.value;
  Bpm bpm;
  for (; change != changes.end() && change->at.value <= place + grid::same_place; ++change) {
    bpm = change->bpm.value_or(bpm);
  }
  return bpm;
}

/// Segments whose starts count from the first change.
std::vector<TempoSegment> sweep(const std::vector<Change>& changes) {
  std::vector<TempoSegment> segments;
  Bpm bpm = first_tempo(changes);
  // Stops are whole nanoseconds and runs are summed unrounded, so rounding never accumulates.
  Duration stopped{};
  long double running_seconds = 0;
  int warps = 0;
  for (auto change = changes.begin(); change != changes.end();) {
    const Quarters at = change->at;
    if (!segments.empty() && warps == 0) {
      running_seconds += static_cast<long double>(at.value - segments.back().quarter.value) * 60 / bpm.value;
    }
    Duration stop{};
    Duration delay{};
    for (; change != changes.end() && change->at.value <= at.value + grid::same_place; ++change) {
      bpm = change->bpm.value_or(bpm);
      stop = bounded_sum(stop, change->stop);
      delay = bounded_sum(delay, change->delay);
      warps += change->warps;
    }
    const auto add = [&](Kind kind, Duration length) {
      segments.push_back({at_seconds(static_cast<double>(running_seconds)) + stopped, at, bpm, kind});
      stopped = bounded_sum(stopped, length);
    };
    if (delay > Duration{}) add(Kind::delay, delay);
    if (stop > Duration{}) add(Kind::stop, stop);
    add(warps > 0 ? Kind::warp : Kind::run, {});
  }
  return segments;
}

std::vector<TempoSegment> tempo_segments_of(const TempoPlan& plan) {
  std::vector<TempoSegment> segments = sweep(sorted_changes(plan));
  // `first_beat` is where quarter 0 is reached, ahead of any delay there.
  const Duration shift =
      plan.first_beat -
      std::ranges::lower_bound(segments, Quarters{-grid::same_place}, {}, &TempoSegment::quarter)->start;
  for (TempoSegment& segment : segments) segment.start += shift;
  return segments;
}

std::vector<MeterSegment> meter_segments_of(const TempoPlan& plan) {
  std::vector<TempoPlan::MeterChange> changes = plan.meters;
  std::ranges::stable_sort(changes, {}, &TempoPlan::MeterChange::bar);
  std::vector<MeterSegment> segments;
  for (const auto& change : changes) {
    if (std::abs(static_cast<double>(change.bar)) > 1e9) {
      throw Error("a tempo map cannot reach bar " + std::to_string(change.bar));
    }
    grid::check(change.meter);
    MeterSegment next{
        change.bar, 0, {}, change.meter, change.length.value_or(grid::bar_length(change.meter))};
    grid::check_bar_length(next.bar_length);
    if (!segments.empty()) {
      const MeterSegment& last = segments.back();
      next.beat = last.beat + (next.bar - last.bar) * grid::beats_in_bar(last);
      next.quarter.value =
          last.quarter.value + static_cast<double>(next.bar - last.bar) * last.bar_length.value;
      if (last.bar == next.bar) segments.pop_back();
    }
    segments.push_back(next);
  }
  if (segments.empty()) return {MeterSegment{}};

  // Count beats and quarters from bar 0.
  const auto after = std::ranges::upper_bound(segments, 0, {}, &MeterSegment::bar);
  const MeterSegment zero = after == segments.begin() ? *after : after[-1];
  for (MeterSegment& segment : segments) {
    segment.beat -= zero.beat - zero.bar * grid::beats_in_bar(zero);
    segment.quarter.value -= zero.quarter.value - static_cast<double>(zero.bar) * zero.bar_length.value;
  }
  return segments;
}

}  // namespace

TempoMap::TempoMap(const TempoPlan& plan)
    : TempoMap(map_of(tempo_segments_of(plan), meter_segments_of(plan))) {}

TempoPlan TempoMap::plan() const {
  const auto& [tempos, meters] = *segments_;
  TempoPlan plan{.first_beat = position_at(Quarters{})};
  for (std::size_t i = 0; i < tempos.size(); ++i) {
    const TempoSegment& segment = tempos[i];
    const TempoSegment& next = tempos[std::min(i + 1, tempos.size() - 1)];
    if (segment.kind == Kind::delay && segment.quarter == Quarters{}) plan.first_beat = segment.start;
    if (plan.tempos.empty() || plan.tempos.back().bpm != segment.bpm) {
      plan.tempos.push_back({segment.quarter, segment.bpm});
    }
    if (segment.kind == Kind::warp) {
      plan.warps.push_back({segment.quarter, next.quarter});
    } else if (segment.kind != Kind::run) {
      plan.stops.push_back({segment.quarter, next.start - segment.start, segment.kind == Kind::delay});
    }
  }
  for (const MeterSegment& segment : meters) {
    plan.meters.push_back({segment.bar, segment.meter, {}});
    if (segment.bar_length != grid::bar_length(segment.meter)) plan.meters.back().length = segment.bar_length;
  }
  return plan;
}

}  // namespace tactus
