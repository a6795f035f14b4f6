#include <tactus/judge.hpp>

#include <utility>

#include "lib/c/files.hpp"
#include "lib/c/handles.hpp"

using namespace tactus;
using namespace tactus::c;

struct TactusJudge {
  Judge judge;
  std::shared_ptr<const Chart> chart;  ///< Its own, or that of the last frame.
  bool follows = false;
  std::pair<LocalTime, std::uint64_t> last_poll;
  std::vector<Judgement> changes;
  std::string replay;

  void keep(std::span<const Judgement> reported) { changes.assign(reported.begin(), reported.end()); }
};

namespace {

Judge& following(TactusJudge* judge) {
  if (!required(judge, "the judge").follows) bad_argument("a judge that was given a chart follows no client");
  return judge->judge;
}

Judge& on_positions(TactusJudge* judge) {
  if (required(judge, "the judge").follows) bad_argument("a judge needs a chart to take plain positions");
  return judge->judge;
}

const Judge& judge_of(const TactusJudge* judge) { return required(judge, "the judge").judge; }

TactusJudgement judgement_to_c(const Judgement& judgement) {
  const Note& note = judgement.note;
  return {.time = to_seconds(note.time),
          .end = to_seconds(note.end.value_or(note.time)),
          .error = seconds_or_nan(judgement.error),
          .release_error = seconds_or_nan(judgement.release_error),
          .index = static_cast<std::int32_t>(judgement.index),
          .lane = note.lane,
          .kind = static_cast<std::int32_t>(note.kind),
          .outcome = static_cast<std::int32_t>(judgement.outcome),
          // A grade views a literal or the whole of a name in the judge's rules, and so is terminated.
          .grade = judgement.grade.empty() ? "" : &judgement.grade.front()};
}

}  // namespace

TactusResult tactus_judge_create(const char* rules, TactusChart* chart, TactusJudge** judge) {
  return create(judge, [&] {
    const Rules chosen = rules_from(rules);
    const std::shared_ptr<const Chart> own = chart ? chart->finished() : nullptr;
    TactusJudge made{.judge = Judge(own, chosen), .chart = own, .follows = !own};
    constexpr std::size_t usual_changes = 256;
    made.changes.reserve(usual_changes);
    return made;
  });
}

TactusResult tactus_judge_load_replay(const char* rules, TactusChart* chart, const char* path,
                                      TactusJudge** judge) {
  return create(judge, [&] {
    const Rules chosen = rules_from(rules);
    required(chart, "the chart");
    const Replay replay = replay_in_file(text_from(path, "the path"));
    return TactusJudge{.judge = judge_replay(chart->finished(), chosen, replay), .chart = chart->finished()};
  });
}

void tactus_judge_destroy(TactusJudge* judge) { delete judge; }

TactusResult tactus_judge_input(TactusJudge* judge, const TactusClient* client, int32_t lane, int32_t down,
                                double stamp) {
  return guarded([&] { following(judge).input(lane, down != 0, song_time_of(client, stamp)); });
}

TactusResult tactus_judge_update(TactusJudge* judge, const TactusClient* client) {
  return guarded([&] {
    Judge& follower = following(judge);
    Frame frame = frame_of(client);
    // A second update after one poll takes in later inputs, and must not follow a jump twice.
    const std::pair poll{frame.time, client->polls};
    if (std::exchange(judge->last_poll, poll) == poll) frame.events = {};
    judge->keep(follower.update(frame));
    if (judge->chart != frame.chart) judge->chart = frame.chart;
  });
}

TactusResult tactus_judge_input_at(TactusJudge* judge, int32_t lane, int32_t down, double position) {
  return guarded(
      [&] { on_positions(judge).input(lane, down != 0, position_from(position, "the position")); });
}

TactusResult tactus_judge_advance(TactusJudge* judge, double position) {
  return guarded([&] {
    const auto changes = on_positions(judge).advance(position_from(position, "the position"));
    judge->keep(changes);
  });
}

TactusResult tactus_judge_finish(TactusJudge* judge) {
  return guarded([&] {
    const auto changes = on_positions(judge).finish();
    judge->keep(changes);
  });
}

