// A client's handlers: a real daemon's datagrams, damaged, with a game polling all the while.
#include <cstdlib>

#include "tests/fuzz/network_script.hpp"
#include "tests/sim/world.hpp"

using namespace tactus;
using namespace tactus::sim;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const LoadedSong song = test_song(4s);
  const proto::Endpoint address{proto::Host::v4(127, 0, 0, 1), 5};
  FuzzedDataProvider input(data, size);
  World world(1,
              {.sources = {.transport = {.loop = input.ConsumeBool()}},
               .divisions = {{"half", {1, 2}}},
               .access = {.max_clients = 4}},
              song);
  Session session({.divisions = {{"own", {3, 1}}}}, 1);
  Playhead playhead;
  const auto now = [&] { return LocalTime{world.now() + 100s}; };

  for (int step = 0; step < 48 && input.remaining_bytes() > 0; ++step) {
    const int action = input.ConsumeIntegralInRange(0, 7);
    if (action == 0) session.receive(fuzz::any_datagram(input), now());
    if (action == 1)
      session.send({input.PickValueInArray({"cue", "seek", "pause", "play", "status"}), {1.5}}, now());
    for (const proto::Bytes& datagram : session.advance(now())) world.inject(datagram, address);
    world.run_for(1ms * input.ConsumeIntegral<std::uint8_t>());
    for (const Sent& sent : std::exchange(world.sent(), {}))
      session.receive(fuzz::damaged(sent.bytes, input), now());

    const Frame& frame = playhead.poll(session.view(), now());
    if (!(frame.beat_phase >= 0 && frame.beat_phase <= 1) || frame.events.size() > Playhead::max_events)
      std::abort();
    for (const Event& event : frame.events) {
      if (std::string(event.name).size() > proto::max_document_bytes) std::abort();
    }
    frame.upcoming_cues(Beats{4});
    session.sync(now());
  }
  return 0;
}
