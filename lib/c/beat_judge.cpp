#include <tactus/beat_judge.hpp>

#include "lib/c/files.hpp"
#include "lib/c/handles.hpp"

using namespace tactus;
using namespace tactus::c;

struct TactusBeatJudge {
  BeatJudge judge;
};

TactusResult tactus_beat_judge_create(int32_t numerator, int32_t denominator, const char* rules,
                                      TactusBeatJudge** judge) {
  return create(judge,
                [&] { return TactusBeatJudge{BeatJudge({numerator, denominator}, rules_from(rules))}; });
}

void tactus_beat_judge_destroy(TactusBeatJudge* judge) { delete judge; }

TactusResult tactus_beat_judge_update(TactusBeatJudge* judge, const TactusClient* client) {
  return guarded([&] { required(judge, "the judge").judge.update(frame_of(client)); });
}

TactusResult tactus_beat_judge_press(TactusBeatJudge* judge, const TactusClient* client, double stamp,
                                     TactusBeatJudgement* judgement, size_t size) {
  return guarded([&]() -> TactusResult {
    const OutParameter output(judgement, size);
    const auto press =
        required(judge, "the judge").judge.press(frame_of(client), song_time_of(client, stamp));
    if (!press) return TACTUS_NONE;
    output.write(
        {.error = to_seconds(press->error),
         .position = to_seconds(press->position),
         .tick = press->tick,
         .points = press->points,
         .on_beat = press->on_beat ? 1 : 0,
         .repeated = press->repeated ? 1 : 0,
         // A grade views a literal or the whole of a name in the judge's rules, and so is terminated.
         .grade = &press->grade.front()});
    return TACTUS_OK;
  });
}

TactusResult tactus_beat_judge_score(const TactusBeatJudge* judge, TactusBeatScore* score, size_t size) {
  return guarded([&] {
    const BeatScore now = required(judge, "the judge").judge.score();
    OutParameter(score, size)
        .write({.points = now.points,
                .accuracy = now.accuracy,
                .combo = now.combo,
                .max_combo = now.max_combo,
                .hits = now.hits,
                .misses = now.misses,
                .repeats = now.repeats});
  });
}

TactusResult tactus_beat_judge_restart(TactusBeatJudge* judge) {
  return guarded([&] { required(judge, "the judge").judge.restart(); });
}
