#include "lib/client/playhead.hpp"
#include "tests/support/catch.hpp"
#include "tests/vectors/values.hpp"

namespace tactus::test {
namespace {

void learn(View& view, const Json& step, const Timeline& documents) {
  if (step.contains("boot")) view = {.boot = step["boot"], .clock = view.clock};
  if (step.contains("owed_from")) view.owed_from = daemon_time(step["owed_from"]);
  if (step.contains("ahead")) view.clock.to = daemon_time(step["ahead"]);
  view.clock.drift = step.value("drift", view.clock.drift);
  learn_timelines(view.history, step, documents);
  for (const Json& cue : list_at(step, "cues"))
    view.cues.push_back(std::make_shared<const LiveCue>(cue_of(cue)));
}

void expect_frame(Json& step, const Frame& frame) {
  constexpr double tolerance = 1e-9;
  expect(step, "events", events_of(frame));
  expect(step, "drawn",
         {count(frame.position), frame.bpm.value, frame.beats.value, frame.beat, frame.bar, frame.beat_in_bar,
          frame.beat_phase, frame.bar_phase},
         tolerance);
  expect(step, "counted",
         {to_string(frame.state), frame.total_beats, frame.total_bars, frame.elapsed.count()});
  const SongTime& input = frame.input;
  expect(step, "input", {count(input.position), input.epoch, input.pass, input.playing, input.speed});
}

void run_playhead(Json& vector) {
  const Timeline documents = documents_of(vector);
  View view{.boot = 1, .clock = {local_time(0), daemon_time(0)}};
  Playhead playhead;
  if (vector.contains("reset_counters_after"))
    playhead.reset_counters_every(from_seconds(vector["reset_counters_after"]));
  for (Json& step : vector.at("steps")) {
    learn(view, step, documents);
    if (step.contains("offsets")) playhead.set_offsets(offsets_of(step["offsets"]));
    if (step.value("reset_counters", false)) playhead.reset_counters();
    expect_frame(step, playhead.poll(view, local_time(step.at("now"))));
  }
}

TEST_CASE("the playhead's vectors") { check_vectors("playhead", run_playhead); }

}  // namespace
}  // namespace tactus::test
