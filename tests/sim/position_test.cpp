// A daemon that follows another player's position, and what clients see ahead of a song, in virtual time.
#include "tests/chase/player.hpp"
#include "tests/sim/outputs.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

/// At 120 BPM, with a cue on each beat that is named by its number.
Chart numbered_cues() {
  Chart chart{.has_tempo = true};
  for (int beat = 0; beat < 120; ++beat) chart.cues.push_back({at_seconds(beat * 0.5), std::to_string(beat)});
  return chart;
}

struct CueDesk {
  explicit CueDesk(SourceKind source) : world(1, setup(source), {}) {
    world.disk.save("song", {numbered_cues(), 60s});
    world.run_for(2s);
  }

  static Setup setup(SourceKind source) {
    Setup setup = configured(to("osc") + "signals = 'cue'");
    setup.sources.first = source;
    setup.access.key = "secret";
    return setup;
  }

  /// The player reports thirty times a second, in plain OSC.
  void hear(
      const test::Player& player,
      const std::function<proto::OscArgument(double)>& typed = [](double seconds) { return seconds; }) {
    const proto::Endpoint from{proto::Host::v4(127, 0, 0, 1), 5000};
    began = world.now();
    while (world.now() - began < from_seconds(player.end())) {
      const double now = to_seconds(world.now() - began);
      world.inject(proto::encode({"/tactus/position", {typed(player.reported(now))}}), from);
      world.run_for(33ms);
    }
  }

  std::string cues() {
    std::string text;
    for (const Sent& sent : take(world)) {
      const std::string id = *proto::decode(sent.bytes)->get<std::string>(0);
      times[id] = to_seconds(sent.time - began);
      text += id + " ";
    }
    return text;
  }

  std::string seen_by_game() const {
    std::string text;
    for (const Seen& seen : game.seen) {
      if (seen.event.type == EventType::cue) text += seen.name + " ";
    }
    return text;
  }

  std::string refusal(const Command& command) {
    const Ticket ticket = world.send(game, command);
    world.run_for(50ms);
    return game.session.reply(ticket).value().text;
  }

  std::vector<double> upcoming(Duration ahead) {
    std::vector<double> found;
    world.on_poll = [&](const Game& polled) {
      found.clear();
      for (const Cue& cue : polled.playhead.frame().upcoming_cues(ahead))
        found.push_back(to_seconds(cue.time));
    };
    world.run_for(40ms);
    world.on_poll = {};
    return found;
  }

  World world;
  Game& game = world.join({}, 0, {.key = "secret"});
  TrueTime began{};
  std::map<std::string, double> times;
};

}  // namespace

TEST_CASE("outputs and clients get each cue once and on time, from positions of any OSC type") {
  const int type = GENERATE(0, 1, 2);
  CueDesk desk(SourceKind::position);
  desk.world.command({"load", {"song"}});
  desk.world.run_for(1s);
  const auto player = test::Player(0.02322, 200e-6)
                          .wait(0.3)
                          .play_to(2.2)
                          .wait(1)
                          .play_to(3.2)
                          .seek(20)
                          .play_to(22.2)
                          .wait(1);
  desk.hear(player, [&](double seconds) -> proto::OscArgument {
    if (type == 0) return static_cast<float>(seconds);
    return type == 1 ? proto::OscArgument{seconds} : fmt::format("{:.4f}", seconds);
  });
  CHECK(desk.cues() == "0 1 2 3 4 5 6 40 41 42 43 44 ");
  CHECK(desk.seen_by_game() == "0 1 2 3 4 5 6 40 41 42 43 44 ");
  CHECK(desk.times["44"] == Approx(6.5).margin(0.003));
  CHECK_THAT(desk.world.status(), mentions(R"("state":"paused")") && mentions(R"("source":"position")"));
  CHECK(desk.world.engine().warnings().entries().empty());
  CHECK(desk.world.sounds_until <= desk.began);
}

