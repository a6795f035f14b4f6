// A program of its own, because it stands in for glibc's allocator to see into the libraries too.
#include "tests/detection/synthesis.hpp"
#include "tests/support/catch.hpp"

namespace {
std::size_t allocations = 0;
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);

void* realloc(void* old, std::size_t size) noexcept {
  ++allocations;
  return __libc_realloc(old, size);
}
void* memalign(std::size_t alignment, std::size_t size) noexcept {
  ++allocations;
  return __libc_memalign(alignment, size);
}
void* malloc(std::size_t size) noexcept { return realloc(nullptr, size); }
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

TEST_CASE("a running detector does not allocate") {
  const auto song =
      tactus::test::Recording{GENERATE(44100, 48000)}.play({.bars = 4}).rest(2).click({.bars = 3});
  std::vector<tactus::Estimate> estimates;
  estimates.reserve(1000);
  const std::size_t at_start = allocations;
  tactus::Detector detector({}, song.rate);
  detector.feed(song.part(0, 4), estimates);
  const std::size_t when_warm = allocations;
  detector.feed(song.part(4), estimates);
  const std::size_t at_end = allocations;
  CHECK(when_warm > at_start);
  CHECK(at_end == when_warm);
  CHECK(estimates.size() > 790);
}
