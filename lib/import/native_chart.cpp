#include "lib/import/native_chart.hpp"
#include "lib/time/frame_label.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "lib/time/grid.hpp"

namespace tactus::importing {
namespace {

constexpr std::size_t max_media = 100;

Position position_of(const Json& value) {
  return on_line(value.line(), [&] { return checked_position(value.number()); });
}

int lane_of(const Json& value) { return static_cast<int>(value.whole(0, Chart::max_lanes - 1)); }

Quarters quarters_of(const Json& value) {
  grid::check(Quarters{value.number()});
  return {value.number()};
}

TempoPlan read_tempo(const Json& tempo) {
  TempoPlan plan;
  if (const auto first = tempo.find("first_beat")) plan.first_beat = position_of(*first);
  tempo.at("bpms").each([&](const Json& item) {
    plan.tempos.push_back({quarters_of(item.at("quarter")), chart_bpm(item.at("bpm").number())});
  });
  for (const bool delay : {false, true}) {
    tempo.each(delay ? "delays" : "stops", [&](const Json& item) {
      const Duration length = position_of(item.at("seconds")).time_since_epoch();
      if (length < Duration{}) throw Error("a stop or delay cannot be negative");
      plan.stops.push_back({quarters_of(item.at("quarter")), length, delay});
    });
  }
  tempo.each("warps", [&](const Json& item) {
    plan.warps.push_back({quarters_of(item.at("from")), quarters_of(item.at("to"))});
    if (plan.warps.back().to < plan.warps.back().from) throw Error("a warp must lead forwards");
  });
  tempo.each("meters", [&](const Json& item) {
    constexpr std::int64_t farthest = 1'000'000'000;
    plan.meters.push_back(
        {item.at("bar").whole(-farthest, farthest), parse_meter(item.at("meter").text()), {}});
    if (const auto length = item.find("quarters")) {
      plan.meters.back().length = Quarters{length->number()};
      grid::check_bar_length(*plan.meters.back().length);
    }
  });
  return plan;
}

/// For what a chart can do without, and whose key its author may have used for something else.
template <class Read>
void read_extra(const Json& object, std::string_view key, Chart& chart, Read read) {
  std::optional<Json> value;
  try {
    value = object.find(key);
    if (value) on_line(value->line(), [&] { read(*value); });
  } catch (const Error& error) {
    // The keys inside it that were not reached are not unknown.
    if (value) value->pass_over();
    const std::string outcome = ", so " + in_quotes(key) + " is ignored";
    if (std::ranges::none_of(chart.warnings,
                             [&](const std::string& told) { return told.ends_with(outcome); }))
      warn(chart, error.what() + outcome);
  }
}

void read_details(const Json& item, Note& note, Chart& chart) {
  read_extra(item, "velocity", chart,
             [&](const Json& value) { note.velocity = static_cast<std::uint8_t>(value.whole(0, 127)); });
  read_extra(item, "colour", chart, [&](const Json& value) {
    if (!is_one_of(value.text(), {"don", "kat"})) throw Error("a note's colour must be don or kat");
    note.colour = same_word(value.text(), "don") ? NoteColour::don : NoteColour::kat;
  });
  read_extra(item, "big", chart, [&](const Json& value) { note.big = value.flag(); });
  read_extra(item, "x", chart, [&](const Json& x) {
    const auto pixel = [](const Json& value) {
      return static_cast<std::int16_t>(value.whole(INT16_MIN, INT16_MAX));
    };
    note.place = NotePlace{pixel(x), pixel(item.at("y"))};
  });
  read_extra(item, "sample", chart, [&](const Json& value) {
    note.sample = static_cast<std::uint16_t>(value.whole(0, std::ssize(chart.samples) - 1));
  });
}

Note read_note(const Json& item) {
  Note note{.time = position_of(item.at("time")), .lane = lane_of(item.at("lane"))};
  if (const auto end = item.find("end")) note.end = position_of(*end);
  const std::string kind = item.text("kind");
  if (!is_one_of(kind, {"", "tap", "hold", "roll", "mine"})) {
    throw Error("a note's kind must be tap, hold, roll or mine, not " + in_quotes(kind));
  }
  if (is_one_of(kind, {"hold", "roll"}) && !note.end) throw Error("a hold or roll needs an 'end'");
  if (same_word(kind, "roll")) note.kind = NoteKind::roll;
  if (same_word(kind, "mine")) note.kind = NoteKind::mine;
  return note;
}

Argument read_argument(const Json& value) {
  if (value.kind() == Json::Kind::text) return value.text();
  if (value.kind() == Json::Kind::boolean) return std::int32_t{value.flag()};
  using Limits = std::numeric_limits<std::int32_t>;
  const double number = value.number();
  if (value.kind() == Json::Kind::real || number < Limits::min() || number > Limits::max()) return number;
  return static_cast<std::int32_t>(number);
}

Duration length_of(const Json& value) {
  const Duration length = position_of(value).time_since_epoch();
  if (length < Duration{}) throw Error(in_quotes(value.key()) + " cannot be negative");
  return length;
}

template <class Change, class Read>
void read_changes(const Json& list, std::vector<Change>& changes, Read read_rest) {
  std::vector<Change> all;
  list.each([&](const Json& item) {
    check_room(all.size(), Chart::max_changes, "changes");
    read_rest(item, all.emplace_back(position_of(item.at("time")), item.at("factor").number()));
  });
  changes = std::move(all);
}

void read_looks(const Json& root, Chart& chart) {
  read_extra(root, "style", chart, [&](const Json& value) { chart.style = value.text(); });
  read_extra(root, "level", chart, [&](const Json& value) { chart.level = value.text(); });
  read_extra(root, "banner", chart, [&](const Json& value) { chart.banner = media_name(value.text()); });
  read_extra(root, "background", chart,
             [&](const Json& value) { chart.background = media_name(value.text()); });
  read_extra(root, "preview", chart, [&](const Json& value) { chart.preview = position_of(value); });
  read_extra(root, "length", chart, [&](const Json& value) { chart.length = length_of(value); });
  read_extra(root, "timecode_start", chart,
             [&](const Json& value) { chart.timecode_start = to_string(parse_frame_label(value.text())); });
  read_extra(root, "scrolls", chart,
             [&](const Json& list) { read_changes(list, chart.scrolls, [](const Json&, ScrollChange&) {}); });
  read_extra(root, "speeds", chart, [&](const Json& list) {
    read_changes(list, chart.speeds, [](const Json& item, SpeedChange& change) {
      if (const auto ramp = item.find("ramp")) change.ramp = length_of(*ramp);
    });
  });
}

Cue read_cue(const Json& item, Chart& chart) {
  Cue cue{position_of(item.at("time")), item.at("id").text(), {}};
  item.each("arguments", [&](const Json& value) { cue.arguments.push_back(read_argument(value)); });
  read_extra(item, "end", chart, [&](const Json& value) {
    if (position_of(value) < cue.time) throw Error("the cue ends before it starts");
    cue.end = position_of(value);
  });
  return cue;
}

}  // namespace

void read_native(const Json& root, Chart& chart) {
  check_version(root);
  chart.difficulty = root.text("difficulty");
  root.each("media", [&](const Json& item) {
    check_room(chart.media.size(), max_media, "media");
    chart.media.push_back(item.text());
  });
  if (const auto tempo = root.find("tempo"))
    on_line(tempo->line(), [&] { set_tempo(chart, read_tempo(*tempo)); });
  if (const auto lanes = root.find("lanes"))
    chart.lanes = static_cast<int>(lanes->whole(0, Chart::max_lanes));
  if (const auto value = root.find("overall_difficulty")) chart.overall_difficulty = value->number();
  if (const auto value = root.find("window_scale")) chart.window_scale = value->number();
  read_looks(root, chart);
  root.each("samples", [&](const Json& item) {
    check_room(chart.samples.size(), Chart::max_samples, "samples");
    chart.samples.push_back(media_name(item.text()));
  });
  const auto add = [&](const Json& item, Note note) {
    read_details(item, note, chart);
    add_note(chart, note);
  };
  root.each("notes", [&](const Json& item) { add(item, read_note(item)); });
  root.each("mines", [&](const Json& item) {
    add(item, {position_of(item.at("time")), {}, lane_of(item.at("lane")), NoteKind::mine});
  });
  root.each("cues", [&](const Json& item) { add_cue(chart, read_cue(item, chart)); });
  root.each("keysounds", [&](const Json& item) {
    const std::int64_t sample = item.at("sample").whole(0, std::ssize(chart.samples) - 1);
    chart.keysounds.push_back({position_of(item.at("time")), static_cast<std::uint32_t>(sample)});
  });
}

}  // namespace tactus::importing
