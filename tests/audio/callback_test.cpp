// The callback with the threads around it. Sanitizers watch these for races and for what a callback may not
// do.
#include <cstdlib>

#include "daemon/audio/detection_worker.hpp"
#include "daemon/audio/devices.hpp"
#include "daemon/audio/player.hpp"
#include "daemon/media/demo/demo.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/sound_server.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

/// Every kind of command, many times over, while the callback runs.
void exercise(const std::shared_ptr<Stream>& stream) {
  const auto sound = std::make_shared<const Sound>(Sound{demo_audio(), demo_audio()()->format()});
  std::atomic<int> warnings = 0;
  Routes routes;
  routes.set("main", {0});
  routes.set("ltc", {1});
  Player player([&](const std::string&) { ++warnings; }, routes);
  player.attach(stream);
  for (int round = 0; round < 20; ++round) {
    const std::int64_t frame = stream->frames_done() + 2048;
    const VoicePlan plan{sound,
                         at_seconds(round),
                         round % 2 == 0 ? 1 : 1.5,
                         Loop{at_seconds(round), at_seconds(round + 0.05)},
                         round % 4 == 1,
                         1};
    CHECK(player.obey(SwitchVoice{frame, plan, round % 3 == 0 ? 4096 : 0}));
    CHECK(player.obey(
        MoveFader{1, static_cast<std::size_t>(round % 2), {frame, frame + 3000, 1, 0.5, round % 3 == 0}}));
    CHECK(player.obey(SwitchTimecode{frame, plan.start, plan.speed, plan.loop}));
    CHECK(player.obey(round % 2 == 0 ? SoundCommand{PlayOnce{frame, sound}} : Hush{frame}));
    CHECK(player.obey(Expect{sound}));
    CHECK(player.obey(Click{frame, round % 4 == 0}));
    CHECK(player.obey(SetVolume{static_cast<float>(round) / 20, frame}));
    REQUIRE(eventually([&] { return stream->frames_done() > frame; }, 1ms));
  }
  CHECK(player.obey(SwitchVoice{}));
  REQUIRE(eventually([&] { return stream->voices().back()->retired.load(); }, 1ms));
  CHECK(warnings == 0);
  Stamp stamp;
  REQUIRE(stream->stamps().pop(stamp));
  CHECK(stamp.frame == 0);
  CHECK(stamp.latency > 0s);
}

void listen(const std::shared_ptr<Stream>& stream) {
  std::atomic<double> heard = 0;
  DetectionWorker worker({}, 44'100, [&](const std::vector<Estimate>& estimates) {
    heard = to_seconds(estimates.back().heard);
  });
  // As after a device came back, ten seconds in and at another rate.
  worker.listen_to(stream, Position{10s});
  REQUIRE(eventually([&] { return heard > 10.2; }, 1ms));
  CHECK(heard <= 10 + static_cast<double>(stream->frames_done() + 1024) / server_rate);
}

}  // namespace

TEST_CASE("the callback, the decoder and the detector share only their rings", "[threads]") {
  const bool input = GENERATE(false, true);
  const auto stream = std::make_shared<Stream>(Stream::Layout{"thread", server_rate, 2, input, {}, 5ms});
  const std::jthread device([&](const std::stop_token& stop) {
    for (std::array<float, 1024> samples{}; !stop.stop_requested(); std::this_thread::sleep_for(2ms)) {
      stream->process({input ? samples.data() : nullptr, input ? nullptr : samples.data(), 512}, {});
    }
  });
  input ? listen(stream) : exercise(stream);
}

TEST_CASE("the callback keeps to its rules on a real stream, out and in") {
  const JackServer jack;
  setenv("JACK_DEFAULT_SERVER", jack.name().c_str(), 1);
  setenv("JACK_NO_START_SERVER", "1", 1);
  for (const bool input : {false, true}) {
    const Devices library;
    const DeviceSettings settings{.name = "system", .input = input};
    const auto device = library.open(library.find(settings).value(), settings);
    input ? listen(device->stream()) : exercise(device->stream());
  }
}
