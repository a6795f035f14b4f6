// The Windows program under Wine and the Linux program, on one PulseAudio null sink. Arguments: SECONDS (of
// each) tests/systems/windows/under_wine starts this, with the Windows program in TACTUS_PROGRAM.
#include <cstdlib>

#include "tests/bench/click_song.hpp"
#include "tests/support/pulse_monitor.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

void measure_system(const std::string& system, const PulseServer& pulse, double seconds) {
  const Scratch folder;
  TickLateness ticks;
  Words command = play_on_pulse(write_click_song(folder, seconds), folder);
  command.insert(command.end(), {"--to", ticks.target()});
  const Daemon daemon(command, pulse.environment());
  PulseMonitor monitor(pulse);
  Client client = locked_client(daemon.server());
  std::this_thread::sleep_for(3s);
  client.play();
  for (const LocalTime end = now() + from_seconds(seconds + 1); now() < end;
       std::this_thread::sleep_for(16667us))
    ticks.collect(client);
  monitor.stop();

  // A tick that never came is infinitely late.
  std::vector<double> lateness = ticks.in_microseconds();
  lateness.resize(ticks.due().size(), std::numeric_limits<double>::infinity());
  record_spread(system + " ticks", lateness);
  std::vector<double> errors;
  for (const auto& [index, frame] : indexed(find_clicks(monitor.recording()), ticks.due().size())) {
    if (const auto due = ticks.due().find(static_cast<std::int64_t>(index)); due != ticks.due().end())
      errors.push_back(microseconds(due->second - monitor.time_of(frame)));
  }
  record_around_bias(system + " beats", errors);
}

void measure(const Words& words) {
  if (!std::getenv("TACTUS_WINDOWS_FOLDER")) throw Error("start this with tests/bench/run windows");
  const std::string version = Process({"wine", "--version"}).await_line("wine-");
  record("wine", {{"version", version.substr(5, version.find(' ') - 5)}});
  const PulseServer pulse;
  measure_system("wine", pulse, number_at(words, 0));
  unsetenv("TACTUS_PROGRAM");
  measure_system("linux", pulse, number_at(words, 0));
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