TactusResult tactus_judge_jump(TactusJudge* judge, double from, double to) {
  return guarded([&] { on_positions(judge).jump(position_from(from, "'from'"), position_from(to, "'to'")); });
}

TactusResult tactus_judge_seek(TactusJudge* judge, double from, double to) {
  return guarded([&] { on_positions(judge).seek(position_from(from, "'from'"), position_from(to, "'to'")); });
}

TactusResult tactus_judge_wrap(TactusJudge* judge, double from, double to) {
  return guarded([&] { on_positions(judge).wrap(position_from(from, "'from'"), position_from(to, "'to'")); });
}

TactusResult tactus_judge_count_in(TactusJudge* judge, double from, double until) {
  return guarded(
      [&] { on_positions(judge).count_in(position_from(from, "'from'"), position_from(until, "'until'")); });
}

TactusResult tactus_judge_set_rewind(TactusJudge* judge, int32_t rewind) {
  return guarded([&] {
    required(judge, "the judge").judge.set_rewind(constant_from(rewind, Rewind::rejudge, "the rewind"));
  });
}

TactusResult tactus_judge_set_speed(TactusJudge* judge, double from, double speed) {
  return guarded([&] {
    on_positions(judge).set_speed(position_from(from, "'from'"), finite_number(speed, "the speed"));
  });
}

TactusResult tactus_judge_restart(TactusJudge* judge, double from) {
  return guarded([&] {
    required(judge, "the judge").judge.restart(position_from(from, "'from'"));
    judge->changes.clear();
  });
}

TactusResult tactus_judge_change(const TactusJudge* judge, int32_t index, TactusJudgement* judgement,
                                 size_t size) {
  return guarded([&] {
    return write_item(required(judge, "the judge").changes, index, OutParameter(judgement, size),
                      judgement_to_c);
  });
}

TactusResult tactus_judge_judgement(const TactusJudge* judge, int32_t index, TactusJudgement* judgement,
                                    size_t size) {
  return guarded([&] {
    return write_item(judge_of(judge).judgements(), index, OutParameter(judgement, size), judgement_to_c);
  });
}

TactusResult tactus_judge_outcome(const TactusJudge* judge, int64_t note, int32_t* outcome) {
  return guarded([&]() -> TactusResult {
    required(outcome, "the place for the outcome");
    const Chart* chart = required(judge, "the judge").chart.get();
    const Note* found = item_at(chart ? std::span{chart->notes} : std::span<const Note>{}, note);
    if (!found) return TACTUS_NONE;
    *outcome = static_cast<std::int32_t>(judge->judge.outcome_of(*found));
    return TACTUS_OK;
  });
}

TactusResult tactus_judge_score(const TactusJudge* judge, TactusScore* score, size_t size) {
  return guarded([&] {
    const Score now = judge_of(judge).score();
    OutParameter(score, size)
        .write({.points = now.points,
                .accuracy = now.accuracy,
                .mean_error = to_seconds(now.mean_error),
                .error_spread = to_seconds(now.error_spread),
                .combo = now.combo,
                .max_combo = now.max_combo,
                .misses = now.misses,
                .held = now.held,
                .dropped = now.dropped,
                .mines_hit = now.mines_hit,
                .empty_presses = now.empty_presses,
                .early = now.early,
                .late = now.late,
                .max_points = now.max_points});
  });
}

TactusResult tactus_judge_grade(const TactusJudge* judge, int32_t index, const char** name, int32_t* count) {
  return guarded([&]() -> TactusResult {
    required(name, "the place for the name");
    required(count, "the place for the count");
    const Grade* grade = item_at(judge_of(judge).rules().grades, index);
    if (!grade) return TACTUS_NONE;
    *name = grade->name.c_str();
    *count = judge->judge.score().grades.at(index);
    return TACTUS_OK;
  });
}

TactusResult tactus_judge_replay(TactusJudge* judge, const char** text) {
  return guarded([&] {
    required(text, "the place for the text");
    judge->replay = write_replay(judge_of(judge).replay());
    *text = judge->replay.c_str();
  });
}
