/* "Was that press on the beat?", with no chart. Part of <tactus/tactus.h>, which states the conventions. */
#ifndef TACTUS_C_BEAT_JUDGE_H
#define TACTUS_C_BEAT_JUDGE_H

#include <tactus/c/client.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TactusBeatJudge TactusBeatJudge;

typedef struct TactusBeatJudgement {
  double error;      /* Positive when late. */
  double position;   /* Of the nearest tick. */
  int64_t tick;      /* Counted from beat 0. */
  int64_t points;    /* What the press added to the score, or took from it. */
  int32_t on_beat;   /* It earned a grade. */
  int32_t repeated;  /* Its tick had been pressed already. */
  const char* grade; /* A grade's name or "miss". It lasts as long as the judge. */
} TactusBeatJudgement;

typedef struct TactusBeatScore {
  int64_t points;
  double accuracy; /* From 0 to 1. */
  int32_t combo;
  int32_t max_combo;
  int32_t hits;
  int32_t misses;
  int32_t repeats;
  int32_t unused;
} TactusBeatScore;

/* Ticks are `numerator / denominator` beats apart. `rules` is as for `tactus_judge_create`. */
TACTUS_API TactusResult tactus_beat_judge_create(int32_t numerator, int32_t denominator, const char* rules,
                                                 TactusBeatJudge** judge);
TACTUS_API void tactus_beat_judge_destroy(TactusBeatJudge* judge);
/* Call after every poll. */
TACTUS_API TactusResult tactus_beat_judge_update(TactusBeatJudge* judge, const TactusClient* client);
/* Gives TACTUS_NONE if there was no beat at `stamp`, as in a pause. */
TACTUS_API TactusResult tactus_beat_judge_press(TactusBeatJudge* judge, const TactusClient* client,
                                                double stamp, TactusBeatJudgement* judgement, size_t size);
TACTUS_API TactusResult tactus_beat_judge_score(const TactusBeatJudge* judge, TactusBeatScore* score,
                                                size_t size);
/* Clears the score. */
TACTUS_API TactusResult tactus_beat_judge_restart(TactusBeatJudge* judge);

#ifdef __cplusplus
}
#endif
#endif
