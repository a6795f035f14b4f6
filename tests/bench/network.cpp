// Clock sync beside Ableton Link, on the same cable at the same time. Usage: network_bench [RUNS]
#include <fmt/core.h>

#include <ableton/Link.hpp>
#include <future>

#include "tests/bench/measure.hpp"
#include "tests/bench/two_hosts.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

constexpr Duration run_length = 10s;

struct Record {
  std::vector<double> lock_seconds;  ///< Of the runs that locked.
  std::vector<double> errors;        ///< In microseconds, every 50 ms from the lock on.

  void note(bool first, Duration elapsed, double error) {
    if (first) lock_seconds.push_back(to_seconds(elapsed));
    errors.push_back(std::abs(error));
  }
};

struct Row {
  TwoHosts::Cable cable;
  Record tactus;
  Record link;
};

void run_once(Row& row, unsigned seed) {
  const TwoHosts hosts(row.cable, seed);
  std::optional<Daemon> daemon;
  std::optional<Client> beside;  // On the daemon's own host, for the truth.
  std::optional<Client> remote;
  std::optional<ableton::Link> leader;
  std::optional<ableton::Link> follower;
  hosts.on(0, [&] {
    daemon.emplace(Words{"metronome", "--device", "null", "--bind", "0.0.0.0"});
    beside = locked_client(daemon->server());
    leader.emplace(120).enable(true);
  });
  // Of two Link sessions, the older leads.
  std::this_thread::sleep_for(1500ms);
  const LocalTime start = now();
  hosts.on(1, [&] {
    remote = Client::connect({.server = TwoHosts::addresses[0] + (":" + daemon->port())});
    follower.emplace(97).enable(true);
  });

  bool tactus_locked = false;
  bool link_locked = false;
  for (; now() < start + run_length; std::this_thread::sleep_for(50ms)) {
    const LocalTime time = now();
    const Duration error = remote->poll(time).input.position - beside->poll(time).input.position;
    if (tactus_locked || remote->sync().lock == Lock::locked) {
      row.tactus.note(!std::exchange(tactus_locked, true), time - start, microseconds(error));
    }
    const auto theirs = follower->captureAppSessionState();
    const auto leaders = leader->captureAppSessionState();
    if (std::abs(theirs.tempo() - leaders.tempo()) < 0.01) {
      const auto clock = leader->clock().micros();
      const double beats = std::remainder(theirs.phaseAtTime(clock, 4) - leaders.phaseAtTime(clock, 4), 4);
      row.link.note(!std::exchange(link_locked, true), time - start, beats * 60e6 / leaders.tempo());
    }
  }
}

void measure(const Words& words) {
  const unsigned runs = words.empty() ? 10 : static_cast<unsigned>(std::stoul(words[0]));
  std::vector<Row> rows;
  for (const auto& [delay, jitter] : {std::pair{5ms, 3ms}, {20ms, 10ms}}) {
    for (const double loss : {0.0, 0.1, 0.2}) rows.push_back({{delay, jitter, loss}});
  }
  std::vector<std::future<void>> jobs;
  jobs.reserve(rows.size());
  for (Row& row : rows) {
    jobs.push_back(
        std::async(std::launch::async, [&row, runs, first_seed = 1000 * static_cast<unsigned>(jobs.size())] {
          for (unsigned run = 0; run < runs; ++run) run_once(row, first_seed + run);
        }));
  }
  for (auto& job : jobs) job.get();

  fmt::print("{:<20}{:<8}{:>8}{:>16}{:>12}{:>10}\n", "each way", "", "locked", "slowest lock s", "median us",
             "p99 us");
  for (const Row& row : rows) {
    const std::string cable = fmt::format("{}+-{} ms, {:.0f}% loss", row.cable.delay / 1ms,
                                          row.cable.jitter / 1ms, row.cable.loss * 100);
    for (const auto& [name, record] : {std::pair{"Tactus", &row.tactus}, {"Link", &row.link}}) {
      fmt::print("{:<20} {:<7}{:>5}/{:<2}{:>16.2f}{:>12.0f}{:>10.0f}\n", cable, name,
                 record->lock_seconds.size(), runs, quantile(record->lock_seconds, 1),
                 quantile(record->errors, 0.5), quantile(record->errors, 0.99));
    }
  }
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
