// What playing costs: tick lateness, CPU, memory, start-up and a client's poll.
#include <fmt/core.h>
#include <sndfile.h>

#include <random>

#include "tests/bench/measure.hpp"
#include "tests/support/allocations.hpp"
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

void playing(const JackServer& jack, const std::string& song) {
  TickLateness ticks;
  const Daemon daemon({"play", song, "--bpm", "600", "--loop", "--device", "system", "--to", ticks.target()},
                      jack.environment());
  Client client = locked_client(daemon.server());
  const double cpu = cpu_seconds(daemon);
  const LocalTime start = now();
  for (; now() < start + 25s; std::this_thread::sleep_for(100ms)) ticks.collect(client);
  const std::vector<double> late = ticks.in_microseconds();
  fmt::print("{}, 44.1 to 48 kHz: {:.2f}% of a core; {} ticks late by median {:.0f} us, p99 {:.0f} us\n",
             song.substr(song.rfind('.') + 1), 100 * (cpu_seconds(daemon) - cpu) / to_seconds(now() - start),
             late.size(), quantile(late, 0.5), quantile(late, 0.99));
}

void starting(const std::string& device, const Words& environment, const std::string& song) {
  std::vector<double> times;
  for (int attempt = 0; attempt < 11; ++attempt) {
    OscPeer tool;
    const LocalTime start = now();
    const Daemon daemon({"play", song, "--bpm", "120", "--device", device, "--to", tool.target()},
                        environment);
    times.push_back(to_milliseconds(tool.await("/tactus/beat").time - start));
  }
  fmt::print("{}: from the command to the first sample at the speaker: median {:.0f} ms, max {:.0f} ms\n",
             device, quantile(times, 0.5), quantile(times, 1));
}

void two_hours(const JackServer& jack, const PulseServer& pulse, const Scratch& folder) {
  SF_INFO info{0, 44'100, 2, SF_FORMAT_FLAC | SF_FORMAT_PCM_16};
  SNDFILE* file = sf_open(folder.path("long.flac").c_str(), SFM_WRITE, &info);
  if (!file) throw Error("cannot write a long file");
  std::vector<float> minute = stereo_noise(44'100UL * 60);
  std::fill(minute.begin() + 2L * 44'100, minute.end(), 0.0F);
  for (int count = 0; count < 120; ++count) sf_write_float(file, minute.data(), std::ssize(minute));
  sf_close(file);

  const Daemon daemon({"play", folder.path("long.flac"), "--bpm", "120", "--device", "system"},
                      jack.environment());
  Client client = locked_client(daemon.server());
  for (int place = 0; place < 7200; place += 360) {
    client.seek(at_seconds(place));
    std::this_thread::sleep_for(250ms);
  }
  // JACK maps and locks the server's shared memory in each client, whatever it plays.
  fmt::print(
      "a two-hour file, with 20 seeks: peak {:.0f} MB, of which {:.0f} MB are the JACK server's shared "
      "memory\n",
      megabytes(daemon, "VmHWM:"), megabytes(daemon, "RssShmem:"));
  const Daemon desktop({"play", folder.path("long.flac"), "--bpm", "120", "--device", "pulse"},
                       pulse.environment());
  for (int place = 0; place < 7200; place += 360) {
    desktop.ctl({"seek", std::to_string(place)});
    std::this_thread::sleep_for(250ms);
  }
  fmt::print("the same on PulseAudio: peak {:.0f} MB\n", megabytes(desktop, "VmHWM:"));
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
  fmt::print("poll and the next {} of 100,000 notes: median {:.2f} us, p99 {:.2f} us, {} allocations\n",
             notes / times.size(), quantile(times, 0.5), quantile(times, 0.99), made);
}

void measure(const Words& /*words*/) {
  const Scratch folder;
  const JackServer jack;
  const std::vector<float> noise = stereo_noise(44'100UL * 30);
  const std::string song = folder.write_audio("song.ogg", noise, 44'100, 2);
  playing(jack, song);
  playing(jack, folder.write_audio("song.mp3", noise, 44'100, 2));
  starting("system", jack.environment(), song);
  const PulseServer pulse;
  starting("pulse", pulse.environment(), song);
  two_hours(jack, pulse, folder);
  polling(folder);
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
