// Setting up the daemon and the programs that it is tried with.
#pragma once

#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

namespace tactus::test {

/// The arguments that hold a silent song of so many beats ready to play. It ends `short_by` before the next.
inline Words paused_song(const Scratch& folder, int beats, int bpm, Duration short_by, const Words& more) {
  constexpr int rate = 48'000;
  const auto frames = static_cast<std::size_t>((beats * 60.0 / bpm - to_seconds(short_by)) * rate);
  Words arguments{"play",         folder.write_audio("song.wav", std::vector<float>(frames), rate),
                  "--bpm",        std::to_string(bpm),
                  "--first-beat", "0",
                  "--device",     "null",
                  "--paused"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

inline void command(const Daemon& daemon, const Words& words) {
  const Outcome outcome = daemon.ctl(words);
  INFO(outcome.errors);
  REQUIRE(outcome.status == 0);
}

/// Waits until some program listens on that port. `protocol` is `--udp` or `--tcp`.
inline void await_listener(const std::string& protocol, const std::string& port) {
  INFO("port " << port);
  REQUIRE(eventually([&] { return !run({"ss", "-Hln", protocol, "sport = :" + port}).output.empty(); }));
}

}  // namespace tactus::test
