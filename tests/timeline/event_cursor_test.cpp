#include "lib/timeline/event_cursor.hpp"

#include "lib/time/segments.hpp"
#include "tests/support/transcript.hpp"
#include "tests/time/any_plan.hpp"

using namespace tactus;
using namespace std::chrono_literals;

namespace {

template <class Value>
std::shared_ptr<const Value> shared(Value value) {
  return std::make_shared<const Value>(std::move(value));
}

/// A cursor on a history that starts as one epoch at 60 BPM, so that beats, seconds and the clock agree.
struct Walk {
  std::vector<Timeline> history{
      {.epoch = 1, .state = State::playing, .rate = 1, .tempo = shared(TempoMap(Bpm{60}))}};
  EventCursor cursor;
  std::vector<DueEvent> events;

  Timeline& newest() { return history.back(); }

  std::string until(Duration now) {
    std::string transcript;
    while (const auto due = cursor.next(history, DaemonTime{now})) {
      append(transcript, due->event);
      events.push_back(*due);
    }
    return transcript;
  }

  /// Adds an epoch, which carries on from the last unless it is given a start.
  Timeline& change(Duration time, State state, std::optional<Position> start = {}) {
    Timeline next = newest();
    ++next.epoch;
    next.previous_run = newest().run_at(DaemonTime{time});
    next.start = start.value_or(newest().position_at(DaemonTime{time}));
    next.since = DaemonTime{time};
    next.jump = start.has_value();
    next.state = state;
    next.leg = next.epoch;
    next.first_pass = 0;
    if (!start) next.go_on_from(newest());
    next.rate = state == State::stopped || state == State::paused ? 0 : 1;
    return history.emplace_back(next);
  }
};

using Mark = std::tuple<std::int64_t, std::int64_t, int, std::int64_t>;

Mark mark(std::int64_t pass, Position position, EventType type, std::int64_t index) {
  return {pass, position.time_since_epoch().count(), static_cast<int>(type), index};
}

/// Every beat, bar, triplet and cue in a range, found by trying each.
void list_events(std::vector<Mark>& marks, const Timeline& timeline, std::int64_t pass, Position from,
                 Position to) {
  const TempoMap& map = *timeline.tempo;
  const auto add = [&](Position position, EventType type, std::int64_t index) {
    if (position >= from && position < to) marks.push_back(mark(pass, position, type, index));
  };
  const auto last = static_cast<int>(map.beats_at(to).value * 3) + 3;
  for (auto third = static_cast<int>(map.beats_at(from - 1ms).value * 3) - 3; third < last; ++third) {
    const Quarters quarters = map.quarters_at(Beats{third / 3.0});
    if (next_ticking(map, quarters) != quarters) continue;
    const Position position = map.position_at(quarters);
    add(position, EventType::division, third);
    if (third % 3 != 0) continue;
    const BeatPlace place = map.place_of(third / 3);
    add(position, EventType::beat, third / 3);
    if (place.beat_in_bar == 0) add(position, EventType::bar, place.bar);
  }
  for (int i = 0; i < std::ssize(timeline.chart->cues); ++i)
    add(timeline.chart->cues[i].time, EventType::cue, i);
}

Walk any_song() {
  Walk walk;
  Chart chart{.tempo = TempoMap(any_plan())};
  for (int i = any_int(0, 8); i > 0; --i)
    chart.cues.push_back({chart.tempo.position_at(Beats{any_int(0, 30) / 2.0})});
  normalize(chart);
  walk.newest().start = any_int(0, 1) == 0 ? chart.tempo.position_at(Beats{any_int(-2, 9) * 1.0})
                                           : Position{any_int(-1000, 4000) * 1ms};
  walk.newest().tempo = shared(chart.tempo);
  walk.newest().chart = shared(chart);
  walk.newest().divisions = shared(std::vector<Division>{{"triplet", {1, 3}}});
  walk.until(0s);
  return walk;
}

std::vector<Mark> ticks_and_cues(const Walk& walk) {
  std::vector<Mark> marks;
  for (const auto& [time, event] : walk.events) {
    if (event.type <= EventType::cue)
      marks.push_back(mark(event.pass, event.position, event.type, event.index));
  }
  return marks;
}

}  // namespace

