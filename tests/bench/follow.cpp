// A client that follows a game's own player, beside the usual method: in virtual time, and on the real
// players of Godot and Chromium, whose sound is recorded. Arguments: SECONDS
//
// A real game is given `song` or `practice`, the song's file and its seconds. It prints the id of the process
// that feeds the sound server, and at its end a line for each frame: the time, the drawn position, the
// input's position, the beats and jumps that came, and the engine's own position.
#include <fmt/format.h>

#include <csignal>
#include <future>
#include <sstream>

#include "tests/bench/follow/coded_song.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

struct Comparison {
  void add(const Trace& ours, const Trace& theirs, const std::vector<Sounding>& heard,
           std::optional<double> underrun) {
    tactus.add(ours, heard, true, underrun);
    usual.add(theirs, heard, false, underrun);
  }
  void record(const std::string& name, bool calibrated) const {
    tactus.record("tactus " + name, calibrated);
    usual.record("usual " + name, calibrated);
  }

  Marks tactus;
  Marks usual;
};

std::vector<Sounding> sound_of(const Player& player) {
  std::vector<Sounding> heard;
  for (const Player::Beat& ms : player.beats(0.001)) heard.push_back({ms.time, ms.index});
  return heard;
}

void play_virtually(Comparison& comparison, const Player& player, double fps,
                    std::optional<double> underrun) {
  FollowingGame game({.chart = chart_of_beats(400)});
  Trace ours;
  Trace theirs;
  game.after_frame = [&] {
    const auto count = [&](EventType type) {
      return static_cast<int>(std::ranges::count(game.frame->events, type, &Event::type));
    };
    ours.push_back({game.now, to_seconds(game.frame->position), to_seconds(game.frame->input.position),
                    count(EventType::beat), count(EventType::jump) > 0});
    add_usual(theirs, game.now, player.reported(game.now));
  };
  game.run(player, fps);
  comparison.add(ours, theirs, sound_of(player), underrun);
}

void in_virtual_time() {
  for (const double step : {0.010, 0.02322, 0.04644}) {
    Comparison comparison;
    double worst_median = 0;
    for (const double fps : {30, 60, 144, 240}) {
      for (const double drift : {-200e-6, 200e-6}) {
        for (const bool plain : {true, false}) {
          const std::size_t before = comparison.tactus.errors.size();
          play_virtually(comparison, plain ? plain_song(step, drift) : practice(step, drift), fps,
                         plain ? std::optional{60.45} : std::nullopt);
          std::vector<double> sizes;
          for (const double error : std::span(comparison.tactus.errors).subspan(before))
            sizes.push_back(std::abs(error));
          worst_median = std::max(worst_median, 1000 * quantile(sizes, 0.5));
        }
      }
    }
    const std::string name = fmt::format("steps of {:.0f} ms", step * 1000);
    comparison.record(name, false);
    record("worst " + name, {{"median_ms", worst_median}});
  }
}

void play_really(Comparison& comparison, Words command, const std::string& plan, const std::string& song,
                 double seconds) {
  const PulseServer pulse;
  PulseMonitor monitor(pulse);
  std::this_thread::sleep_for(3s);
  command.insert(command.end(), {plan, song, std::to_string(seconds)});
  Process game(command, pulse.environment());
  const int feeder = std::stoi(game.await_line("feeder ").substr(7));
  std::optional<double> underrun;
  if (plan == "song") {
    std::this_thread::sleep_for(from_seconds(seconds / 3 + 0.2));
    underrun = to_seconds(now().time_since_epoch());
    // The server's buffer covers the first part of this.
    kill(feeder, SIGSTOP);
    std::this_thread::sleep_for(110ms);
    kill(feeder, SIGCONT);
  }
  Trace ours;
  Trace theirs;
  while (const auto line = game.read_line(from_seconds(seconds) + patience)) {
    Belief frame;
    int jumps = 0;
    double engine = 0;
    if (!(std::istringstream(*line) >> frame.time >> frame.drawn >> frame.input >> frame.beats >> jumps >>
          engine))
      continue;
    frame.jumped = jumps > 0;
    ours.push_back(frame);
    add_usual(theirs, frame.time, engine);
  }
  if (game.wait() != 0 || ours.empty()) throw std::runtime_error(command[0] + " failed: " + game.errors());
  monitor.stop();
  comparison.add(ours, theirs, decode_song(monitor), underrun);
}

void measure(const Words& words) {
  const double seconds = number_at(words, 0);
  in_virtual_time();
  const Scratch folder;
  const std::string song =
      folder.write_audio("song.wav", coded_song(std::max(seconds, 60.0) + 5), server_rate);
  // Chromium takes the server's default rate, and not its sink's.
  setenv("PULSE_CONFIG", folder.write("daemon.conf", "default-sample-rate = 48000\n").c_str(), 1);
  const auto start = [&](const Words& command) {
    return std::async(std::launch::async, [&, command] {
      Comparison comparison;
      play_really(comparison, command, "song", song, seconds);
      play_really(comparison, command, "practice", song, std::min(seconds, 55.0));
      return comparison;
    });
  };
  auto chromium = start({"node", "tests/bench/follow/chromium.js"});
  if (const char* godot = std::getenv("TACTUS_GODOT")) {
    start({godot, "--path", "build/bench-godot", "--display-driver", "headless", "--audio-driver",
           "PulseAudio", "--max-fps", "60", "--script", "res://game.gd", "--"})
        .get()
        .record("Godot", true);
  }
  chromium.get().record("Chromium", true);
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
