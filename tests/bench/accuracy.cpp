// The time that a client reports for a beat, against a recording of its click. Arguments: SECONDS
#include <fcntl.h>
#include <sys/stat.h>

#include "tests/bench/measure.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/sound_server.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

constexpr double bpm = 410;
constexpr double first_beat = 0.25;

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

/// A click's height gives its index modulo 64, and the clicks before it give the rest.
std::vector<std::pair<std::size_t, double>> indexed(const std::vector<FoundClick>& clicks,
                                                    std::size_t beats) {
  std::vector<std::pair<std::size_t, double>> found;
  std::size_t index = 0;
  for (const FoundClick& click : clicks) {
    const std::size_t ahead = (click.index - index) % 64;
    if (ahead < 8 && index + ahead < beats) found.emplace_back(index += ahead, click.frame);
  }
  return found;
}

Words play_command(const std::string& song, const std::string& device) {
  return {"play",     song,       "--bpm", std::to_string(bpm), "--first-beat", std::to_string(first_beat),
          "--paused", "--device", device};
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
  Words command = play_command(song, "pulse");
  command.insert(command.end(), {"--config", folder.write("rate.toml", "audio.rate = 48000")});
  const Daemon daemon(command, pulse.environment());
  const std::string pipe = folder.path("monitor");
  mkfifo(pipe.c_str(), 0600);
  std::optional<Process> monitor(
      std::in_place,
      Words{
          "sh", "-c",
          R"(exec parec -d null.monitor --format=float32le --rate=48000 --channels=1 --latency-msec=5 >"$0")",
          pipe},
      pulse.environment());

  std::vector<float> recording;
  std::vector<std::pair<double, LocalTime>> origins;  // By each read: its last frame, and when frame 0 was.
  std::thread reader([&] {
    const int handle = open(pipe.c_str(), O_RDONLY | O_CLOEXEC);
    std::array<float, 16384> samples{};
    for (ssize_t bytes = 0; (bytes = read(handle, samples.data(), sizeof samples)) > 0;) {
      const LocalTime time = now();
      recording.insert(recording.end(), samples.begin(), samples.begin() + bytes / 4);
      const auto frames = static_cast<double>(recording.size());
      origins.emplace_back(frames, time - from_seconds(frames / server_rate));
    }
    close(handle);
  });
  std::this_thread::sleep_for(3s);
  const std::vector<TimedBeat> beats = play(daemon);
  monitor.reset();
  reader.join();

  std::vector<double> errors;
  for (const auto& [index, frame] : indexed(find_clicks(recording), beats.size())) {
    LocalTime origin = LocalTime::max();
    for (const auto& [place, time] : origins) {
      if (std::abs(place - frame) < 2 * server_rate) origin = std::min(origin, time);
    }
    errors.push_back(microseconds(beats[index].due - origin - from_seconds(frame / server_rate)));
  }
  record_spread("pulse", errors);
  // The monitor hands over each block before the sink counts it as played.
  const double constant = quantile(errors, 0.5);
  for (double& error : errors) error -= constant;
  record_spread("pulse less its bias", errors);
}

void measure(const Words& words) {
  const double seconds = number_at(words, 0);
  const Scratch folder;
  const std::string song =
      folder.write_audio("clicks.flac", click_track(44'100, seconds, bpm, first_beat), 44'100);
  on_jack(song, seconds);
  on_pulse(song, folder);
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