TEST_CASE_METHOD(Walk, "events at one place come in a fixed order, and the start position fires") {
  newest().chart = shared(Chart{.media = {"film"}, .cues = {{{}, "a"}, {{}, "b"}, {at_seconds(5), "last"}}});
  newest().divisions = shared(std::vector<Division>{{"long", {3, 1}}});
  newest().end = at_seconds(5);
  CHECK(until(0s) == "playing @film 0 |0 long:0 !a !b");
  CHECK(cursor.next_tick_time(history) == DaemonTime{1s});
  CHECK(until(1s - 1ns).empty());
  CHECK(until(1h) == "1 2 3 long:1 4 |1 !last end");
  CHECK(cursor.next_tick_time(history) == DaemonTime::max());
}

TEST_CASE_METHOD(Walk, "a lead-in counts up through negative indices") {
  newest().start = at_seconds(-4);
  CHECK(until(0s) == "playing -4 |-1");
  CHECK(until(4s) == "-3 -2 -1 0 |0");
}

TEST_CASE_METHOD(Walk, "a late joiner gets the state and nothing from the past") {
  newest().end = at_seconds(12);
  SECTION("during the song") {
    CHECK(until(9500ms) == "playing");
    CHECK(until(20s) == "10 11 end");
  }
  SECTION("after it") { CHECK(until(20s) == "playing"); }
}

TEST_CASE("any pattern of polls gives every event once, in order, at its own time") {
  check_property([] {
    Walk walk = any_song();
    const Timeline& timeline = walk.newest();
    walk.newest().rate = any_int(50, 200) / 100.0;
    walk.newest().end = timeline.start + 10s + 500us;
    for (Duration now{}; now < 21s;)
      walk.until(now += any_int(0, 1) == 0 ? any_int(0, 20) * 1ms : any_int(0, 5) * 1s);
    std::vector<Mark> expected;
    list_events(expected, timeline, 0, timeline.start, *timeline.end);
    std::ranges::sort(expected);
    RC_ASSERT(ticks_and_cues(walk) == expected);
    for (const auto& [time, event] : walk.events) {
      RC_ASSERT(std::chrono::abs(timeline.position_at(time) - event.position).count() <= 2);
    }
  });
}

TEST_CASE("each pass of a loop has the same events") {
  check_property(
      [] {
        Walk walk = any_song();
        const Timeline& timeline = walk.newest();
        const Loop loop{timeline.start - any_int(0, 2) * 700ms,
                        timeline.start + any_int(20, 3000) * 1ms + 500us};
        // A tick just before the end would be taken for the one at the beginning.
        RC_PRE(first_tick_from(*timeline.tempo, {1, 3}, loop.end - 1ms) ==
               first_tick_from(*timeline.tempo, {1, 3}, loop.end));
        walk.newest().loop = loop;
        walk.until(timeline.run_to({4, loop.begin}) - 1ns);
        std::vector<Mark> expected;
        for (int pass = 0; pass < 4; ++pass) {
          list_events(expected, timeline, pass, pass == 0 ? timeline.start : loop.begin, loop.end);
        }
        std::ranges::sort(expected);
        RC_ASSERT(ticks_and_cues(walk) == expected);
      },
      100);
}

TEST_CASE("refinements and pauses, learnt early or late, neither repeat nor drop an event") {
  check_property([] {
    Walk walk = any_song();
    const Position start = walk.newest().start;
    walk.newest().end = start + 6s + 500us;
    Duration now{};
    for (int i = 0; i < 20; ++i) {
      walk.until(now += any_int(0, 500) * 1ms);
      if (any_int(0, 1) == 0) {
        walk.newest().since += any_int(-200, 200) * 1ms;
      } else {
        const Duration time =
            std::max(now + any_int(-300, 300) * 1ms, walk.newest().since.time_since_epoch());
        walk.change(time, walk.newest().state == State::playing ? State::paused : State::playing);
      }
    }
    walk.change(now + 5s, State::playing);
    walk.until(1min);
    std::vector<Mark> expected;
    list_events(expected, walk.newest(), 0, start, *walk.newest().end);
    std::ranges::sort(expected);
    RC_ASSERT(ticks_and_cues(walk) == expected);
    RC_ASSERT(std::ranges::count(walk.events, EventType::end, [](auto& due) { return due.event.type; }) == 1);
  });
}

TEST_CASE_METHOD(Walk, "a refined tempo map moves beats, and neither repeats nor drops one") {
  until(0s);
  CHECK(until(2s) == "1 2");
  newest().tempo = shared(TempoMap(Bpm{60}, {}, at_seconds(0.4)));
  CHECK(until(3s).empty());
  newest().tempo = shared(TempoMap(Bpm{60}, {}, at_seconds(-0.4)));
  CHECK(until(3s) == "3");
  CHECK(events.back().time == DaemonTime{2600ms});
}

