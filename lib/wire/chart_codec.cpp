#include "lib/wire/chart_codec.hpp"

#include <tactus/error.hpp>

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
  if (!in.ok()) return std::nullopt;
  try {
    normalize(chart);
  } catch (const Error&) {
    return std::nullopt;
  }
  return chart;
}

}  // namespace tactus::wire
