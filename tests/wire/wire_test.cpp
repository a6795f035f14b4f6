#include "lib/chart/cue_size.hpp"
#include "lib/wire/chart_codec.hpp"
#include "lib/wire/command_codec.hpp"
#include "lib/wire/tempo_codec.hpp"
#include "lib/wire/timeline_codec.hpp"
#include "proto/messages.hpp"
#include "tests/time/any_plan.hpp"

using namespace tactus;
using namespace tactus::wire;
using namespace std::chrono_literals;
using proto::Bytes;

namespace {

const std::vector<Argument> arguments{-7, 0.1, "größer", ""};

Timeline full_timeline(const TempoMap& map = {}) {
  return {.epoch = 3,
          .revision = 9,
          .state = State::playing,
          .jump = false,
          .since = DaemonTime{1000h + 1ns},
          .start = Position{-1ns},
          .rate = 1.4999,
          .speed = 1.5,
          .loop = Loop{at_seconds(1), at_seconds(2)},
          .end = at_seconds(3),
          .previous_run = 4s,
          .tempo = std::make_shared<const TempoMap>(map)};
}

auto fields_of(const Timeline& t) {
  return std::tie(t.epoch, t.revision, t.state, t.jump, t.since, t.start, t.rate, t.speed, t.loop, t.end,
                  t.previous_run, *t.tempo);
}

/// Bytes that a later version adds are ignored, and no shorter run of them is taken for a value.
template <class Decode>
void check_framing(Bytes bytes, Decode decode) {
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    CAPTURE(size);
    REQUIRE(!decode(Bytes(bytes.data(), bytes.data() + size)));
  }
  bytes.push_back(1);
  CHECK(decode(bytes));
}

}  // namespace

TEST_CASE("a timeline arrives exactly") {
  Timeline timeline = full_timeline();
  SECTION("with every field") {}
  SECTION("with none that is optional") { timeline = {.tempo = timeline.tempo}; }
  const Bytes bytes = encode_timeline(timeline, {1, 2, 3}, {});
  const SentTimeline sent = decode_timeline(bytes).value();
  CHECK((fields_of(sent.timeline) == fields_of(timeline)));
  CHECK(sent.references.tempo == 1);
  CHECK(sent.references.chart == 2);
  CHECK(sent.references.divisions == 3);
  check_framing(bytes, decode_timeline);
}

TEST_CASE("a timeline with a huge map fits a datagram, and is right around its position") {
  TempoPlan plan;
  for (int i = 0; i < 1000; ++i) {
    plan.tempos.push_back({{i * 1.0}, {100.0 + i % 50}});
    plan.meters.push_back({i, {3 + i % 2, 4}, {}});
  }
  const TempoMap map(plan);
  const Bytes bytes = encode_timeline(full_timeline(map), {}, at_seconds(200));
  CHECK(proto::encode_message(proto::TimelineUpdate{.timeline = bytes}).size() <= proto::max_datagram);
  const TempoMap excerpt = *decode_timeline(bytes).value().timeline.tempo;
  for (int second = 198; second < 206; ++second) {
    CHECK(excerpt.beats_at(at_seconds(second)) == map.beats_at(at_seconds(second)));
  }
  CHECK(hash_of(excerpt) != hash_of(map));
  CHECK(hash_of(TempoMap(plan)) == hash_of(map));
}

TEST_CASE("a timeline that no cursor could follow is refused") {
  const auto refused = [](auto spoil) {
    Timeline timeline = full_timeline();
    spoil(timeline);
    return !decode_timeline(encode_timeline(timeline, {}, {}));
  };
  CHECK(refused([](Timeline& t) { t.rate = std::nan(""); }));
  CHECK(refused([](Timeline& t) { t.rate = -1; }));
  CHECK(refused([](Timeline& t) { t.speed = 0; }));
  CHECK(refused([](Timeline& t) { t.loop->end = t.loop->begin; }));
  CHECK(refused([](Timeline& t) { t.start = t.loop->end; }));
  CHECK(refused([](Timeline& t) { t.since = DaemonTime::max(); }));
  CHECK(refused([](Timeline& t) { t.previous_run = -1ns; }));
  Bytes bytes = encode_timeline(full_timeline(), {}, {});
  constexpr std::size_t state_byte = 8;
  bytes[state_byte] = 7;
  CHECK(!decode_timeline(bytes));
}

TEST_CASE("any chart arrives exactly") {
  check_property([] {
    Chart chart{"title",           "artist", "hard", "song.ogg", {"film.mp4"}, TempoMap(any_plan()),
                any_int(0, 1) == 1};
    for (int i = any_int(0, 20); i > 0; --i) {
      Note note{Position{any_int(-99, 999) * 1'000'001ns},
                {},
                any_int(0, 255),
                static_cast<NoteKind>(any_int(0, 3))};
      if (any_int(0, 1) == 1) note.end = note.time + 1s;
      chart.notes.push_back(note);
      chart.cues.push_back({note.time, std::to_string(i), {arguments.begin(), arguments.begin() + i % 5}});
    }
    if (any_int(0, 1) == 1) chart.overall_difficulty = 7.5;
    if (any_int(0, 1) == 1) chart.window_scale = 0.5;
    normalize(chart);
    RC_ASSERT((decode_chart(encode_chart(chart)) == chart));
  });
  check_framing(encode_chart({.notes = {{}}, .cues = {{{}, "id", arguments}}}), decode_chart);
}

TEST_CASE("commands, cues and divisions arrive exactly") {
  Bytes bytes = encode_command({"cue", arguments, At::bar});
  const Command command = decode_command(bytes).value().command;
  CHECK(command.verb == "cue");
  CHECK(command.arguments == arguments);
  CHECK(command.at == At::bar);
  check_framing(bytes, decode_command);
  CHECK(!decode_command(bytes).value().given);
  CHECK(decode_command(as_sent(bytes, DaemonTime{7s}, 5)).value().given == DaemonTime{7s});
  CHECK(decode_command(as_sent(bytes, DaemonTime{7s}, 5)).value().oldest_untaken == 5);
  bytes[0] = 3;
  CHECK(!decode_command(bytes));

  bytes = encode_cue({1, DaemonTime{5ns}, "drop", arguments});
  const LiveCue cue = decode_cue(8, bytes).value();
  CHECK((std::tie(cue.serial, cue.time, cue.id, cue.arguments) ==
         std::tuple(8U, DaemonTime{5ns}, "drop", arguments)));
  check_framing(bytes, [](const Bytes& cut) { return decode_cue(1, cut); });

  const std::vector<Division> divisions{{"triplet", {1, 3}}, {"phrase", {32, 1}}};
  CHECK(decode_divisions(encode_divisions(divisions)) == divisions);
  CHECK(!decode_divisions(encode_divisions(std::vector<Division>{{"zero", {0, 1}}})));
  check_framing(encode_divisions(divisions), decode_divisions);
}

TEST_CASE("the largest cues that are allowed fit a datagram") {
  for (const LiveCue& cue : {LiveCue{.id = std::string(Chart::max_cue_bytes, 'a')},
                             LiveCue{.arguments = std::vector<Argument>(Chart::max_cue_bytes / 5, "")},
                             LiveCue{.arguments = std::vector<Argument>(Chart::max_cue_bytes / 13, 0.5)}}) {
    CHECK_NOTHROW(check_cue_size(cue.id, cue.arguments));
    CHECK(proto::encode_message(proto::Fire{.cue = encode_cue(cue)}).size() <= proto::max_datagram);
  }
}
