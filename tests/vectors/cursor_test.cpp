#include "lib/timeline/event_cursor.hpp"
#include "tests/support/catch.hpp"
#include "tests/vectors/values.hpp"

namespace tactus::test {
namespace {

void run_cursor(Json& vector) {
  const Timeline documents = documents_of(vector);
  EventCursor cursor;
  std::vector<Timeline> history;
  for (Json& step : vector.at("steps")) {
    const bool restart = step.value("restart", false);
    if (restart) history.clear();
    learn_timelines(history, step, documents);
    const DaemonTime now = daemon_time(step.at("now"));
    if (restart) cursor.start(history, now);
    Json events = Json::array();
    while (const auto due = cursor.next(history, now)) {
      events.push_back(row_of(due->event, due->time.time_since_epoch()));
    }
    expect(step, "events", events);
  }
}

TEST_CASE("the cursor's vectors") { check_vectors("cursor", run_cursor); }

}  // namespace
}  // namespace tactus::test
