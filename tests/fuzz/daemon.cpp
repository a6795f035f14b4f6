// The daemon's handlers: any datagrams and commands, from this machine and from a stranger, as time passes.
#include <cstdlib>

#include "lib/wire/command_codec.hpp"
#include "tests/fuzz/network_script.hpp"
#include "tests/sim/world.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

Command any_command(FuzzedDataProvider& input) {
  const Verb& verb = verbs()[input.ConsumeIntegralInRange<std::size_t>(0, verbs().size() - 1)];
  Command command{std::string(verb.name), {}, static_cast<At>(input.ConsumeIntegralInRange(0, 2))};
  for (int count = input.ConsumeIntegralInRange(0, 2); count > 0; --count) {
    command.arguments.push_back(input.ConsumeBool() ? Argument{input.ConsumeIntegral<std::int16_t>() / 100.0}
                                                    : Argument{input.ConsumeRandomLengthString(40)});
  }
  return command;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const LoadedSong song = test_song(4s);
  const proto::Endpoint local{proto::Host::v4(127, 0, 0, 1), 5};
  const proto::Endpoint stranger{proto::Host::v4(198, 51, 100, 7), 5};
  FuzzedDataProvider input(data, size);
  World world(1,
              {.divisions = {{"half", {1, 2}}},
               .outputs = {{.to = {local.host, 9}, .name = "a"},
                           {.name = "b", .protocol = Protocol::midi},
                           {.name = "c", .protocol = Protocol::artnet}},
               .access = {.max_clients = 4}},
              input.ConsumeBool() ? song : metronome());
  world.sent().clear();
  world.inject(proto::encode_message(proto::Ping{1, 1}), local);
  const auto pong = std::get<proto::Pong>(
      std::get<proto::Message>(proto::decode_message(*proto::decode(world.sent().front().bytes))));

  for (std::uint32_t step = 1; step < 64 && input.remaining_bytes() > 0; ++step) {
    proto::Bytes bytes;
    switch (input.ConsumeIntegralInRange(0, 7)) {
      case 0: bytes = fuzz::any_datagram(input); break;
      case 1: bytes = proto::encode_message(proto::Ping{1, step, {}, {pong.boot, step, 1}}); break;
      case 2: bytes = proto::encode_message(proto::Ack{1, {pong.boot, step, step}}); break;
      case 3: bytes = proto::encode_message(proto::Fetch{1, song.document->hash, {0, 1, step}}); break;
      case 4:
        bytes = proto::encode({"/tactus/subscribe", {7, "beat cue", 100.0F, "aaaaaaaaaaaaaaaa"}});
        break;
      case 5:
        for (const PrepareSong& load : std::exchange(world.loads, {}))
          world.engine().prepared(load.job, song, world.daemon_time());
        world.run_for(10ms * input.ConsumeIntegralInRange(0, 100));
        continue;
      default:
        bytes = proto::encode_message(
            proto::Request{pong.boot, pong.connection, step, wire::encode_command(any_command(input))});
    }
    bytes = fuzz::damaged(bytes, input);
    const bool strange = input.ConsumeIntegralInRange(0, 7) == 7;
    world.turn();
    world.sent().clear();
    const std::uint32_t cues = world.engine().schedule().next_cue_serial();
    world.inject(bytes, strange ? stranger : local);
    std::size_t replied = 0;
    for (const Sent& sent : world.sent()) replied += sent.to.host == stranger.host ? sent.bytes.size() : 0;
    if (strange && (replied > bytes.size() || world.engine().schedule().next_cue_serial() != cues))
      std::abort();
  }
  world.run_for(200ms);
  return 0;
}
