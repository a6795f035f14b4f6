// A second Ableton Link peer, against a client of the daemon. The benchmark measures how close they are.
#include "tests/interop/link_peer.hpp"
#include "tests/interop/setup.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

/// Waits until both have held that tempo, and the same place in the bar, for a second on end.
void require_agreement(const OtherLinkProgram& peer, Client& client, Bpm bpm) {
  Duration error{};
  LocalTime last_apart = now();
  const bool agreed = eventually([&] {
    error = peer.phase_error(client);
    if (!peer.shares_tempo(client, bpm) || std::chrono::abs(error) > 5ms) last_apart = now();
    return now() - last_apart > 1s;
  });
  INFO("the peer is at " << peer.bpm().value << " BPM, and the client at " << client.poll().bpm.value
                         << " BPM and " << to_milliseconds(error) << " ms ahead");
  REQUIRE(agreed);
}

void require_state(Client& client, State state) {
  INFO(to_string(state));
  REQUIRE(eventually([&] { return client.poll().state == state; }));
}

}  // namespace

TEST_CASE("a Link peer takes our tempo and our bar line, and keeps them through changes") {
  OtherLinkProgram peer({97});
  Daemon daemon({"metronome", "--bpm", "233", "--device", "null", "--to", "link"});
  Client client = Client::connect({.server = daemon.server()});
  require_agreement(peer, client, {233});
  command(daemon, {"bpm", "187.5"});
  require_agreement(peer, client, {187.5});
  peer.set_bpm({120});
  require_agreement(peer, client, {187.5});
  daemon.stop();
}

TEST_CASE("a follower takes a Link peer's tempo and bar line, and never moves the peer") {
  const int beats = GENERATE(4, 3);
  OtherLinkProgram peer({197});
  const Duration origin = peer.origin();
  Daemon daemon({"follow", "link", "--meter", std::to_string(beats) + "/4"});
  Client client = Client::connect({.server = daemon.server()});
  require_state(client, State::locked);
  require_agreement(peer, client, {197});
  CHECK(client.poll().meter.beats == beats);
  CHECK(peer.tempo_changes() == 0);
  CHECK(std::chrono::abs(peer.origin() - origin) < 100us);

  peer.set_bpm({151.5});
  require_agreement(peer, client, {151.5});
  daemon.stop();
}

TEST_CASE("a follower that starts first leaves a Link peer's tempo and beats alone") {
  Daemon daemon({"follow", "link"});
  Client client = Client::connect({.server = daemon.server()});
  require_state(client, State::listening);
  // Of two Link sessions, one that is older by half a second takes the other over.
  std::this_thread::sleep_for(1500ms);
  CHECK(client.poll().state == State::listening);

  const OtherLinkProgram peer({97});
  const Duration origin = peer.origin();
  require_state(client, State::locked);
  require_agreement(peer, client, {97});
  CHECK(peer.tempo_changes() == 0);
  CHECK(std::chrono::abs(peer.origin() - origin) < 100us);
  daemon.stop();
}

TEST_CASE("a follower keeps to a Link peer at both ends of its range of tempos") {
  OtherLinkProgram peer({120});
  Daemon daemon({"follow", "link"});
  Client client = Client::connect({.server = daemon.server()});
  require_state(client, State::locked);
  for (const Bpm bpm : {Bpm{20}, Bpm{999}}) {
    peer.set_bpm(bpm);
    require_agreement(peer, client, peer.bpm());
  }
  daemon.stop();
}

TEST_CASE(
    "with start and stop sync, each starts and stops the other, and Tactus starts on the peer's bar line") {
  const bool leads = GENERATE(true, false);
  const Scratch folder;
  OtherLinkProgram peer({240});
  peer.set_playing(true);
  // A session that is older by half a second keeps its time.
  std::this_thread::sleep_for(1s);
  Daemon daemon(leads ? paused_song(folder, 400, 240, 0s, {"--to", "link", "--link-start-stop"})
                      : Words{"follow", "link", "--paused", "--link-start-stop"});
  Client client = Client::connect({.server = daemon.server()});
  const State running = leads ? State::playing : State::locked;
  // Joining a session that plays starts nothing.
  std::this_thread::sleep_for(2500ms);
  CHECK(client.poll().state == State::paused);

  command(daemon, {"play"});
  require_state(client, running);
  require_agreement(peer, client, {240});
  command(daemon, {"stop"});
  REQUIRE(eventually([&] { return !peer.is_playing(); }));
  command(daemon, {"play"});
  REQUIRE(eventually([&] { return peer.is_playing(); }));
  require_agreement(peer, client, {240});

  peer.set_playing(false);
  require_state(client, State::stopped);
  const Duration origin = peer.origin();
  peer.set_playing(true);
  require_state(client, running);
  require_agreement(peer, client, {240});
  // Tactus had no need to pull it.
  CHECK(std::chrono::abs(peer.origin() - origin) < 5ms);
  daemon.stop();
}
