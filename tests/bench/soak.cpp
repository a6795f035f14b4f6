// Random commands at a daemon that plays through JACK: lost beats and growing memory. Arguments: MINUTES
#include <random>

#include "tests/bench/measure.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/sound_server.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

Command random_command(std::mt19937& random, const Words& songs) {
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const auto at = static_cast<At>(random() % 3);
  const double place = between(0, 25);
  switch (random() % 14) {
    case 0: return {"pause", {}, at};
    case 1: return {"stop", {}, at};
    case 2: return {"reset", {}, at};
    case 3: return {"seek", {place}, at};
    case 4: return {"speed", {between(0.5, 2)}, at};
    case 5: return {"loop", {place, place + between(0.3, 3)}, at};
    case 6: return {"loop", {"on"}, at};
    case 7: return {"volume", {between(0, 1)}, at};
    case 8: return {"cue", {"flash", place}, at};
    case 9: return {"load", {songs[random() % songs.size()], "bpm=" + std::to_string(between(100, 300))}, at};
    case 10: return {"status"};
    default: return {"play", {}, at};
  }
}

/// Counts the beats that do not follow on from the one before, or from where the song jumped to.
class BeatCheck {
 public:
  void see(const Event& event) {
    if (event.type == EventType::jump) {
      next_.reset();
      jumped_to_ = event.position;
    }
    if (event.type != EventType::beat) return;
    // A beat's length at the slowest tempo that is loaded.
    const bool follows =
        next_ ? event.index == *next_ : event.position - jumped_to_.value_or(event.position) < 600ms;
    lost += follows ? 0 : 1;
    next_ = event.index + 1;
    ++beats;
  }

  int beats = 0;
  int lost = 0;

 private:
  std::optional<std::int64_t> next_;
  std::optional<Position> jumped_to_;
};

void measure(const Words& words) {
  const Duration length = from_seconds(60 * number_at(words, 0));
  const Scratch folder;
  const JackServer jack;
  const Words songs{folder.write_audio("a.ogg", click_track(44'100, 30, 120, 0), 44'100),
                    folder.write_audio("b.mp3", click_track(48'000, 30, 120, 0), 48'000), ":demo"};
  OscPeer tool;
  Daemon daemon({"demo", "--paused", "--device", "system", "--to", tool.target()}, jack.environment());
  Client client = locked_client(daemon.server());
  std::mt19937 random(7440);
  BeatCheck check;
  int tool_beats = 0;
  const auto run_for = [&](Duration time) {
    for (const LocalTime end = now() + time; now() < end; std::this_thread::sleep_for(16ms)) {
      for (const Event& event : client.poll().events) check.see(event);
      while (const auto heard = tool.receive(0s)) tool_beats += heard->address == "/tactus/beat" ? 1 : 0;
      while (daemon.read_line(0s)) {
      }
    }
  };
  run_for(100ms);

  int commands = 0;
  std::vector<double> memory;
  for (int tenth = 0; tenth < 10; ++tenth) {
    std::vector<double> samples;
    for (const LocalTime end = now() + length / 10; now() < end; ++commands) {
      client.send(random_command(random, songs));
      run_for(1ms * (random() % 1200));
      samples.push_back(megabytes(daemon, "VmRSS:") - megabytes(daemon, "RssShmem:"));
    }
    memory.push_back(quantile(samples, 0.5));
  }
  client.stop();
  run_for(5s);
  const auto status = nlohmann::json::parse(daemon.ctl({"status"}).output);
  record("soak", {{"minutes", to_seconds(length) / 60},
                  {"commands", commands},
                  {"xruns", status.at("xruns").get<int>()},
                  {"beats", check.beats},
                  {"lost", check.lost},
                  {"tool_lost", std::abs(check.beats - tool_beats)},
                  {"early_mb", memory[3]},
                  {"late_mb", memory.back()}});
  daemon.stop();
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
