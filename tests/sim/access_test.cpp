// What another machine can and cannot make the daemon do.
#include "lib/platform/address_text.hpp"
#include "lib/wire/command_codec.hpp"
#include "tests/sim/world.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

const proto::Endpoint stranger{proto::Host::v4(198, 51, 100, 7), 4000};
const proto::Endpoint neighbour{proto::Host::v4(127, 0, 0, 1), 4000};
constexpr const char* key = "open sesame!";

proto::Pong first_pong(World& world, const proto::Ping& ping, const proto::Endpoint& from) {
  world.sent().clear();
  world.inject(proto::encode_message(ping), from);
  return std::get<proto::Pong>(
      std::get<proto::Message>(proto::decode_message(proto::decode(world.sent().at(0).bytes).value())));
}

proto::Pong subscribe(World& world, const proto::Endpoint& from, std::uint64_t token = 1) {
  return first_pong(world, {token, 1, first_pong(world, {token, 1}, from).cookie}, from);
}

Reply ask(World& world, Game& game, const Command& command) {
  const Ticket ticket = world.send(game, command);
  world.run_for(1s);
  return game.session.reply(ticket).value();
}

std::vector<proto::OscMessage> messages_to(World& world, const proto::Endpoint& endpoint,
                                           const std::string& address) {
  std::vector<proto::OscMessage> messages;
  for (const Sent& sent : world.sent()) {
    const proto::OscMessage message = proto::decode(sent.bytes).value();
    if (sent.to == endpoint && message.address == address) messages.push_back(message);
  }
  return messages;
}

}  // namespace

TEST_CASE("an unproven address gets nothing larger than it sent, and nothing later") {
  World world(1, {.access = {.control_from = {platform::parse_subnet("198.51.100.0/24")}}}, test_song(60s));
  proto::OscMessage bare_ping = proto::decode(proto::encode_message(proto::Ping{1, 1})).value();
  bare_ping.arguments.pop_back();
  const proto::Bytes plain = proto::encode({"/tactus/subscribe", {0, "all", 0, "-"}});
  proto::Writer bundle;
  bundle.raw(std::string_view("#bundle\0", 8)).u64(1);
  for (int i = 0; i < 40; ++i) bundle.count(20).raw(std::string_view("/tactus/subscribe\0\0\0", 20));
  for (const proto::Bytes& request :
       {proto::encode_message(proto::Ping{1, 1}), proto::encode(bare_ping), plain, bundle.take(),
        proto::encode({"/tactus/subscribe"}), proto::encode({"/tactus/ctl/status"}),
        proto::encode({"/tactus/ctl/nonsense"}),
        proto::encode_message(proto::Fetch{1, test_song(60s).document->hash, {0, 1, 2}}),
        proto::encode_message(proto::Request{1, 1, 1, wire::encode_command({"status"})})}) {
    world.sent().clear();
    world.inject(request, stranger);
    world.run_for(2s);
    std::size_t bytes = 0;
    for (const Sent& sent : world.sent()) bytes += sent.bytes.size();
    CHECK(bytes <= request.size());
  }
}

TEST_CASE("a cookie subscribes its own address for a while, and loopback needs none") {
  World world(1, {}, metronome());
  const proto::Pong challenge = first_pong(world, {1, 1}, stranger);
  CHECK(challenge.connection == 0);
  CHECK(first_pong(world, {1, 2, challenge.cookie}, {stranger.host, 4001}).connection == 0);
  CHECK(first_pong(world, {1, 2, challenge.cookie}, stranger).connection != 0);
  CHECK(first_pong(world, {1, 1}, neighbour).connection != 0);
  world.run_for(121s);
  CHECK(world.engine().drops()[Drop::lease_expired] == 2);
  CHECK(first_pong(world, {1, 3, challenge.cookie}, stranger).connection == 0);
}

TEST_CASE("control from another machine needs the key or a listed address") {
  SECTION("with neither set, clients can only follow") {
    World world(1, {}, metronome());
    Game& game = world.join({}, 0, {.key = key});
    CHECK_THAT(ask(world, game, {"stop"}).text, mentions("no key set"));
    world.inject(proto::encode({"/tactus/ctl/stop"}), stranger);
    CHECK(world.engine().schedule().newest().state == State::playing);
    CHECK(game.playhead.frame().state == State::playing);
    CHECK(world.engine().drops()[Drop::not_allowed] == 2);
  }
  SECTION("the key") {
    World world(1, {.access = {.key = key}}, metronome());
    CHECK_THAT(ask(world, world.join({}), {"stop"}).text, mentions("missing or wrong"));
    CHECK_THAT(ask(world, world.join({}, 0, {.key = "open sesame?"}), {"stop"}).text,
               mentions("missing or wrong"));
    CHECK(world.engine().schedule().newest().state == State::playing);
    CHECK(ask(world, world.join({}, 0, {.key = key}), {"stop"}).ok);
    CHECK(world.engine().schedule().newest().state == State::stopped);
  }
  SECTION("a listed desk, whose button sends 1 and then 0") {
    World world(1, {.access = {.control_from = {platform::parse_subnet("198.51.100.4/30")}}}, metronome());
    world.inject(proto::encode({"/tactus/ctl/reset", {1.0F}}), {proto::Host::v4(198, 51, 100, 8), 1});
    CHECK(world.engine().schedule().newest().epoch == 1);
    world.inject(proto::encode({"/tactus/ctl/reset", {1.0F}}), stranger);
    world.inject(proto::encode({"/tactus/ctl/reset", {0.0F}}), stranger);
    CHECK(world.engine().schedule().newest().epoch == 2);
  }
}

