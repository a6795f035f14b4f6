#include "lib/chart/sections.hpp"

#include <algorithm>

#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

/// The music signal for a section. Its second argument may name it.
constexpr std::string_view signal_id = "music/section";
/// A command on a section's last line means that section.
constexpr Duration on_the_line = std::chrono::milliseconds{1};

}  // namespace

bool names_a_part(std::string_view id) {
  const auto word =
      id.substr(0, static_cast<std::size_t>(std::ranges::find_if_not(id, is_letter) - id.begin()));
  return is_one_of(word,
                   {"intro", "verse", "pre", "prechorus", "chorus", "refrain", "bridge", "solo", "interlude",
                    "breakdown", "vamp", "tag", "coda", "outro", "ending", "part", "section"});
}

std::vector<Section> sections_of(const Chart& chart, Position end) {
  std::vector<Section> sections;
  std::vector<std::size_t> open;
  int unnamed = 0;
  for (const Cue& cue : chart.cues) {
    const bool is_signal = cue.id == signal_id;
    const bool is_part = is_signal || names_a_part(cue.id);
    if (!cue.end && !is_part) continue;
    if (sections.size() == Section::most) break;
    if (is_part && !open.empty() && sections[open.front()].range.begin < cue.time) {
      for (const std::size_t index : open) sections[index].range.end = cue.time;
      open.clear();
    }
    if (!cue.end) open.push_back(sections.size());
    sections.push_back({cue.id, {cue.time, cue.end.value_or(end)}, is_part});
    if (!is_signal) continue;
    const auto* name = cue.arguments.size() > 1 ? std::get_if<std::string>(&cue.arguments[1]) : nullptr;
    sections.back().name = name ? *name : "Section " + std::to_string(++unnamed);
  }
  return sections;
}

const Section* find_section(std::span<const Section> sections, std::string_view name, Position position) {
  name = trimmed(name);
  const Section* first = nullptr;
  for (const Section& section : sections) {
    if (!same_word(section.name, name)) continue;
    if (section.range.end >= position - on_the_line) return &section;
    if (!first) first = &section;
  }
  const std::size_t space = name.rfind(' ');
  if (first || space == std::string_view::npos) return first;
  double count = parse_number(name.substr(space)).value_or(0);
  for (const Section& section : sections) {
    if (!same_word(section.name, name.substr(0, space))) continue;
    if (count == 1) return &section;
    --count;
  }
  return nullptr;
}

const Section* section_at(std::span<const Section> sections, Position position) {
  const Section* found = nullptr;
  for (const Section& section : sections) {
    if (section.range.begin > position) break;
    if (position < section.range.end && (!found || section.is_part || !found->is_part)) found = &section;
  }
  return found;
}

}  // namespace tactus
