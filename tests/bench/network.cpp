// Clock sync beside Ableton Link, on the same cable at the same time. Arguments: RUNS SECONDS
#include <fmt/core.h>

#include <ableton/Link.hpp>
#include <future>

#include "tests/bench/measure.hpp"
#include "tests/bench/two_hosts.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

struct NetworkTally {
  std::vector<double> lock_seconds;  ///< Of the runs that locked.
  std::vector<double> errors;        ///< In microseconds, every 50 ms from the lock on.

  void note(bool first, Duration elapsed, double error) {
    if (first) lock_seconds.push_back(to_seconds(elapsed));
    errors.push_back(std::abs(error));
  }
};

struct NetworkRow {
  TwoHosts::Cable cable;
  NetworkTally tactus;
  NetworkTally link;
};

void run_once(NetworkRow& row, Duration length, unsigned seed) {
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
  for (; now() < start + length; std::this_thread::sleep_for(50ms)) {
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
  const auto runs = static_cast<unsigned>(number_at(words, 0));
  const Duration length = from_seconds(number_at(words, 1));
  std::vector<NetworkRow> rows;
  for (const auto& [delay, jitter] : {std::pair{5ms, 3ms}, {20ms, 10ms}}) {
    for (const double loss : {0.0, 0.1, 0.2}) rows.push_back({{delay, jitter, loss}});
  }
  std::vector<std::future<void>> jobs;
  jobs.reserve(rows.size());
  for (NetworkRow& row : rows) {
    jobs.push_back(std::async(std::launch::async,
                              [&row, runs, length, first_seed = 1000 * static_cast<unsigned>(jobs.size())] {
                                for (unsigned run = 0; run < runs; ++run)
                                  run_once(row, length, first_seed + run);
                              }));
  }
  for (auto& job : jobs) job.get();

  for (const NetworkRow& row : rows) {
    const auto [delay, jitter, loss] = row.cable;
    for (const auto& [name, tally] : {std::pair{"tactus", &row.tactus}, {"link", &row.link}}) {
      record(fmt::format("{} {} {} {:.0f}", name, delay / 1ms, jitter / 1ms, 100 * loss),
             {{"runs", runs},
              {"seconds", to_seconds(length)},
              {"locked", tally->lock_seconds.size()},
              {"slowest_lock_s", quantile(tally->lock_seconds, 1)},
              {"median_us", quantile(tally->errors, 0.5)},
              {"p99_us", quantile(tally->errors, 0.99)}});
    }
  }
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