TEST_CASE("over UDP even the status needs the key") {
  World world(1, {.access = {.key = key}}, metronome());
  CHECK_THAT(ask(world, world.join({}), {"status"}).text, mentions("missing or wrong"));
}

TEST_CASE("a plain reply is whole, or a failure") {
  World world(1, {}, metronome());
  for (int client = 0; client < 20; ++client) world.join({});
  world.run_for(1s);
  world.inject(proto::encode({"/tactus/ctl/clients"}), neighbour);
  CHECK(messages_to(world, neighbour, "/tactus/done").empty());
  CHECK_THAT(std::get<std::string>(messages_to(world, neighbour, "/tactus/failed").at(0).arguments.at(1)),
             mentions("does not fit"));
}

TEST_CASE("a recorded command cannot be played again") {
  World world(1, {.access = {.key = key}}, metronome());
  Game& game = world.join({}, 0, {.key = key});
  world.recording = true;
  REQUIRE(ask(world, game, {"cue", {"first"}}).ok);
  REQUIRE(ask(world, game, {"cue", {"second"}}).ok);
  const std::vector<proto::Bytes> tape = world.recorded;
  REQUIRE(std::ranges::count(tape, proto::Request::address, [](const proto::Bytes& bytes) {
            return proto::decode(bytes).value().address;
          }) >= 2);
  game.cut_off = true;
  const auto replay = [&](const proto::Endpoint& from) {
    for (const proto::Bytes& datagram : tape) world.inject(datagram, from);
    return world.engine().schedule().cues().size();
  };
  CHECK(replay(game.peer.endpoint) == 2);
  subscribe(world, stranger);
  CHECK(replay(stranger) == 2);
  world.run_for(20s);
  CHECK(replay(game.peer.endpoint) == 2);
  world.restart_daemon();
  game.cut_off = false;
  world.run_for(2s);
  CHECK(replay(game.peer.endpoint) == 0);
}

TEST_CASE("a load is handed on with its sender, and its reply waits for the song") {
  World world(1, {.access = {.key = key}}, metronome());
  world.disk.save("a.ogg", {.length = 100s, .load_time = 20s});
  Game& game = world.join({}, 0, {.key = key});
  const Ticket ticket = world.send(game, {"load", {"a.ogg", "bpm=99"}});
  world.run_for(19s);
  REQUIRE(world.loads.size() == 1);
  CHECK(world.loads[0].asker.endpoint == game.peer.endpoint);
  CHECK(world.loads[0].request.bpm == Bpm{99});
  CHECK(!game.session.reply(ticket));
  world.run_for(2s);
  CHECK(game.session.reply(ticket).value().ok);
  CHECK(game.playhead.frame().chart);
}

TEST_CASE("the table and each address's rate have limits, which leave others alone") {
  World world(1, {.access = {.max_clients = 4, .max_clients_per_address = 2, .packets_per_second = 1000}},
              metronome());
  Game& game = world.join({});
  world.run_for(1s);
  CHECK(subscribe(world, {stranger.host, 1}).connection != 0);
  CHECK(subscribe(world, {stranger.host, 2}).connection != 0);
  CHECK(subscribe(world, {stranger.host, 3}).connection == 0);
  CHECK(subscribe(world, neighbour).connection != 0);
  CHECK(subscribe(world, {neighbour.host, 1}).connection == 0);

  world.run_for(1s);
  world.sent().clear();
  for (int i = 0; i < 2000; ++i)
    world.inject(proto::encode_message(proto::Ping{9, 9}), {game.peer.endpoint.host, 7});
  CHECK(world.sent().size() <= 500);
  CHECK(world.engine().drops()[Drop::rate_limit] >= 1500);
  CHECK_THAT(ask(world, game, {"stop"}).text, mentions("no key set"));
  CHECK_THAT(world.status(), mentions("\"rate_limit\":1"));
}

TEST_CASE("a plain subscriber chooses its ticks and how far ahead, and from afar shows a cookie and renews") {
  World world(1, {.divisions = {{"half", {1, 2}}}}, metronome());
  world.inject(proto::encode({"/tactus/subscribe", {9000.0F, "bar", 200.0F, "-"}}), stranger);
  const proto::Endpoint target{stranger.host, 9000};
  const std::string cookie = *messages_to(world, target, "/tactus/cookie").at(0).get<std::string>(0);
  world.inject(proto::encode({"/tactus/subscribe", {9000.0F, "bar", 200.0F, cookie}}), stranger);
  world.inject(proto::encode({"/tactus/subscribe"}), neighbour);
  world.inject(proto::encode({"/tactus/unsubscribe", {9000}}), stranger);
  world.run_for(100s);

  const auto bars = messages_to(world, target, "/tactus/bar");
  REQUIRE(bars.size() == 31);
  CHECK(*bars[0].get<std::int32_t>(0) == 0);
  CHECK(*bars[5].get<float>(1) == Approx(200).margin(0.1));
  CHECK(messages_to(world, target, "/tactus/beat").empty());
  CHECK(messages_to(world, neighbour, "/tactus/beat").size() == 200);
  CHECK(messages_to(world, neighbour, "/tactus/division").size() == 400);
}
