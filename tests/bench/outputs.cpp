// Link's phase against a client's, and the lateness of many OSC outputs. Arguments: SECONDS (of each)
#include <fmt/core.h>

#include <cstring>
#include <deque>

#include "tests/bench/measure.hpp"
#include "tests/interop/link_peer.hpp"
#include "tests/interop/own_network.hpp"

using namespace tactus;
using namespace tactus::bench;

namespace {

constexpr Bpm link_tempo{133};
constexpr std::size_t output_count = 50;

/// In microseconds, every 20 ms. It starts two bars after the tempos agree, whatever the phase is then.
std::vector<double> link_errors(Bpm peer_tempo, const Words& arguments, Duration length) {
  const OtherLinkProgram peer(peer_tempo);
  const Daemon daemon(arguments);
  Client client = locked_client(daemon.server());
  for (const LocalTime end = now() + patience; !peer.shares_tempo(client, link_tempo);
       std::this_thread::sleep_for(20ms)) {
    if (now() > end) throw Error("the Link peer and the daemon never had the same tempo");
  }
  const LocalTime start = now() + from_seconds(8 * 60 / link_tempo.value);
  std::vector<double> errors;
  for (; now() < start + length; std::this_thread::sleep_for(20ms)) {
    const Duration error = peer.phase_error(client);
    if (now() >= start) errors.push_back(microseconds(error));
  }
  return errors;
}

/// In microseconds, of each beat at each output. A beat that never came is infinitely late.
std::vector<double> output_lateness(Duration length) {
  std::deque<OscPeer> tools(output_count);
  Words arguments{"metronome", "--bpm", "300", "--device", "null"};
  for (const OscPeer& tool : tools) arguments.insert(arguments.end(), {"--to", tool.target()});
  const Daemon daemon(arguments);
  Client client = locked_client(daemon.server());

  const LocalTime start = now() + 1s;
  std::map<std::int64_t, LocalTime> due;
  std::multimap<std::int64_t, LocalTime> heard;
  for (; now() < start + length + 1s; std::this_thread::sleep_for(230ms)) {
    for (const Event& event : client.poll().events) {
      if (event.type == EventType::beat && event.due >= start && event.due < start + length)
        due[event.index] = event.due;
    }
    for (OscPeer& tool : tools) {
      while (const auto message = tool.receive(0s)) {
        if (message->address == "/tactus/beat") heard.emplace(message->whole(0), message->time);
      }
    }
  }
  std::vector<double> lateness;
  for (const auto& [beat, time] : heard) {
    if (due.contains(beat)) lateness.push_back(microseconds(time - due.at(beat)));
  }
  lateness.resize(due.size() * output_count, std::numeric_limits<double>::infinity());
  return lateness;
}

void measure(const Words& words) {
  if (!enter_own_network())
    throw Error(std::string("cannot make a network namespace: ") + std::strerror(errno));
  const Duration length = from_seconds(number_at(words, 0));
  const Words leader{"metronome", "--bpm", fmt::format("{}", link_tempo.value), "--device", "null",
                     "--to",      "link"};

  record_spread("leading", link_errors({97}, leader, length));
  record_spread("following", link_errors(link_tempo, {"follow", "link"}, length));
  const std::vector<double> late = output_lateness(length);
  record(
      "many",
      {{"median_us", quantile(late, 0.5)}, {"p99_us", quantile(late, 0.99)}, {"max_us", quantile(late, 1)}});
}

}  // namespace

int main(int argc, char** argv) { return run_benchmark(argc, argv, measure); }
