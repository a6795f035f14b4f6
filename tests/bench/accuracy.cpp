// The time that a client reports for a beat, against a recording of its click. Arguments: SECONDS
#include "tests/bench/click_song.hpp"
#include "tests/support/pulse_monitor.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

struct TimedBeat {
  LocalTime due;
  /// When a game that adds up its frame times in a float would have it, had it started at position 0.
  Duration by_frame_times;
};

/// Plays the song to its end as a game at 60 frames a second.
std::vector<TimedBeat> play(const Daemon& daemon) {
  Client client = locked_client(daemon.server());
  std::vector<TimedBeat> beats;
  client.play();
  const LocalTime start = now();
  float summed = 0;
  for (LocalTime last = start;; std::this_thread::sleep_for(16667us)) {
    const Frame& frame = client.poll();
    summed += static_cast<float>(to_seconds(frame.time - std::exchange(last, frame.time)));
    for (const Event& event : frame.events) {
      if (event.type == EventType::end) return beats;
      if (event.type != EventType::beat || event.index < 0) continue;
      beats.push_back({event.due, frame.time - start - from_seconds(summed - to_seconds(event.position))});
    }
  }
}

void on_jack(const std::string& song, double seconds) {
  const JackServer jack;
  const Daemon daemon(play_command(song, "system"), jack.environment());
  JackProbe probe(jack, from_seconds(seconds + 20));
  probe.connect();
  const std::vector<TimedBeat> beats = play(daemon);
  probe.stop();

  const auto clicks = indexed(find_clicks(probe.recording()), beats.size());
  // The best case for that game: its first sample goes to the device in the very moment that it says "play".
  const auto [first, first_frame] = clicks.at(0);
  const LocalTime handed_over = probe.time_of(first_frame) - beats[first].by_frame_times - probe.latency();
  std::vector<double> steady;
  std::vector<double> all;
  std::vector<double> naive;
  for (const auto& [index, frame] : clicks) {
    all.push_back(microseconds(beats[index].due - probe.time_of(frame)));
    if (!probe.is_near_xrun(frame)) steady.push_back(all.back());
    naive.push_back(microseconds(handed_over + beats[index].by_frame_times - probe.time_of(frame)));
  }
  record_spread("jack", steady);
  record_spread("jack with xruns", all);
  record_spread("summing", naive);
}

void on_pulse(const std::string& song, const Scratch& folder) {
  const PulseServer pulse;
  const Daemon daemon(play_on_pulse(song, folder), pulse.environment());
  PulseMonitor monitor(pulse);
  std::this_thread::sleep_for(3s);
  const std::vector<TimedBeat> beats = play(daemon);
  monitor.stop();

  std::vector<double> errors;
  for (const auto& [index, frame] : indexed(find_clicks(monitor.recording()), beats.size()))
    errors.push_back(microseconds(beats[index].due - monitor.time_of(frame)));
  record_around_bias("pulse", errors);
}

void measure(const Words& words) {
  const double seconds = number_at(words, 0);
  const Scratch folder;
  const std::string song = write_click_song(folder, seconds);
  on_jack(song, seconds);
  on_pulse(song, folder);
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
