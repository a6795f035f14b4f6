// The wire of 0.1. A later version may add fields at the end of a value, and change nothing before them.
#include "lib/client/playhead.hpp"
#include "lib/wire/chart_codec.hpp"
#include "lib/wire/command_codec.hpp"
#include "lib/wire/tempo_codec.hpp"
#include "tests/compatibility/conversation.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/transcript.hpp"

using namespace tactus;
using namespace std::chrono_literals;
using proto::Bytes;

namespace {

Bytes pinned(const std::string& label) {
  for (const pins::Packet& packet : pins::packets("0.1/packets.txt")) {
    if (packet.label == label) return packet.bytes;
  }
  throw Error("nothing is pinned as " + label);
}

bool begins_with(const Bytes& bytes, const Bytes& start) {
  return bytes.size() >= start.size() && std::equal(start.begin(), start.end(), bytes.begin());
}

/// What of the chart a client gets.
Chart sent_chart() {
  Chart chart = load_chart(pins::path("0.1/chart.json"));
  chart.samples.clear();
  chart.keysounds.clear();
  return chart;
}

template <class Type>
std::vector<Type> only(std::span<const proto::Message> messages) {
  std::vector<Type> found;
  for (const proto::Message& message : messages) {
    if (const auto* one = std::get_if<Type>(&message)) found.push_back(*one);
  }
  return found;
}

}  // namespace

TEST_CASE("0.1: each message is read as these values, and these values are written as that message") {
  const proto::Cookie cookie{1, 2, 3, 4, 5, 6, 7, 8};
  const proto::Holdings holdings{pins::boot, 9, 4};
  const Bytes divisions = pinned("divisions");
  const auto request = std::get<proto::Request>(pins::message_in(pinned("command")));
  const std::map<std::string, proto::Message> values{
      {"ping", proto::Ping{.token = 11,
                           .nonce = 12,
                           .cookie = cookie,
                           .holdings = holdings,
                           .wants_timeline = true,
                           .round_trip_us = 1500,
                           .uncertainty_us = 40}},
      {"ack", proto::Ack{.token = 11, .holdings = holdings}},
      {"fetch", proto::Fetch{.token = 11, .document = proto::hash_of(pinned("a chart")), .chunks = {0, 1}}},
      {"command", proto::Request{.boot = pins::boot,
                                 .connection = 5,
                                 .counter = 6,
                                 .command = pinned("a command"),
                                 .mac = request.mac}},
      {"bye", proto::Bye{.token = 11}},
      {"pong", proto::Pong{.boot = pins::boot,
                           .nonce = 12,
                           .received = 1'000'000'000'000,
                           .sent = 1'000'000'020'000,
                           .cookie = cookie,
                           .connection = 5,
                           .next_cue = 4,
                           .pace_ms = 250}},
      {"timeline", proto::TimelineUpdate{.boot = pins::boot, .prior = 8, .timeline = pinned("a timeline")}},
      {"fire", proto::Fire{.boot = pins::boot, .serial = 4, .cue = pinned("a cue")}},
      {"chunk", proto::Chunk{.document = proto::hash_of(divisions),
                             .document_size = 29,
                             .index = 0,
                             .hash = proto::hash_of(divisions),
                             .bytes = divisions}},
      {"reply", proto::Answer{.connection = 5,
                              .counter = 6,
                              .outcome = proto::Answer::Outcome::failed,
                              .part = 1,
                              .parts = 2,
                              .text = {'c', 'a', 'u', 's', 'e'}}}};
  for (const auto& [label, value] : values) {
    CAPTURE(label);
    const Bytes written = proto::encode_message(value);
    CHECK(proto::encode_message(pins::message_in(pinned(label))) == written);
    const proto::OscMessage then = proto::decode(pinned(label)).value();
    const proto::OscMessage now = proto::decode(written).value();
    CHECK(now.address == then.address);
    CHECK(now.arguments.at(0) == then.arguments.at(0));
    CHECK(begins_with(std::get<Bytes>(now.arguments.at(1)), std::get<Bytes>(then.arguments.at(1))));
  }
  CHECK_FALSE(Gate(pins::settings().access, "any").refusal(pins::remote.endpoint.host, request));
}

