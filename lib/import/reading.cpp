#include "lib/import/reading.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lib/chart/cue_size.hpp"
#include "lib/files/files.hpp"
#include "lib/time/grid.hpp"

namespace tactus::importing {

std::string read_file(const std::filesystem::path& path) { return read_file(platform::HeldFile(path)); }

std::string read_file(const platform::HeldFile& file) {
  std::string bytes = tactus::read_file(file, max_file_bytes >> 20);
  if (bytes.empty()) throw Error("the file is empty");
  return bytes;
}

std::string read_up_to(std::streambuf& file, std::size_t bytes) {
  std::string result(bytes, '\0');
  result.resize(file.sgetn(result.data(), std::ssize(result)));
  return result;
}

std::string_view stripped(std::string_view text) {
  const auto is_plain = [](char letter) { return letter > ' ' && letter < '\x7f'; };
  while (!text.empty() && !(is_plain(text.front()) && is_plain(text.back()))) {
    const std::size_t before = text.size();
    text = trimmed(text);
    for (const std::string_view space : {"\u00a0", "\u3000", "\u200b", "\u202f", "\ufeff"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
    if (text.size() == before) break;
  }
  return text;
}

std::optional<double> parse_decimal(std::string_view text) {
  if (const auto value = parse_number(text)) return value;
  text = stripped(text);
  std::string plain = take_prefix(text, "\u2212") ? "-" : "";
  plain += text;
  std::ranges::replace(plain, ',', '.');
  return parse_number(plain);
}

double decimal(std::string_view text, std::string_view what) {
  if (const auto value = parse_decimal(text)) return *value;
  if (stripped(text).empty()) throw Error(fmt::format("{} is missing", what));
  throw Error(fmt::format("{} must be a number, not {}", what, in_quotes(stripped(text))));
}

std::int64_t whole(double value, std::string_view what, std::int64_t low, std::int64_t high) {
  if (value != std::floor(value) || value < static_cast<double>(low) || value > static_cast<double>(high)) {
    throw Error(fmt::format("{} must be a whole number from {} to {}, not {}", what, low, high, value));
  }
  return static_cast<std::int64_t>(value);
}

std::int64_t whole(std::string_view text, std::string_view what, std::int64_t low, std::int64_t high) {
  return whole(decimal(text, what), what, low, high);
}

Position checked_position(double seconds) {
  if (!(std::abs(seconds) <= max_seconds)) {
    throw Error(fmt::format("a time of {} s is past the limit of {} s", seconds, max_seconds));
  }
  return at_seconds(seconds);
}

Bpm chart_bpm(double value) {
  grid::check(Bpm{value});
  return {value};
}

std::optional<Position> preview_at(double seconds) {
  return seconds >= 0 && seconds < max_seconds / 2 ? std::optional{at_seconds(seconds)} : std::nullopt;
}

void check_room(std::size_t count, std::size_t limit, std::string_view things) {
  if (count >= limit) throw Error(fmt::format("more than the limit of {} {}", limit, things));
}

void warn(Chart& chart, std::string text) {
  constexpr std::size_t most = 24;
  if (chart.warnings.size() < most) {
    chart.warnings.push_back(std::move(text));
  } else if (chart.warnings.size() == most) {
    chart.warnings.emplace_back("there are more warnings than these");
  }
}

void add_note(Chart& chart, const Note& note) {
  check_room(chart.notes.size(), Chart::max_notes, "notes");
  checked_position(to_seconds(note.time));
  if (note.end && checked_position(to_seconds(*note.end)) < note.time) {
    throw Error("the note ends before it starts");
  }
  chart.notes.push_back(note);
}

void add_cue(Chart& chart, Cue cue) {
  check_room(chart.cues.size(), Chart::max_cues, "cues");
  checked_position(to_seconds(cue.time));
  if (cue.end && checked_position(to_seconds(*cue.end)) < cue.time)
    throw Error("the cue ends before it starts");
  check_cue_size(cue.id, cue.arguments);
  chart.cues.push_back(std::move(cue));
}

void set_tempo(Chart& chart, const TempoPlan& plan) {
  // The second pass drops the changes that change nothing, as writing the chart would.
  const TempoPlan plain = TempoMap(plan).plan();
  checked_position(to_seconds(plain.first_beat));
  chart.tempo = TempoMap(plain);
  chart.has_tempo = true;
}

std::string media_name(std::string_view text) {
  text = stripped(text);
  while (text.size() >= 2 && text.front() == '"' && text.back() == '"')
    text = stripped(text.substr(1, text.size() - 2));
  std::string name(text);
  std::ranges::replace(name, '\\', '/');
  return name;
}

}  // namespace tactus::importing
