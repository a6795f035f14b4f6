#include "lib/transport/song.hpp"

#include <algorithm>

#include "lib/text/text.hpp"
#include "lib/text/words.hpp"
#include "lib/time/grid.hpp"
#include "lib/verbs/arguments.hpp"

namespace tactus {
namespace {

constexpr std::chrono::milliseconds time_for_late_hit{500};

Position bar_after(Position last, const TempoMap& map) {
  const Beats beats = map.beats_at(last);
  const Beats bar_later{beats.value + map.place_of(grid::floor_count(beats.value + 1e-6)).beats_in_bar};
  // `last` is rounded to the nanosecond; an end that is meant for a beat must not fall just after it.
  const Beats whole{std::round(bar_later.value)};
  return std::max(map.position_at(std::abs(whole.value - bar_later.value) < 1e-6 ? whole : bar_later), last);
}

}  // namespace

Song Song::metronome(Bpm bpm, Meter meter) {
  return {.tempo = std::make_shared<const TempoMap>(checked_bpm(bpm.value), meter)};
}

Song Song::of(std::shared_ptr<const Chart> chart, std::shared_ptr<const Sound> sound) {
  const TempoMap& map = chart->tempo;
  Song song{.tempo = {chart, &map}, .sound = std::move(sound)};
  song.origin = std::min({Position{}, map.position_at(Beats{}), first_event(*chart).value_or(Position{})});
  const Position last = std::max(last_event(*chart).value_or(Position{}), Position{});
  song.loop_end = chart->length ? Position{*chart->length} : bar_after(last, map);
  song.end = std::max(song.loop_end, last);
  for (const Note& note : chart->notes) {
    if (const Position over = note.end.value_or(note.time); over >= song.loop_end)
      song.end = std::max(*song.end, over + time_for_late_hit);
  }
  if (!chart->length && !last_event(*chart)) song.end.reset();
  song.sections = std::make_shared<const std::vector<Section>>(sections_of(*chart, song.loop_end));
  song.chart = std::move(chart);
  return song;
}

const Section& Song::section(std::string_view name, Position position) const {
  constexpr std::size_t most_named = 12;
  const std::span<const Section> all = sections ? std::span(*sections) : std::span<const Section>{};
  if (const Section* found = find_section(all, name, position)) return *found;
  std::string names;
  for (const Section& section : all.first(std::min(all.size(), most_named)))
    names += (names.empty() ? "; there are: " : ", ") + in_quotes(section.name);
  throw Error("there is no section " + in_quotes(name) + names +
              (all.size() > most_named ? " and more" : ""));
}

Position Song::start_of(std::string_view name, Position position) const {
  if (chart && !find_section(*sections, name, position)) {
    const auto cue =
        std::ranges::find_if(chart->cues, [&](const Cue& one) { return same_word(one.id, name); });
    if (cue != chart->cues.end()) return cue->time;
  }
  return section(name, position).range.begin;
}

void Song::check(const Entrance& entrance) const {
  if (entrance.start && end && *entrance.start > *end) {
    throw Error("the song cannot start at " + number_text(to_seconds(*entrance.start)) + " s: it ends at " +
                number_text(to_seconds(*end)) + " s");
  }
}

}  // namespace tactus
