// What playing and listening cost: tick lateness, CPU, memory, start-up and a client's poll.
// Arguments: SECONDS (for each share of a core) STARTS MINUTES (of the long file)
#include <sndfile.h>

#include <random>

#include "tests/bench/measure.hpp"
#include "tests/support/allocations.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/sound_server.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

std::vector<float> stereo_noise(std::size_t frames) {
  std::minstd_rand random(1);
  std::vector<float> samples(2 * frames);
  for (float& sample : samples) sample = static_cast<float>(random() % 1000) / 2500 - 0.2F;
  return samples;
}

void playing(const JackServer& jack, const std::string& song, Duration length) {
  TickLateness ticks;
  const Daemon daemon({"play", song, "--bpm", "600", "--loop", "--device", "system", "--to", ticks.target()},
                      jack.environment());
  Client client = locked_client(daemon.server());
  const double cpu = cpu_seconds(daemon);
  const LocalTime start = now();
  for (; now() < start + length; std::this_thread::sleep_for(100ms)) ticks.collect(client);
  const std::vector<double> late = ticks.in_microseconds();
  record("playing " + song.substr(song.rfind('.') + 1),
         {{"core_percent", 100 * (cpu_seconds(daemon) - cpu) / to_seconds(now() - start)},
          {"tick_median_us", quantile(late, 0.5)},
          {"tick_p99_us", quantile(late, 0.99)}});
}

void listening(const Scratch& folder, Duration length) {
  const std::vector<float> clicks = click_track(44'100, to_seconds(length) + 10, 120, 0);
  const Daemon daemon({"listen", "--input", folder.write_audio("input.wav", clicks, 44'100)});
  std::this_thread::sleep_for(1s);
  const double cpu = cpu_seconds(daemon);
  const LocalTime start = now();
  std::this_thread::sleep_for(length);
  record("listening", {{"cpu_ms_a_second", 1000 * (cpu_seconds(daemon) - cpu) / to_seconds(now() - start)}});
}

void starting(const std::string& device, const Words& environment, const std::string& song, int starts) {
  std::vector<double> times;
  for (int attempt = 0; attempt < starts; ++attempt) {
    OscPeer tool;
    const LocalTime start = now();
    const Daemon daemon({"play", song, "--bpm", "120", "--device", device, "--to", tool.target()},
                        environment);
    times.push_back(to_milliseconds(tool.await("/tactus/beat").time - start));
  }
  record("starting " + device, {{"median_ms", quantile(times, 0.5)}, {"max_ms", quantile(times, 1)}});
}

void long_file(const JackServer& jack, const PulseServer& pulse, const Scratch& folder, int minutes) {
  SF_INFO info{0, 44'100, 2, SF_FORMAT_FLAC | SF_FORMAT_PCM_16};
  SNDFILE* file = sf_open(folder.path("long.flac").c_str(), SFM_WRITE, &info);
  if (!file) throw Error("cannot write a long file");
  std::vector<float> minute = stereo_noise(44'100UL * 60);
  std::fill(minute.begin() + 2L * 44'100, minute.end(), 0.0F);
  for (int count = 0; count < minutes; ++count) sf_write_float(file, minute.data(), std::ssize(minute));
  sf_close(file);

  const Daemon daemon({"play", folder.path("long.flac"), "--bpm", "120", "--device", "system"},
                      jack.environment());
  Client client = locked_client(daemon.server());
  for (int place = 0; place < 60 * minutes; place += 3 * minutes) {
    client.seek(at_seconds(place));
    std::this_thread::sleep_for(250ms);
  }
  // JACK maps and locks the server's shared memory in each client, whatever it plays.
  record("long file system", {{"minutes", minutes},
                              {"peak_mb", megabytes(daemon, "VmHWM:")},
                              {"shared_mb", megabytes(daemon, "RssShmem:")}});
  const Daemon desktop({"play", folder.path("long.flac"), "--bpm", "120", "--device", "pulse"},
                       pulse.environment());
  for (int place = 0; place < 60 * minutes; place += 3 * minutes) {
    desktop.ctl({"seek", std::to_string(place)});
    std::this_thread::sleep_for(250ms);
  }
  record("long file pulse", {{"minutes", minutes}, {"peak_mb", megabytes(desktop, "VmHWM:")}});
}

void polling(const Scratch& folder) {
  std::string frames = "0";
  for (int note = 1; note < 100'000; ++note) frames += "," + std::to_string(note);
  const Daemon daemon({"play", folder.write("notes.json", R"({"fps": 100, "lanes": [[)" + frames + "]]}"),
                       "--bpm", "180", "--division", "quarter=1/4", "--device", "null"});
  Client client = locked_client(daemon.server());
  while (!client.poll().chart) std::this_thread::sleep_for(10ms);
  std::vector<double> times(5000);
  std::size_t notes = 0;
  const std::size_t before = allocations();
  for (double& time : times) {
    const LocalTime start = now();
    notes += client.poll(start).upcoming_notes(1s).size();
    time = microseconds(now() - start);
    std::this_thread::sleep_for(1ms);
  }
  const std::size_t made = allocations() - before;
  record("polling", {{"notes", notes / times.size()},
                     {"median_us", quantile(times, 0.5)},
                     {"p99_us", quantile(times, 0.99)},
                     {"allocations", made}});
}

void measure(const Words& words) {
  const Duration length = from_seconds(number_at(words, 0));
  const auto starts = static_cast<int>(number_at(words, 1));
  const auto minutes = static_cast<int>(number_at(words, 2));
  const Scratch folder;
  const JackServer jack;
  const std::vector<float> noise = stereo_noise(44'100UL * 30);
  const std::string song = folder.write_audio("song.ogg", noise, 44'100, 2);
  playing(jack, song, length);
  playing(jack, folder.write_audio("song.mp3", noise, 44'100, 2), length);
  starting("system", jack.environment(), song, starts);
  const PulseServer pulse;
  starting("pulse", pulse.environment(), song, starts);
  long_file(jack, pulse, folder, minutes);
  polling(folder);
  listening(folder, length);
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
