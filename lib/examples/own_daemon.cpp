// A game that ships with the daemon and starts it, so that the player sees one program.
// Usage: own_daemon [PATH_OF_TACTUS [FLAG...]]. It follows the demo for two bars.
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <tactus/client.hpp>

#include <array>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <thread>

namespace {

/// Starts `command` and returns the address that it announces.
std::string launch(std::vector<std::string> command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw tactus::Error("cannot make a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  const int fault = posix_spawnp(nullptr, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  // The daemon does not mind that its output is closed after this line.
  const std::unique_ptr<FILE, int (*)(FILE*)> output(fdopen(ends[0], "r"), std::fclose);
  if (fault != 0) throw tactus::Error("cannot start " + command[0] + ": " + std::strerror(fault));
  const std::string ready = "listening on ";
  for (std::array<char, 256> line{}; output && std::fgets(line.data(), line.size(), output.get());) {
    if (const char* found = std::strstr(line.data(), ready.c_str())) {
      found += ready.size();
      return {found, std::strcspn(found, " \n")};
    }
  }
  throw tactus::Error("the daemon ended before it was ready");
}

}  // namespace

int main(int argc, char** argv) try {
  // Port 0 is any free one. The song waits, so that the game hears its first beat.
  std::vector<std::string> command{argc > 1 ? argv[1] : "tactus", "demo",    "--port", "0",
                                   "--exit-with-parent",          "--paused"};
  for (int i = 2; i < argc; ++i) command.emplace_back(argv[i]);
  auto client = tactus::Client::connect({.server = launch(command)});

  bool started = false;
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds{16})) {
    const tactus::Frame& frame = client.poll();
    if (client.sync().lock == tactus::Lock::holding) throw tactus::Error("the daemon has gone");
    if (!started && frame.chart) {
      client.play();
      started = true;
    }
    for (const tactus::Event& event : frame.events) {
      if (event.type == tactus::EventType::cue) std::cout << "cue " << event.name << '\n';
      if (event.type != tactus::EventType::beat) continue;
      if (event.bar == 2) return 0;
      std::cout << "beat " << event.index << '\n';
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