TEST_CASE("0.1: each nested value is read and written as it was") {
  const Chart chart = sent_chart();
  CHECK(wire::decode_chart(pinned("a chart")) == chart);
  CHECK(begins_with(wire::encode_chart(chart), pinned("a chart")));

  const std::vector<Division> divisions{{"third", {4, 3}}};
  CHECK(wire::decode_divisions(pinned("divisions")) == divisions);
  CHECK(begins_with(wire::encode_divisions(divisions), pinned("divisions")));

  const Command command = wire::decode_command(pinned("a command")).value().command;
  CHECK(
      (command.verb == "seek" && command.arguments == std::vector<Argument>{2.75} && command.at == At::bar));
  CHECK(begins_with(wire::encode_command(command), pinned("a command")));

  const wire::SentCommand tap = wire::decode_command(pinned("a command with its time")).value();
  CHECK((tap.command.verb == "tap" && tap.given == DaemonTime{1001s}));
  CHECK(begins_with(wire::with_time_given(wire::encode_command(tap.command), DaemonTime{1001s}),
                    pinned("a command with its time")));

  const LiveCue cue = wire::decode_cue(4, pinned("a cue")).value();
  CHECK((cue.time == DaemonTime{1001s} && cue.id == "live" &&
         cue.arguments == std::vector<Argument>{-7, 0.5, "text"}));
  CHECK(begins_with(wire::encode_cue(cue), pinned("a cue")));

  const wire::SentTimeline sent = wire::decode_timeline(pinned("a timeline")).value();
  const Timeline& timeline = sent.timeline;
  CHECK((timeline.epoch == 3 && timeline.revision == 9 && timeline.state == State::playing && timeline.jump));
  CHECK((timeline.since == DaemonTime{1'000'500ms} && timeline.start == Position{-500ms}));
  CHECK((timeline.rate == 1.5001 && timeline.speed == 1.5 && timeline.previous_run == 1250ms));
  CHECK((timeline.loop == Loop{Position{250ms}, Position{2500ms}} && timeline.end == Position{4625ms}));
  CHECK(*timeline.tempo == chart.tempo);
  CHECK(sent.references.tempo == wire::hash_of(chart.tempo));
  CHECK(sent.references.chart == proto::hash_of(pinned("a chart")));
  CHECK(sent.references.divisions == proto::hash_of(pinned("divisions")));
  CHECK(begins_with(wire::encode_timeline(timeline, sent.references, {}), pinned("a timeline")));
}

TEST_CASE("0.1: its client subscribes to today's daemon, fetches the chart, commands it and leaves") {
  const auto recording = pins::conversation("0.1");
  // The recorded client asks for the chart by the hash that it had then.
  LoadedSong song = pins::song("0.1");
  song.document = std::make_shared<const Document>(pinned("a chart"));
  Engine engine(pins::settings(), {pins::boot, "another secret"}, song, pins::daemon_start);
  const std::vector<proto::Message> answers = pins::play_client(recording, engine, recording.back().time);

  std::vector<std::uint64_t> asked;
  std::vector<std::uint64_t> answered;
  for (const pins::Recorded& one : recording) {
    if (const auto* ping = std::get_if<proto::Ping>(&one.message)) asked.push_back(ping->nonce);
  }
  for (const auto& pong : only<proto::Pong>(answers)) answered.push_back(pong.nonce);
  CHECK(answered == asked);

  Bytes chart;
  for (const auto& chunk : only<proto::Chunk>(answers)) {
    if (chunk.document == song.document->hash)
      chart.insert(chart.end(), chunk.bytes.begin(), chunk.bytes.end());
  }
  CHECK(chart == pinned("a chart"));

  std::vector<bool> done;
  for (const auto& reply : only<proto::Answer>(answers))
    done.push_back(reply.outcome == proto::Answer::Outcome::done);
  CHECK(done == std::vector{true, true, false, true, true});
  CHECK(wire::decode_cue(1, only<proto::Fire>(answers).at(0).cue).value().id == "live");
  const Timeline last =
      wire::decode_timeline(only<proto::TimelineUpdate>(answers).back().timeline).value().timeline;
  CHECK(last.state == State::paused);
  CHECK(to_seconds(last.start) == 3.125);
  CHECK_THAT(engine.status(pins::daemon_start + 4s), mentions(R"("clients":0)"));
}

