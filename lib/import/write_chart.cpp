// The native chart, with one note or cue to a line so that it can be edited and compared.
#include <fmt/core.h>
#include <tactus/import.hpp>

#include "lib/import/json.hpp"

namespace tactus {
namespace {

using importing::json_string;

/// Adding zero turns -0 into 0, which reads back the same.
std::string number(double value) { return fmt::format("{}", value + 0.0); }
std::string number(Position position) { return number(to_seconds(position)); }

/// A member that is a list of `write(item)`, less the empty ones.
template <class Items, class Write>
std::string list(std::string_view indent, std::string_view key, const Items& items, Write write) {
  std::string text = fmt::format(",\n{}\"{}\": [", indent, key);
  bool any = false;
  for (const auto& item : items) {
    const std::string line = write(item);
    if (line.empty()) continue;
    text.append(any ? ",\n" : "\n").append(indent).append("  ").append(line);
    any = true;
  }
  if (any) text.append("\n").append(indent);
  return text += ']';
}

std::string tempo_text(const TempoPlan& plan) {
  constexpr std::string_view indent = "    ";
  std::string text = ",\n  \"tempo\": {\n    \"first_beat\": " + number(plan.first_beat);
  text += list(indent, "bpms", plan.tempos, [](const TempoPlan::Tempo& tempo) {
    return fmt::format(R"({{"quarter": {}, "bpm": {}}})", number(tempo.at.value), tempo.bpm.value);
  });
  for (const bool delay : {false, true}) {
    text += list(indent, delay ? "delays" : "stops", plan.stops, [&](const TempoPlan::Stop& stop) {
      if (stop.delay != delay) return std::string();
      return fmt::format(R"({{"quarter": {}, "seconds": {}}})", number(stop.at.value),
                         to_seconds(stop.length));
    });
  }
  text += list(indent, "warps", plan.warps, [](const TempoPlan::Warp& warp) {
    return fmt::format(R"({{"from": {}, "to": {}}})", number(warp.from.value), number(warp.to.value));
  });
  text += list(indent, "meters", plan.meters, [](const TempoPlan::MeterChange& change) {
    return fmt::format(R"({{"bar": {}, "meter": "{}"{}}})", change.bar, to_string(change.meter),
                       change.length ? ", \"quarters\": " + number(change.length->value) : "");
  });
  return text + "\n  }";
}

std::string details_text(const Note& note) {
  std::string text;
  if (note.velocity != 0) text += fmt::format(R"(, "velocity": {})", note.velocity);
  if (note.colour != NoteColour::none)
    text += fmt::format(R"(, "colour": "{}")", note.colour == NoteColour::don ? "don" : "kat");
  if (note.big) text += R"(, "big": true)";
  if (note.place) text += fmt::format(R"(, "x": {}, "y": {})", note.place->x, note.place->y);
  if (note.sample) text += fmt::format(R"(, "sample": {})", *note.sample);
  return text;
}

std::string note_text(const Note& note) {
  if (note.kind == NoteKind::mine) return {};
  return fmt::format(R"({{"time": {}, "end": {}, "lane": {}{}{}}})", number(note.time),
                     note.end ? number(*note.end) : "null", note.lane,
                     note.kind == NoteKind::roll ? R"(, "kind": "roll")" : "", details_text(note));
}

std::string mine_text(const Note& note) {
  if (note.kind != NoteKind::mine) return {};
  return fmt::format(R"({{"time": {}, "lane": {}{}}})", number(note.time), note.lane, details_text(note));
}

std::string argument_text(const Argument& argument) {
  if (const auto* text = std::get_if<std::string>(&argument)) return json_string(*text);
  if (const auto* whole = std::get_if<std::int32_t>(&argument)) return std::to_string(*whole);
  const std::string real = number(std::get<double>(argument));
  return real.find_first_of(".e") == std::string::npos ? real + ".0" : real;
}

std::string cue_text(const Cue& cue) {
  std::string arguments;
  for (const Argument& argument : cue.arguments) {
    arguments += (arguments.empty() ? R"(, "arguments": [)" : ", ") + argument_text(argument);
  }
  if (!arguments.empty()) arguments += ']';
  return fmt::format(R"({{"time": {}{}, "id": {}{}}})", number(cue.time),
                     cue.end ? R"(, "end": )" + number(*cue.end) : "", json_string(cue.id), arguments);
}

std::string scroll_text(const ScrollChange& change) {
  return fmt::format(R"({{"time": {}, "factor": {}}})", number(change.time), number(change.factor));
}

std::string speed_text(const SpeedChange& change) {
  return fmt::format(R"({{"time": {}, "factor": {}, "ramp": {}}})", number(change.time),
                     number(change.factor), to_seconds(change.ramp));
}

}  // namespace

std::string write_chart(const Chart& chart) {
  constexpr std::string_view indent = "  ";
  std::string text = "{\n  \"format\": \"tactus-chart\",\n  \"version\": 1";
  const auto member = [&](std::string_view key, const std::string& value) {
    text += fmt::format(",\n  \"{}\": {}", key, value);
  };
  member("title", json_string(chart.title));
  member("artist", json_string(chart.artist));
  member("difficulty", json_string(chart.difficulty));
  const auto any_text = [&](std::string_view key, const std::string& value) {
    if (!value.empty()) member(key, json_string(value));
  };
  any_text("style", chart.style);
  any_text("level", chart.level);
  any_text("banner", chart.banner);
  any_text("background", chart.background);
  member("audio", chart.audio.empty() ? "null" : json_string(chart.audio));
  if (chart.length) member("length", number(to_seconds(*chart.length)));
  if (chart.preview) member("preview", number(*chart.preview));
  any_text("timecode_start", chart.timecode_start);
  if (!chart.media.empty()) text += list(indent, "media", chart.media, json_string);
  if (chart.has_tempo) text += tempo_text(chart.tempo.plan());
  member("lanes", std::to_string(chart.lanes));
  if (chart.overall_difficulty) member("overall_difficulty", number(*chart.overall_difficulty));
  if (chart.window_scale) member("window_scale", number(*chart.window_scale));
  if (!chart.scrolls.empty()) text += list(indent, "scrolls", chart.scrolls, scroll_text);
  if (!chart.speeds.empty()) text += list(indent, "speeds", chart.speeds, speed_text);
  text += list(indent, "notes", chart.notes, note_text);
  text += list(indent, "mines", chart.notes, mine_text);
  text += list(indent, "cues", chart.cues, cue_text);
  if (!chart.samples.empty()) {
    text += list(indent, "samples", chart.samples, json_string);
    text += list(indent, "keysounds", chart.keysounds, [](const Keysound& keysound) {
      return fmt::format(R"({{"time": {}, "sample": {}}})", number(keysound.time), keysound.sample);
    });
  }
  return text += "\n}\n";
}

}  // namespace tactus
