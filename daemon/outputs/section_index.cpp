#include "daemon/outputs/section_index.hpp"

#include "daemon/detection/music_signal.hpp"
#include "lib/time/segments.hpp"

namespace tactus {
namespace {

/// A chart's times are rounded, so a section may start this much after its own bar line.
constexpr Duration rounding = std::chrono::milliseconds{20};

}  // namespace

const SectionIndex::Marks& SectionIndex::marks_of(const Timeline& timeline) {
  // Without `lock`, which could leave this thread to free a chart.
  const auto found = std::ranges::find_if(known_, [&](const Marks& marks) {
    return !marks.chart.owner_before(timeline.chart) && !timeline.chart.owner_before(marks.chart);
  });
  if (found != known_.end()) return *found;
  std::erase_if(known_, [](const Marks& marks) { return marks.chart.expired(); });
  Marks& marks = known_.emplace_back(Marks{timeline.chart});
  for (const Cue& cue : timeline.chart ? std::span(timeline.chart->cues) : std::span<const Cue>{}) {
    const auto signal = signal_of(cue.id);
    if (cue.end && !signal) {
      if (marks.ranges.size() % block == 0) marks.last_ends.push_back(*cue.end);
      marks.last_ends.back() = std::max(marks.last_ends.back(), *cue.end);
      marks.ranges.push_back(static_cast<std::uint32_t>(&cue - timeline.chart->cues.data()));
    }
    if (signal == MusicSignal::energy) marks.energies.push_back({cue.time, energy_in(cue.arguments)});
    if (signal == MusicSignal::section)
      marks.sections.push_back({cue.time, std::clamp(signal_number(cue.arguments), 1.0, 1024.0)});
  }
  return marks;
}

SectionIndex::Ranges SectionIndex::ranges_at(const Timeline& timeline, Position position) {
  Ranges found;
  const Marks& marks = marks_of(timeline);
  for (std::size_t i = 0; i < marks.ranges.size(); ++i) {
    if (marks.last_ends[i / block] <= position) {
      i += block - 1;
      continue;
    }
    const Cue& cue = timeline.chart->cues[marks.ranges[i]];
    if (*cue.end <= position) continue;
    found.until = std::min(found.until, cue.time > position ? cue.time : *cue.end);
    if (cue.time > position || found.cues.size() == Ranges::most) break;
    found.cues.push_back(marks.ranges[i]);
  }
  return found;
}

std::optional<double> SectionIndex::energy_at(const Timeline& timeline, Position position) {
  const std::vector<Mark>& energies = marks_of(timeline).energies;
  if (energies.empty() || position < energies.front().time) return std::nullopt;
  return holding(energies, position, &Mark::time)->value;
}

std::int64_t SectionIndex::phrase_bar(const Timeline& timeline, std::int64_t beat) {
  const std::vector<Mark>& sections = marks_of(timeline).sections;
  if (sections.empty()) return 0;
  const TempoMap& map = *timeline.tempo;
  const Mark& section =
      *holding(sections, map.position_at(Beats{static_cast<double>(beat)}) + rounding, &Mark::time);
  return map.place_of(std::llround(map.beats_at(section.time).value)).bar - std::llround(section.value) + 1;
}

}  // namespace tactus
