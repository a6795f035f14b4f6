#include "lib/wire/timeline_codec.hpp"

#include <tactus/error.hpp>

#include "lib/timeline/division.hpp"
#include "lib/wire/tempo_codec.hpp"

namespace tactus::wire {
namespace {

constexpr std::uint8_t is_jump = 1;
constexpr std::uint8_t has_loop = 2;
constexpr std::uint8_t has_end = 4;
constexpr std::uint8_t has_entry = 8;
constexpr std::uint8_t has_turns = 16;

bool is_speed(double value) { return value >= 0.01 && value <= 100; }
bool is_loop(Loop loop, Position start) {
  return loop.end - loop.begin >= std::chrono::milliseconds{1} && start < loop.end;
}

void write_turn(proto::Writer& out, const Turn& turn) {
  write_time(out, turn.previous_run);
  write_time(out.u8(static_cast<std::uint8_t>(turn.state)), turn.start);
  write_time(out.f64(turn.speed), turn.loop.value_or(Loop{}).begin);
  write_time(out, turn.loop.value_or(Loop{}).end);
}

std::shared_ptr<const std::vector<Turn>> read_turns(proto::Reader& in) {
  std::vector<Turn> turns(in.count(41));
  for (Turn& turn : turns) {
    turn = {read_duration(in), static_cast<State>(in.u8()), read_position(in), in.f64()};
    if (const Loop loop{read_position(in), read_position(in)}; loop != Loop{}) turn.loop = loop;
    in.require(turn.previous_run >= Duration{} && turn.state <= State::silent && is_speed(turn.speed) &&
               (!turn.loop || is_loop(*turn.loop, turn.start)));
  }
  return turns.empty() ? nullptr : std::make_shared<const std::vector<Turn>>(std::move(turns));
}

}  // namespace

proto::Bytes encode_timeline(const Timeline& timeline, const References& references, Position position) {
  proto::Writer out;
  out.u32(timeline.epoch).u32(timeline.revision).u8(static_cast<std::uint8_t>(timeline.state));
  out.u8(static_cast<std::uint8_t>((timeline.jump ? is_jump : 0) | (timeline.loop ? has_loop : 0) |
                                   (timeline.end ? has_end : 0) | (timeline.entry ? has_entry : 0) |
                                   (timeline.turns ? has_turns : 0)));
  write_time(out, timeline.since);
  write_time(out, timeline.start);
  out.f64(timeline.rate).f64(timeline.speed);
  write_time(out, timeline.loop.value_or(Loop{}).begin);
  write_time(out, timeline.loop.value_or(Loop{}).end);
  write_time(out, timeline.end.value_or(Position{}));
  write_time(out, timeline.previous_run);
  out.u64(references.tempo).u64(references.chart).u64(references.divisions);
  write_tempo_map(out, excerpt_to_send(*timeline.tempo, position));
  out.u32(timeline.leg).i64(timeline.first_pass);
  if (timeline.entry) write_time(out, *timeline.entry);
  if (timeline.turns) {
    out.count(timeline.turns->size());
    for (const Turn& turn : *timeline.turns) write_turn(out, turn);
  }
  return out.take();
}

std::optional<SentTimeline> decode_timeline(proto::ByteView bytes) {
  proto::Reader in(bytes);
  Timeline timeline{.epoch = in.u32(), .revision = in.u32(), .state = static_cast<State>(in.u8())};
  const std::uint8_t flags = in.u8();
  timeline.jump = (flags & is_jump) != 0;
  timeline.since = DaemonTime{read_duration(in)};
  timeline.start = read_position(in);
  timeline.rate = in.f64();
  timeline.speed = in.f64();
  const Loop loop{read_position(in), read_position(in)};
  const Position end = read_position(in);
  timeline.previous_run = read_duration(in);
  const References references{in.u64(), in.u64(), in.u64()};
  timeline.tempo = std::make_shared<const TempoMap>(read_tempo_map(in));
  timeline.leg = in.u32();
  timeline.first_pass = in.i64();
  in.require(timeline.first_pass >= 0 && timeline.first_pass <= longest_duration.count());
  if ((flags & has_entry) != 0) timeline.entry = read_position(in);
  if ((flags & has_turns) != 0) timeline.turns = read_turns(in);

  if ((flags & has_loop) != 0) {
    timeline.loop = loop;
    in.require(is_loop(loop, timeline.start));
  }
  if ((flags & has_end) != 0) timeline.end = end;
  in.require(timeline.state <= State::silent && is_speed(timeline.speed) &&
             (timeline.rate == 0 || is_speed(timeline.rate)) && timeline.previous_run >= Duration{});
  if (!in.ok()) return std::nullopt;
  return SentTimeline{std::move(timeline), references};
}

proto::Bytes encode_divisions(std::span<const Division> divisions) {
  proto::Writer out;
  out.count(divisions.size());
  for (const Division& division : divisions) {
    out.text(division.name).i64(division.beats.numerator).i64(division.beats.denominator);
  }
  return out.take();
}

std::optional<std::vector<Division>> decode_divisions(proto::ByteView bytes) {
  proto::Reader in(bytes);
  std::vector<Division> divisions(in.count(20));
  for (Division& division : divisions) division = {in.text(), {in.i64(), in.i64()}};
  if (!in.ok()) return std::nullopt;
  try {
    check_divisions(divisions);
  } catch (const Error&) {
    return std::nullopt;
  }
  return divisions;
}

}  // namespace tactus::wire