TEST_CASE_METHOD(Walk, "handovers") {
  until(0s);
  SECTION("a beat on the boundary belongs to the later epoch") {
    change(2s, State::paused);
    change(5s, State::playing);
    change(6s, State::playing, at_seconds(8));
    CHECK(until(7s) == "1 paused playing 2 3>8 8 |2 9");
  }
  SECTION("a seek that is learnt late is a jump, and what was given stands") {
    CHECK(until(2100ms) == "1 2");
    change(1900ms, State::playing, at_seconds(8));
    CHECK(until(2900ms) == "2>8 8 |2 9");
  }
  SECTION("an epoch that is learnt very late is joined where it is now") {
    until(9500ms);
    change(1s, State::playing, at_seconds(100));
    CHECK(until(10s) == "9>108.5 109");
  }
  SECTION("a lost epoch is a jump") {
    change(1500ms, State::paused);
    change(2500ms, State::playing);
    history.erase(history.begin() + 1);
    CHECK(until(3s) == "1 2 2>1.5 2");
  }
  SECTION("a change at the end of a loop jumps from that end") {
    newest().loop = Loop{{}, at_seconds(2)};
    change(2s, State::playing, at_seconds(1));
    CHECK(until(2s) == "1 2>1 1");
  }
  SECTION("a loop that is learnt after the end still plays") {
    newest().end = at_seconds(2);
    CHECK(until(2100ms) == "1 end");
    change(1900ms, State::playing).loop = Loop{{}, at_seconds(2)};
    CHECK(until(3s) == "2>1.9 2>0 0 |0 1");
  }
  SECTION("a song that is cut to before its position ends at once") {
    change(1500ms, State::playing).end = at_seconds(1);
    change(1500ms, State::stopped);
    CHECK(until(2s) == "1 end stopped");
  }
  SECTION("coasting goes on with the count, and silence has no ticks") {
    change(1s, State::coasting);
    change(2500ms, State::silent);
    change(5500ms, State::locked);
    CHECK(until(6s) == "coasting 1 2 silent locked 6");
  }
  SECTION("another daemon is a jump") {
    until(1500ms);
    newest().start = at_seconds(50);
    cursor.start(history, DaemonTime{1500ms});
    CHECK(until(2s) == "1>51.5 52 |13");
  }
}

TEST_CASE_METHOD(Walk, "a loop that is a sample longer than its beats does not double the first") {
  SECTION("from a beat") {
    newest().loop = Loop{{}, Position{2s + 20us}};
    CHECK(until(0s) == "playing 0 |0");
    CHECK(until(2500ms) == "1 2>0 0 |0");
  }
  SECTION("from just after one") {
    newest().loop = Loop{Position{20us}, Position{2s + 20us}};
    until(0s);
    CHECK(until(2500ms) == "1 2 2>0");
  }
}

TEST_CASE_METHOD(Walk, "documents that come after their timeline lose no cue and repeat no tick") {
  newest().divisions = shared(std::vector<Division>{{"own", {1, 1}}});
  until(0s);
  CHECK(until(1s) == "1 own:1");
  newest().chart = shared(Chart{.cues = {{at_seconds(0.5), "early"}}});
  newest().divisions = shared(std::vector<Division>{{"new", {2, 1}}, {"own", {1, 1}}});
  CHECK(until(2s) == "!early 2 new:1 own:2");
}

TEST_CASE("divisions are checked") {
  CHECK(parse_division("triplet = 1/3") == Division{"triplet", {1, 3}});
  CHECK_THROWS_WITH(parse_division("triplet"), mentions("like triplet=1/3"));
  CHECK_THROWS_WITH(check_divisions(std::vector<Division>{{"a"}, {"a"}}), mentions("twice"));
  CHECK_THROWS_WITH(check_divisions(std::vector<Division>{{""}}), mentions("needs a name"));
  CHECK_THROWS_WITH(check_divisions(std::vector<Division>{{"a", {1, 193}}}), mentions("1/192"));
  CHECK_THROWS_WITH(check_divisions(std::vector<Division>(257)), mentions("at most 256"));
}

TEST_CASE("a late pass of a loop of years lies far ahead, and does not overflow") {
  Timeline timeline;
  timeline.loop = Loop{Position{}, Position{Duration{std::int64_t{1} << 56}}};
  CHECK(timeline.run_to({3, Position{1s}}) == 3 * timeline.loop->end.time_since_epoch() + 1s);
  CHECK(timeline.run_to({169, Position{}}) >= longest_duration);
}