TEST_CASE("0.1: today's client follows its daemon, and commands it") {
  const auto recording = pins::conversation("0.1");
  pins::RecordedDaemon daemon(recording);
  Session session({.key = pins::key}, 2);
  Playhead playhead;
  std::string transcript;
  std::optional<LocalTime> beat_3;
  const Ticket play = session.send({"play"}, pins::client_start);
  const Ticket cue = session.send({"cue", {"live", 7, 0.5, "text"}}, pins::client_start);
  const Ticket seek = session.send({"seek", {-1e9}}, pins::client_start);
  for (Duration time{}; time < 4s; time += 1ms) {
    daemon.serve(session, time);
    for (const Event& event : playhead.poll(session.view(), pins::client_start + time).events) {
      append(transcript, event);
      if (event.type == EventType::beat && event.index == 3) beat_3 = event.due;
    }
  }
  CHECK(transcript ==
        "paused playing @film.mp4 0 |0 third:0 1 !flash !live third:1 2 third:2 3 2.5>2.75 5 third:4 paused");
  CHECK(to_seconds(beat_3.value() - pins::client_start) == Approx(2.25).margin(1e-4));
  CHECK(*playhead.frame().chart == sent_chart());
  CHECK(session.sync(pins::client_start + 4s).lock == Lock::locked);
  CHECK(session.reply(play).value().ok);
  CHECK(session.reply(cue).value().ok);
  CHECK_THAT(session.reply(seek).value().text, mentions("seek needs a position"));
}

TEST_CASE("0.1: a tool gets the plain messages that it got, for those that it sent") {
  Engine engine(pins::settings(), {pins::boot, "any"}, pins::song("0.1"), pins::daemon_start);
  const Peer tool{{proto::Host::v4(127, 0, 0, 1), 9000}};
  const InputLevels levels{.loudness = 0.5, .bass = 0.25, .mid = 0.125, .treble = 1, .onset = true};
  DaemonTime now = pins::daemon_start;
  std::deque<Bytes> heard;
  const auto run = [&] {
    engine.hear({.levels = levels}, now);
    for (Bytes& datagram : pins::turn(engine, now)) heard.push_back(std::move(datagram));
    now = std::max(engine.next_wake(), now + 1us);
  };
  for (const pins::Packet& packet : pins::packets("0.1/osc.txt")) {
    CAPTURE(packet.label);
    if (packet.label.starts_with("send")) {
      engine.receive({packet.bytes, tool, now}, now);
      continue;
    }
    for (const DaemonTime end = now + 10s; heard.empty() || heard.front() != packet.bytes;) {
      REQUIRE(now < end);
      heard.empty() ? run() : heard.pop_front();
    }
    heard.pop_front();
  }
  CHECK(engine.outputs().subscribers() == 0);

  const Bytes request = proto::encode({"/tactus/subscribe", {9000, "all", 0, "-"}});
  engine.receive({request, pins::remote, now}, now);
  const proto::OscMessage cookie = proto::decode(pins::turn(engine, now).at(0)).value();
  CHECK(cookie.address == "/tactus/cookie");
  const Bytes proof = proto::encode({"/tactus/subscribe", {9000, "all", 0, cookie.arguments.at(0)}});
  engine.receive({proof, pins::remote, now}, now);
  CHECK(engine.outputs().subscribers() == 1);
}
