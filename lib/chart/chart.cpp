#include <tactus/chart.hpp>
#include <tactus/error.hpp>

#include <algorithm>
#include <tuple>

#include "lib/chart/cue_size.hpp"
#include "lib/time/text.hpp"

namespace tactus {

void check_cue_size(std::string_view id, std::span<const Argument> arguments) {
  // What OSC needs at most for a value, its type tag and its padding.
  constexpr std::size_t number_bytes = 13;
  constexpr std::size_t text_overhead = 5;
  std::size_t bytes = id.size();
  for (const Argument& argument : arguments) {
    const auto* text = std::get_if<std::string>(&argument);
    bytes += text ? text->size() + text_overhead : number_bytes;
  }
  if (bytes > Chart::max_cue_bytes) {
    throw Error("cue " + in_quotes(id) + " and its arguments take more than " +
                std::to_string(Chart::max_cue_bytes) + " bytes");
  }
}

namespace {

void check_range(const std::optional<double>& value, const std::string& name, double low, double high) {
  if (value && !(*value >= low && *value <= high)) {
    throw Error(name + " must be from " + number_text(low) + " to " + number_text(high));
  }
}

void normalize_keysounds(Chart& chart) {
  if (chart.keysounds.size() > Chart::max_keysounds) {
    throw Error("a chart may hold at most " + std::to_string(Chart::max_keysounds) + " keysounds");
  }
  for (const Keysound& keysound : chart.keysounds) {
    if (keysound.sample >= chart.samples.size()) throw Error("a keysound names a sample that is not listed");
  }
  std::ranges::stable_sort(chart.keysounds, {}, &Keysound::time);
}

}  // namespace

void normalize(Chart& chart) {
  check_range(chart.overall_difficulty, "the overall difficulty", 0, 10);
  check_range(chart.window_scale, "the window scale", 0.01, 10);
  normalize_keysounds(chart);
  if (chart.notes.size() > Chart::max_notes) {
    throw Error("a chart may hold at most " + std::to_string(Chart::max_notes) + " notes");
  }
  if (chart.cues.size() > Chart::max_cues) {
    throw Error("a chart may hold at most " + std::to_string(Chart::max_cues) + " cues");
  }
  for (Note& note : chart.notes) {
    const auto name = [&] { return "the note at " + number_text(to_seconds(note.time)) + " s"; };
    if (note.lane < 0 || note.lane >= Chart::max_lanes) {
      throw Error(name() + " is in lane " + std::to_string(note.lane) + "; lanes go from 0 to " +
                  std::to_string(Chart::max_lanes - 1));
    }
    if (note.end && *note.end < note.time) throw Error(name() + " ends before it starts");
    if (note.kind == NoteKind::mine) {
      note.end.reset();
    } else if (!note.end || note.kind == NoteKind::tap) {
      note.kind = note.end ? NoteKind::hold : NoteKind::tap;
    }
    chart.lanes = std::max(chart.lanes, note.lane + 1);
  }
  if (chart.lanes < 0 || chart.lanes > Chart::max_lanes) {
    throw Error("a chart may have at most " + std::to_string(Chart::max_lanes) + " lanes");
  }
  for (const Cue& cue : chart.cues) check_cue_size(cue.id, cue.arguments);
  for (const std::string& medium : chart.media) check_cue_size(medium, {});

  const auto order = [](const Note& note) {
    return std::tuple{note.time, note.lane, note.kind == NoteKind::mine};
  };
  if (!std::ranges::is_sorted(chart.notes, {}, order)) std::ranges::stable_sort(chart.notes, {}, order);
  // Keys say nothing of cues that someone has since changed.
  if (chart.cue_keys.size() != chart.cues.size() || !std::ranges::is_sorted(chart.cues, {}, &Cue::time) ||
      std::ranges::any_of(chart.cue_keys, [](std::uint32_t key) { return key >= Chart::max_cue_keys; })) {
    chart.cue_keys.clear();
  }
  std::ranges::stable_sort(chart.cues, {}, &Cue::time);
}

std::optional<Position> first_event(const Chart& chart) {
  std::optional<Position> first;
  if (!chart.notes.empty()) first = chart.notes.front().time;
  if (!chart.cues.empty()) first = std::min(first.value_or(Position::max()), chart.cues.front().time);
  return first;
}

std::optional<Position> last_event(const Chart& chart) {
  std::optional<Position> last;
  if (!chart.cues.empty()) last = chart.cues.back().time;
  for (const Note& note : chart.notes) {
    last = std::max(last.value_or(Position::min()), note.end.value_or(note.time));
  }
  return last;
}

}  // namespace tactus
