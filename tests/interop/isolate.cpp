// Link multicasts and QLC+ takes fixed ports, so the suite leaves the machine's network before `main`.
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "tests/interop/own_network.hpp"

namespace {

[[gnu::constructor]] void isolate() {
  if (tactus::test::enter_own_network()) return;
  const char* cause = std::strerror(errno);
  const char* ci = std::getenv("CI");
  const bool needed = ci && std::strcmp(ci, "true") == 0;
  std::fprintf(stderr, "%s: cannot make a network namespace: %s\n", needed ? "failed" : "skipped", cause);
  std::_Exit(needed ? EXIT_FAILURE : TACTUS_SKIPPED);
}

}  // namespace
