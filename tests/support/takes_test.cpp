#include "tests/support/takes.hpp"

#include <unistd.h>

#include <deque>

#include "tests/support/process.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

/// Reports the stalls that a test has written down, one for each take.
struct ScriptedWatch {
  static inline std::deque<Duration> stalls;

  static Duration finish() {
    REQUIRE_FALSE(stalls.empty());
    const Duration stall = stalls.front();
    stalls.pop_front();
    return stall;
  }
};

/// The number of the take that counts, when only that of the number `good` is good.
int take_that_counts(int good, const std::deque<Duration>& stalls) {
  ScriptedWatch::stalls = stalls;
  int takes = 0;
  return best_take<ScriptedWatch>([&] { return ++takes; }, [&](int take) { return take == good; }, 20ms);
}

}  // namespace

TEST_CASE("a bad take with no stall counts, though the next would be good") {
  CHECK(take_that_counts(2, {0ms, 0ms}) == 1);
  CHECK(take_that_counts(2, {19ms, 0ms}) == 1);
}

TEST_CASE("a stall excuses its own take and no later one") {
  CHECK(take_that_counts(2, {20ms, 0ms}) == 2);
  CHECK(take_that_counts(3, {1s, 0ms, 0ms}) == 2);
}

TEST_CASE("a good take counts in spite of a stall") { CHECK(take_that_counts(1, {1s, 1s}) == 1); }

TEST_CASE("a machine that always stalls gets a last take") {
  CHECK(take_that_counts(0, std::deque<Duration>(most_takes + 1, 1s)) == most_takes);
}

TEST_CASE("a take during which the process is stopped is taken again") {
  // The process stops a moment after the signal is sent, so the wait starts when it has.
  const std::string stop = R"(kill -STOP $0; until grep -q 'State:.T' /proc/$0/status; do :; done
                              sleep 0.3; kill -CONT $0)";
  int takes = 0;
  const auto take = [&] {
    if (++takes == 1) REQUIRE(run({"sh", "-c", stop, std::to_string(getpid())}).status == 0);
    return takes;
  };
  CHECK(best_take(take, [](int number) { return number == 2; }, 200ms) == 2);
}

TEST_CASE("a take that is merely slow is no stall") {
  // One quiet watch shows that, whatever the machine does during the others.
  CHECK(eventually([] {
    StallWatch watch;
    std::this_thread::sleep_for(300ms);
    return watch.finish() < 150ms;
  }));
}