TEST_CASE("a player that goes away is coasted over, and then the operator is told") {
  CueDesk desk(SourceKind::position);
  desk.world.command({"load", {"song"}});
  desk.world.run_for(1s);
  desk.hear(test::Player(0.01).wait(0.1).play_to(1.2));
  desk.world.run_for(10s);
  CHECK(desk.cues() == "0 1 2 3 4 5 6 7 8 ");
  CHECK_THAT(desk.world.status(),
             mentions(R"("state":"paused")") && mentions("no position has come for 3 s"));
}

TEST_CASE("a player that says nothing while it is paused is taken up where it left off") {
  CueDesk desk(SourceKind::position);
  desk.world.command({"load", {"song"}});
  desk.world.run_for(100ms);
  for (int report = 0; report < 80; ++report) {
    desk.world.command({"position", {report * 0.03}});
    desk.world.run_for(report == 40 ? 6s : 30ms);
  }
  // Those up to 8 came as it coasted.
  CHECK(desk.cues() == "0 1 2 3 4 5 6 7 8 ");
  CHECK(to_seconds(desk.world.engine().schedule().newest().position_at(desk.world.daemon_time())) ==
        Approx(2.4).margin(0.01));
}

TEST_CASE("the operator can halt what follows a player, and cannot move it") {
  CueDesk desk(SourceKind::position);
  desk.world.command({"load", {"song"}});
  desk.world.run_for(1s);
  desk.hear(test::Player(0.01).wait(0.1).play_to(1.2));
  CHECK_THAT(desk.refusal({"position", {30}}), mentions("another player is leading"));
  CHECK_THAT(desk.refusal({"seek", {30}}), mentions("the player decides"));
  desk.world.command({"pause"});
  desk.hear(test::Player(0.01).seek(1.3).play_to(5.2));
  CHECK(desk.cues() == "0 1 2 ");
  desk.world.command({"play"});
  desk.hear(test::Player(0.01).seek(5.2).play_to(6.2));
  CHECK(desk.cues() == "11 12 ");
}

TEST_CASE("a daemon that plays its own song says that it takes no position, and only now and then") {
  CueDesk desk(SourceKind::song);
  desk.hear(test::Player(0.01).play_to(3));
  REQUIRE(desk.world.engine().warnings().entries().size() == 1);
  CHECK_THAT(desk.world.status(), mentions("tactus follow position"));
}

TEST_CASE("a client sees through a seek that waits at the daemon, and through its cancelling") {
  CueDesk desk(SourceKind::song);
  desk.world.command({"load", {"song"}});
  desk.world.run_for(1300ms);
  const Ticket seek = desk.world.send(desk.game, {"seek", {30}, At::bar});
  CHECK(desk.upcoming(1400ms) == std::vector{1.5, 30.0, 30.5});
  CHECK(desk.refusal({"cancel", {"ticket", static_cast<double>(seek)}}).empty());
  CHECK(desk.upcoming(1400ms) == std::vector{1.5, 2.0, 2.5});
}

TEST_CASE("a count-in is clicked and gives no song or cue, at a load and on resuming") {
  CueDesk desk(SourceKind::song);
  desk.world.command({"load", {"song", "start=10", "count-in=1"}});
  desk.world.run_for(2900ms);
  REQUIRE(desk.world.clicks.size() == 4);
  REQUIRE(desk.world.entries.size() == 1);
  CHECK(to_seconds(desk.world.entries[0].first - desk.world.clicks[0]) == Approx(2).margin(1e-4));
  CHECK(to_seconds(desk.world.entries[0].second) == Approx(10).margin(1e-4));
  desk.world.command({"pause"});
  desk.world.run_for(1s);
  desk.world.command({"play", {"count-in=2"}});
  desk.world.run_for(4800ms);
  REQUIRE(desk.world.clicks.size() == 12);
  REQUIRE(desk.world.entries.size() == 2);
  CHECK(desk.world.entries[1].first > desk.world.clicks.back());
  CHECK(desk.cues() == "20 21 22 23 ");
  CHECK(desk.seen_by_game() == "20 21 22 23 ");
}
