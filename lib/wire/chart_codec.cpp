#include "lib/wire/chart_codec.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/wire/command_codec.hpp"
#include "lib/wire/tempo_codec.hpp"

namespace tactus::wire {
namespace {

/// Set in a note's kind byte when an end follows.
constexpr std::uint8_t has_end = 0x80;

void write_optional(proto::Writer& out, const std::optional<double>& value) {
  out.u8(value ? 1 : 0);
  if (value) out.f64(*value);
}

std::optional<double> read_optional(proto::Reader& in) {
  return in.u8() != 0 ? std::optional{in.f64()} : std::nullopt;
}

/// Which parts of a note's details follow. Its colour is in the two bits above these.
constexpr std::uint8_t has_velocity = 1;
constexpr std::uint8_t has_place = 2;
constexpr std::uint8_t has_sample = 4;
constexpr std::uint8_t is_big = 8;
constexpr int colour_shift = 4;

std::uint8_t flags_of(const Note& note) {
  return static_cast<std::uint8_t>((note.velocity != 0 ? has_velocity : 0) | (note.place ? has_place : 0) |
                                   (note.sample ? has_sample : 0) | (note.big ? is_big : 0) |
                                   static_cast<int>(note.colour) << colour_shift);
}

void write_details(proto::Writer& out, const Note& note) {
  out.u8(flags_of(note));
  if (note.velocity != 0) out.u8(note.velocity);
  if (note.place)
    out.u16(static_cast<std::uint16_t>(note.place->x)).u16(static_cast<std::uint16_t>(note.place->y));
  if (note.sample) out.u16(*note.sample);
}

void read_details(proto::Reader& in, Note& note) {
  const std::uint8_t flags = in.u8();
  note.big = (flags & is_big) != 0;
  note.colour = static_cast<NoteColour>(flags >> colour_shift);
  in.require(note.colour <= NoteColour::kat);
  if ((flags & has_velocity) != 0) note.velocity = in.u8();
  if ((flags & has_place) != 0)
    note.place = NotePlace{static_cast<std::int16_t>(in.u16()), static_cast<std::int16_t>(in.u16())};
  if ((flags & has_sample) != 0) note.sample = in.u16();
}

void write_optional(proto::Writer& out, const std::optional<Position>& time) {
  out.u8(time ? 1 : 0);
  if (time) write_time(out, *time);
}

std::optional<Position> read_optional_time(proto::Reader& in) {
  return in.u8() != 0 ? std::optional{read_position(in)} : std::nullopt;
}

/// Everything after the cue keys.
void write_looks(proto::Writer& out, const Chart& chart) {
  out.text(chart.style).text(chart.level).text(chart.banner).text(chart.background);
  write_optional(out, chart.preview);
  write_optional(out, chart.length ? std::optional{Position{*chart.length}} : std::nullopt);
  out.count(chart.scrolls.size());
  for (const ScrollChange& change : chart.scrolls) {
    write_time(out, change.time);
    out.f64(change.factor);
  }
  out.count(chart.speeds.size());
  for (const SpeedChange& change : chart.speeds) {
    write_time(out, change.time);
    out.f64(change.factor);
    write_time(out, Position{change.ramp});
  }
  out.count(chart.samples.size());
  for (const std::string& sample : chart.samples) out.text(sample);
  const bool detailed = std::ranges::any_of(chart.notes, flags_of);
  out.u8(detailed ? 1 : 0);
  for (std::size_t i = 0; detailed && i < chart.notes.size(); ++i) write_details(out, chart.notes[i]);
  const bool ranges = std::ranges::any_of(chart.cues, [](const Cue& cue) { return cue.end.has_value(); });
  out.u8(ranges ? 1 : 0);
  for (std::size_t i = 0; ranges && i < chart.cues.size(); ++i) write_optional(out, chart.cues[i].end);
}

void read_looks(proto::Reader& in, Chart& chart) {
  for (std::string* text : {&chart.style, &chart.level, &chart.banner, &chart.background}) *text = in.text();
  chart.preview = read_optional_time(in);
  if (const auto end = read_optional_time(in)) chart.length = end->time_since_epoch();
  chart.scrolls.resize(in.count(16));
  for (ScrollChange& change : chart.scrolls) change = {read_position(in), in.f64()};
  chart.speeds.resize(in.count(24));
  for (SpeedChange& change : chart.speeds)
    change = {read_position(in), in.f64(), read_position(in).time_since_epoch()};
  chart.samples.resize(in.count(4));
  for (std::string& sample : chart.samples) sample = in.text();
  if (in.u8() != 0) {
    for (Note& note : chart.notes) read_details(in, note);
  }
  if (in.u8() != 0) {
    for (Cue& cue : chart.cues) cue.end = read_optional_time(in);
  }
}

bool is_by_time(const Chart& chart) {
  return std::ranges::is_sorted(chart.notes, {}, &Note::time) &&
         std::ranges::is_sorted(chart.cues, {}, &Cue::time) &&
         std::ranges::is_sorted(chart.scrolls, {}, &ScrollChange::time) &&
         std::ranges::is_sorted(chart.speeds, {}, &SpeedChange::time);
}

}  // namespace

proto::Bytes encode_chart(const Chart& chart) {
  proto::Writer out;
  out.text(chart.title).text(chart.artist).text(chart.difficulty).text(chart.audio);
  out.count(chart.media.size());
  for (const std::string& medium : chart.media) out.text(medium);
  out.u8(chart.has_tempo ? 1 : 0);
  write_tempo_map(out, chart.tempo);
  out.i32(chart.lanes).count(chart.notes.size());
  for (const Note& note : chart.notes) {
    write_time(out, note.time);
    out.u8(static_cast<std::uint8_t>(note.lane));
    out.u8(static_cast<std::uint8_t>(static_cast<std::uint8_t>(note.kind) | (note.end ? has_end : 0)));
    if (note.end) write_time(out, *note.end);
  }
  out.count(chart.cues.size());
  for (const Cue& cue : chart.cues) {
    write_time(out, cue.time);
    out.text(cue.id);
    write_arguments(out, cue.arguments);
  }
  write_optional(out, chart.overall_difficulty);
  write_optional(out, chart.window_scale);
  out.count(chart.cue_keys.size());
  for (const std::uint32_t key : chart.cue_keys) out.u32(key);
  write_looks(out, chart);
  return out.take();
}

std::optional<Chart> decode_chart(proto::ByteView bytes) {
  proto::Reader in(bytes);
  Chart chart{.title = in.text(), .artist = in.text(), .difficulty = in.text(), .audio = in.text()};
  chart.media.resize(in.count(4));
  for (std::string& medium : chart.media) medium = in.text();
  chart.has_tempo = in.u8() != 0;
  chart.tempo = read_tempo_map(in);
  chart.lanes = in.i32();
  chart.notes.resize(in.count(10));
  for (Note& note : chart.notes) {
    note.time = read_position(in);
    note.lane = in.u8();
    const std::uint8_t kind = in.u8();
    note.kind = static_cast<NoteKind>(kind & ~has_end);
    in.require(note.kind <= NoteKind::mine);
    if ((kind & has_end) != 0) note.end = read_position(in);
  }
  chart.cues.resize(in.count(16));
  for (Cue& cue : chart.cues) {
    cue.time = read_position(in);
    cue.id = in.text();
    cue.arguments = read_arguments(in);
  }
  chart.overall_difficulty = read_optional(in);
  chart.window_scale = read_optional(in);
  chart.cue_keys.resize(in.count(4));
  for (std::uint32_t& key : chart.cue_keys) key = in.u32();
  read_looks(in, chart);
  if (!in.ok() || !is_by_time(chart)) return std::nullopt;
  try {
    normalize(chart);
  } catch (const Error&) {
    return std::nullopt;
  }
  return chart;
}

}  // namespace tactus::wire
