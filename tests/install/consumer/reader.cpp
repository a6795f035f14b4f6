// reader CHART prints the id of each cue.
#include <tactus/import.hpp>

#include <cstdio>

int main(int argc, char** argv) try {
  for (const tactus::Cue& cue : tactus::load_chart(argv[argc - 1]).cues) std::puts(cue.id.c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
