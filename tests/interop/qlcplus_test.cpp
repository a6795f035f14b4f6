// QLC+ with the show in desk.qxw, watched through the dimmers that it drives.
#include <algorithm>
#include <array>
#include <cmath>

#include "tests/interop/setup.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/support/takes.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

// A beat is a whole number of QLC+'s 20 ms frames, so that a few seconds show the tempo.
constexpr int bpm = 200;
constexpr double tolerance = 0.005;

enum Chaser : std::uint8_t { osc, os2l, tapped };

class Desk {
 public:
  Desk() {
    watch_until([this] { return !steps(tapped).empty(); });
    await_listener("--udp", "7700");
    await_listener("--tcp", "9996");
  }

  /// When the chaser took each step, as of the last wait.
  const std::vector<LocalTime>& steps(Chaser chaser) const { return steps_.at(chaser); }

  /// Reads the dimmers as they change, since a datagram that waits for long loses its time of arrival.
  template <class Condition>
  void watch_until(Condition condition) {
    const bool came = eventually([&] {
      read_dimmers();
      return condition();
    });
    INFO(program_.errors());
    REQUIRE(came);
  }

 private:
  void read_dimmers() {
    while (const auto datagram = dimmers_.receive()) {
      const proto::OscMessage message = proto::decode(datagram->bytes).value();
      const long step = std::lround(std::get<float>(message.arguments.at(0)) * 255);
      if (step == 0) continue;
      auto& times = steps_.at(std::stoul(message.address.substr(message.address.rfind('/') + 1)));
      // Two steps within one frame show as one change.
      while ((std::ssize(times) - step) % 3 != 0) times.push_back(datagram->time);
    }
  }

  platform::UdpSocket dimmers_ = platform::UdpSocket::bound_to({proto::Host::v4(127, 0, 0, 1), 9100});
  Scratch home_;
  Process program_{{"qlcplus", "--operate", "--open", TACTUS_DESK},
                   {"QT_QPA_PLATFORM=offscreen", "HOME=" + home_.path(), "XDG_RUNTIME_DIR=" + home_.path(),
                    "XDG_CONFIG_HOME=" + home_.path()}};
  std::array<std::vector<LocalTime>, 3> steps_;
};

struct DeskSteps {
  std::size_t osc_steps = 0;
  std::size_t os2l_steps = 0;
  double chaser_bpm = 0;

  bool has_steps(std::size_t count) const { return osc_steps == count && os2l_steps == count; }
  friend std::ostream& operator<<(std::ostream& out, const DeskSteps& show) {
    return out << show.osc_steps << " steps over OSC, " << show.os2l_steps << " over OS2L, a chaser at "
               << show.chaser_bpm << " BPM";
  }
};

/// The median over every run of half of the steps, which a few late frames do not move.
double tempo_of(const std::vector<LocalTime>& steps) {
  const std::size_t span = steps.size() / 2;
  if (span == 0) return 0;
  std::vector<double> tempos;
  for (std::size_t first = 0; first + span < steps.size(); ++first)
    tempos.push_back(60 * static_cast<double>(span) / to_seconds(steps[first + span] - steps[first]));
  std::ranges::sort(tempos);
  return tempos.at(tempos.size() / 2);
}

Daemon start_daemon(const Scratch& folder, int beats, const OscPeer& witness) {
  return Daemon(
      paused_song(folder, beats, bpm, 100ms, {"--to", "qlcplus", "--to", "os2l", "--to", witness.target()}));
}

DeskSteps play_through(Daemon& daemon, OscPeer& witness, Desk& desk) {
  daemon.await_error("connected");
  command(daemon, {"play"});
  desk.watch_until([&] {
    const auto heard = witness.receive(0s);
    return heard && heard->address == "/tactus/end";
  });
  const std::vector<LocalTime> to_the_music = desk.steps(tapped);
  // The chaser runs on at the tapped tempo, which also gives a late or stray step time to show.
  desk.watch_until([&] { return desk.steps(tapped).size() >= to_the_music.size() + 2; });
  daemon.stop();
  return {desk.steps(osc).size(), desk.steps(os2l).size(), tempo_of(to_the_music)};
}

}  // namespace

TEST_CASE("QLC+ steps its cue lists once a beat, and its tapped chaser keeps our tempo") {
  constexpr int beats = 20;
  const DeskSteps show = best_take(
      [] {
        const Scratch folder;
        OscPeer witness;
        Desk desk;
        Daemon daemon = start_daemon(folder, beats, witness);
        return play_through(daemon, witness, desk);
      },
      [](const DeskSteps& take) {
        return take.has_steps(beats) && std::abs(take.chaser_bpm / bpm - 1) <= tolerance;
      });
  CHECK(show.osc_steps == beats);
  CHECK(show.os2l_steps == beats);
  CHECK(std::abs(show.chaser_bpm / bpm - 1) <= tolerance);
}

TEST_CASE("a QLC+ that starts after the daemon gets each beat from then on, and none from before") {
  constexpr int beats = 5;
  const DeskSteps show = best_take(
      [] {
        const Scratch folder;
        OscPeer witness;
        Daemon daemon = start_daemon(folder, beats, witness);
        command(daemon, {"play"});
        witness.await("/tactus/end");
        Desk desk;
        return play_through(daemon, witness, desk);
      },
      [](const DeskSteps& take) { return take.has_steps(beats); });
  CHECK(show.osc_steps == beats);
  CHECK(show.os2l_steps == beats);
}
