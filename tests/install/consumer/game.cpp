// game [SERVER] prints the tempo at the next beat of that daemon, or with none of an offline clock.
#include <tactus/client.hpp>

#include <cstdio>
#include <thread>

int main(int argc, char** argv) try {
  auto client =
      argc > 1 ? tactus::Client::connect({.server = argv[1]}) : tactus::Client::offline({.bpm = {93}});
  while (!client.poll().on_beat) std::this_thread::sleep_for(std::chrono::milliseconds{5});
  std::printf("%.0f BPM\n", client.poll().bpm.value);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
