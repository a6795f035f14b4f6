// A case runs on an offline clock, in ms: a metronome, or with `song` a chart of that many seconds.
// A press gives null, or [grade, error, tick, the tick's position, points, on the beat, repeated].
#include <tactus/beat_judge.hpp>
#include <tactus/client.hpp>

#include "tests/support/catch.hpp"
#include "tests/vectors/vectors.hpp"

using namespace tactus;

namespace {

using test::Json;

OfflineOptions beat_clock_of(const Json& vector) {
  const Bpm bpm{vector.at("bpm").get<double>()};
  if (!vector.contains("song")) return {.bpm = bpm};
  Chart chart{.notes = {{at_seconds(vector["song"].get<double>())}}};
  chart.tempo = TempoMap(bpm);
  normalize(chart);
  return {.chart = std::make_shared<const Chart>(std::move(chart))};
}

Json press_json(const std::optional<BeatJudgement>& press) {
  if (!press) return nullptr;
  return {press->grade,  press->error.count(), press->tick,    press->position.time_since_epoch().count(),
          press->points, press->on_beat,       press->repeated};
}

Json beat_judge_result(const Json& vector) {
  Client client = Client::offline(beat_clock_of(vector));
  BeatJudge judge({vector.at("division")[0].get<int>(), vector.at("division")[1].get<int>()},
                  rules_named(vector.at("rules").get<std::string>()));
  const auto clock = [](const Json& time) { return LocalTime{from_milliseconds(time.get<double>())}; };
  Frame frame;
  Json presses = Json::array();
  for (const Json& step : vector.at("steps")) {
    const std::string name = step[0];
    if (name == "run") judge.update(frame = client.poll(clock(step[1])));
    if (name == "press") presses.push_back(press_json(judge.press(frame, client.song_time(clock(step[1])))));
    if (name == "restart") judge.restart();
    if (name == "send") {
      Command command{step[1]};
      for (std::size_t i = 2; i < step.size(); ++i) command.arguments.emplace_back(step[i].get<double>());
      client.send(command);
    }
  }
  const BeatScore score = judge.score();
  return {{"presses", presses},
          {"score",
           {{"points", score.points},
            {"accuracy", score.accuracy},
            {"combo", score.combo},
            {"max_combo", score.max_combo},
            {"hits", score.hits},
            {"misses", score.misses},
            {"repeats", score.repeats}}}};
}

}  // namespace

TEST_CASE("the beat judge's vectors") {
  test::check_vectors("beat_judge",
                      [](Json& vector) { test::expect(vector, "result", beat_judge_result(vector)); });
}
