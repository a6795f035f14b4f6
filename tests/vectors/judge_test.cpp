// A play's notes are [time, lane, kind, end]. One with `offsets` runs on a client, whose clock is in ms.
#include <tactus/calibration.hpp>
#include <tactus/judge.hpp>

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/vectors/vectors.hpp"

using namespace tactus;

namespace {

using test::Json;

constexpr std::array<std::string_view, 4> kind_names{"tap", "hold", "roll", "mine"};
constexpr std::array outcome_names{"pending", "holding", "hit", "dropped", "miss", "avoided", "exploded"};

const char* name_of(Outcome outcome) { return outcome_names.at(static_cast<std::size_t>(outcome)); }
Position position_of(const Json& seconds) { return at_seconds(seconds.get<double>()); }
LocalTime clock_at(double ms) { return LocalTime{std::chrono::hours{1} + from_milliseconds(ms)}; }
Json nanoseconds(const std::optional<Duration>& time) { return time ? Json(time->count()) : Json(); }

std::shared_ptr<const Chart> chart_of(const Json& play) {
  Chart chart{.lanes = play.at("lanes"), .style = play.value("style", "")};
  for (const Json& note : play.at("notes")) {
    const std::string kind = note.size() > 2 ? note[2] : "tap";
    chart.notes.push_back({position_of(note[0]),
                           note.size() > 3 ? std::optional{position_of(note[3])} : std::nullopt, note[1],
                           static_cast<NoteKind>(std::ranges::find(kind_names, kind) - kind_names.begin())});
  }
  if (play.contains("overall_difficulty"))
    chart.overall_difficulty = play["overall_difficulty"].get<double>();
  if (play.contains("window_scale")) chart.window_scale = play["window_scale"].get<double>();
  normalize(chart);
  return std::make_shared<const Chart>(std::move(chart));
}

class Performance {
 public:
  explicit Performance(const Json& play)
      : client_(Client::offline({.chart = chart_of(play)})),
        judge_(play.contains("offsets") ? nullptr : chart_of(play),
               rules_named(play.at("rules").get<std::string>())) {
    const Json offsets = play.value("offsets", Json::object());
    client_.set_offsets({.audio = from_seconds(offsets.value("audio", 0.0)),
                         .input = from_seconds(offsets.value("input", 0.0))});
    for (const Json& step : play.at("steps")) take(step[0], step);
  }

  Json result() const {
    Json judgements = Json::array();
    for (const Judgement& one : judge_.judgements()) {
      judgements.push_back({one.index, name_of(one.outcome), one.grade, nanoseconds(one.error),
                            nanoseconds(one.release_error)});
    }
    const Score score = judge_.score();
    return {{"reported", reported_},
            {"judgements", judgements},
            {"score",
             {{"points", score.points},
              {"combo", score.combo},
              {"max_combo", score.max_combo},
              {"accuracy", score.accuracy},
              {"grades",
               std::vector(score.grades.begin(), score.grades.begin() + std::ssize(judge_.rules().grades))},
              {"misses", score.misses},
              {"held", score.held},
              {"dropped", score.dropped},
              {"mines_hit", score.mines_hit}}},
            {"empty_early_late", {score.empty_presses, score.early, score.late}},
            {"mean_and_spread_ns", {score.mean_error.count(), score.error_spread.count()}},
            {"replay", write_replay(judge_.replay())}};
  }

 private:
  void take(const std::string& name, const Json& step) {
    if (name == "press" || name == "release") judge_.input(step[1], name == "press", position_of(step[2]));
    if (name == "advance") note(judge_.advance(position_of(step[1])));
    if (name == "finish") note(judge_.finish());
    if (name == "jump") judge_.jump(position_of(step[1]), position_of(step[2]));
    if (name == "seek") judge_.seek(position_of(step[1]), position_of(step[2]));
    if (name == "wrap") judge_.wrap(position_of(step[1]), position_of(step[2]));
    if (name == "count_in") judge_.count_in(position_of(step[1]), position_of(step[2]));
    if (name == "rewind") judge_.set_rewind(step[1] == "keep" ? Rewind::keep : Rewind::rejudge);
    if (name == "maximum")
      reported_ += (reported_.empty() ? "of " : ", of ") + std::to_string(judge_.score().max_points);
    if (name == "run_counting_in") run_counting_in(step[1], position_of(step[2]));
    if (name == "speed") judge_.set_speed(position_of(step[1]), step[2]);
    if (name == "restart") judge_.restart(position_of(step[1]));
    if (name == "run") run(step[1], step[2]);
    if (name == "key") judge_.input(step[1], step[2], client_.song_time(clock_at(step[3])));
    if (name == "send") {
      Command command{step[1]};
      for (std::size_t i = 2; i < step.size(); ++i) command.arguments.emplace_back(step[i].get<double>());
      client_.send(command);
    }
  }

  void run(double until, double frame_length) {
    do {
      now_ = std::min(now_ + frame_length, until);
      note(judge_.update(client_.poll(clock_at(now_))));
    } while (now_ < until);
  }

  /// One frame, whose jumps and changes of state say that the music begins at `music`.
  void run_counting_in(double until, Position music) {
    Frame frame = client_.poll(clock_at(now_ = until));
    std::vector<Event> events(frame.events.begin(), frame.events.end());
    for (Event& event : events) event.end = music;
    frame.events = events;
    note(judge_.update(frame));
  }

  void note(std::span<const Judgement> changed) {
    for (const Judgement& one : changed) {
      reported_ += (reported_.empty() ? "" : ", ") + std::to_string(one.index) + " " + name_of(one.outcome);
    }
  }

  Client client_;
  Judge judge_;
  std::string reported_;
  double now_ = 0;
};

Json suggestion_for(const Json& vector) {
  const Frame frame{.tempo = std::make_shared<const TempoMap>(Bpm{vector.at("bpm")})};
  Calibrator calibrator;
  for (const Json& tap : vector.at("taps")) {
    calibrator.tap(frame, {.position = position_of(tap), .playing = true, .speed = vector.at("speed")});
  }
  const Calibrator::Suggestion suggestion = calibrator.suggest();
  return {{"change", suggestion.change ? Json(to_seconds(*suggestion.change)) : Json()},
          {"spread", to_seconds(suggestion.spread)},
          {"refusal", suggestion.refusal}};
}

}  // namespace

TEST_CASE("the judge's vectors") {
  test::check_vectors("judge", [](Json& vector) {
    const Json result = vector.contains("taps") ? suggestion_for(vector) : Performance(vector).result();
    test::expect(vector, "result", result);
  });
}
