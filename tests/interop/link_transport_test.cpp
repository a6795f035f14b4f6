// The daemon's own Link peer against another, step by step.
#include "daemon/outputs/ports/link_peer.hpp"
#include "daemon/platform/clock.hpp"
#include "tests/interop/link_peer.hpp"
#include "tests/interop/setup.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

TEST_CASE("following a peer's stop does not undo the start that the peer has made since") {
  OtherLinkProgram peer({120});
  LinkPeer ours(true);
  const auto share = [&](bool playing) { return ours.share_transport(playing, daemon_now(), Quarters{4}); };
  share(false);
  REQUIRE(eventually([&] { return ours.read(Quarters{4}).peers == 1; }));
  std::this_thread::sleep_for(1s);
  share(true);
  REQUIRE(eventually([&] { return peer.is_playing(); }));

  peer.set_playing(false);
  REQUIRE(eventually([&] { return share(true).has_value(); }));
  peer.set_playing(true);
  std::this_thread::sleep_for(300ms);
  CHECK(eventually([&] {
    const auto theirs = share(false);
    return theirs && theirs->playing;
  }));
  CHECK(peer.is_playing());
}
