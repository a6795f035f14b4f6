/* Judging and calibration. Part of <tactus/tactus.h>, which states the conventions. */
#ifndef TACTUS_C_JUDGE_H
#define TACTUS_C_JUDGE_H

#include <tactus/c/client.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The names of grades last as long as their judge. */

typedef struct TactusJudge TactusJudge;
enum {
  TACTUS_OUTCOME_PENDING,
  TACTUS_OUTCOME_HOLDING,
  TACTUS_OUTCOME_HIT,
  TACTUS_OUTCOME_DROPPED,
  TACTUS_OUTCOME_MISS,
  TACTUS_OUTCOME_AVOIDED,
  TACTUS_OUTCOME_EXPLODED
};

enum { TACTUS_REWIND_KEEP, TACTUS_REWIND_REJUDGE };

typedef struct TactusJudgement {
  double time; /* The note's, as are `end`, `index`, `lane` and `kind`. */
  double end;
  double error; /* Of the press that took the note, and positive when late. NaN if there was none. */
  double release_error;
  int32_t index;
  int32_t lane;
  int32_t kind;
  int32_t outcome;
  const char* grade; /* A grade's name or "miss". Empty while pending, and for mines. */
} TactusJudgement;

typedef struct TactusScore {
  int64_t points;
  double accuracy; /* From 0 to 1. */
  double mean_error;
  double error_spread;
  int32_t combo;
  int32_t max_combo;
  int32_t misses;
  int32_t held;
  int32_t dropped;
  int32_t mines_hit;
  int32_t empty_presses;
  int32_t early;
  int32_t late;
  int32_t unused;
  int64_t max_points; /* The most that the whole chart can give. */
} TactusScore;

/* `rules` names a rule set (null is "classic") or, with the importers, a .json file.
 * With a null `chart` the judge follows a client, and with a chart it takes plain positions. */
TACTUS_API TactusResult tactus_judge_create(const char* rules, TactusChart* chart, TactusJudge** judge);
/* The judge of the game that recorded the replay in a file. Needs the importers. */
TACTUS_API TactusResult tactus_judge_load_replay(const char* rules, TactusChart* chart, const char* path,
                                                 TactusJudge** judge);
TACTUS_API void tactus_judge_destroy(TactusJudge* judge);

/* Following a client: hand in inputs with their own stamps, and update after every poll. */
TACTUS_API TactusResult tactus_judge_input(TactusJudge* judge, const TactusClient* client, int32_t lane,
                                           int32_t down, double stamp);
TACTUS_API TactusResult tactus_judge_update(TactusJudge* judge, const TactusClient* client);

/* On plain positions. */
TACTUS_API TactusResult tactus_judge_input_at(TactusJudge* judge, int32_t lane, int32_t down,
                                              double position);
TACTUS_API TactusResult tactus_judge_advance(TactusJudge* judge, double position);
TACTUS_API TactusResult tactus_judge_finish(TactusJudge* judge);
/* A seek follows `tactus_judge_set_rewind`, and the wrap of a loop grades each pass. A jump may be either. */
TACTUS_API TactusResult tactus_judge_seek(TactusJudge* judge, double from, double to);
TACTUS_API TactusResult tactus_judge_wrap(TactusJudge* judge, double from, double to);
TACTUS_API TactusResult tactus_judge_jump(TactusJudge* judge, double from, double to);
TACTUS_API TactusResult tactus_judge_set_speed(TactusJudge* judge, double from, double speed);
/* The song is at `from`, and the notes before `until` are not judged on this pass. */
TACTUS_API TactusResult tactus_judge_count_in(TactusJudge* judge, double from, double until);

/* Whether the notes that a seek brings round again keep their results, as at first, or are judged anew. */
TACTUS_API TactusResult tactus_judge_set_rewind(TactusJudge* judge, int32_t rewind);
/* Forgets the attempt, and begins another in which notes before `from` do not count. */
TACTUS_API TactusResult tactus_judge_restart(TactusJudge* judge, double from);
/* The notes whose outcome changed at the last update, advance or finish. */
TACTUS_API TactusResult tactus_judge_change(const TactusJudge* judge, int32_t index,
                                            TactusJudgement* judgement, size_t size);
/* Every note that the song has reached or is about to, in the order of play. */
TACTUS_API TactusResult tactus_judge_judgement(const TactusJudge* judge, int32_t index,
                                               TactusJudgement* judgement, size_t size);
/* Of the chart's note with that index on this pass, for drawing it. */
TACTUS_API TactusResult tactus_judge_outcome(const TactusJudge* judge, int64_t note, int32_t* outcome);
TACTUS_API TactusResult tactus_judge_score(const TactusJudge* judge, TactusScore* score, size_t size);
/* The rule set's grades, best first and without "miss", and how many notes earned each. */
TACTUS_API TactusResult tactus_judge_grade(const TactusJudge* judge, int32_t index, const char** name,
                                           int32_t* count);
/* The attempt as the CSV that `tactus judge` reads, valid until the next call of this. */
TACTUS_API TactusResult tactus_judge_replay(TactusJudge* judge, const char** text);

/* Calibration */

typedef struct TactusCalibrator TactusCalibrator;

TACTUS_API TactusResult tactus_calibrator_create(TactusCalibrator** calibrator);
TACTUS_API void tactus_calibrator_destroy(TactusCalibrator* calibrator);
/* A tap on a beat, or an error that is known, such as a judgement's. */
TACTUS_API TactusResult tactus_calibrator_tap(TactusCalibrator* calibrator, const TactusClient* client,
                                              double stamp);
TACTUS_API TactusResult tactus_calibrator_add(TactusCalibrator* calibrator, double error);
TACTUS_API TactusResult tactus_calibrator_taps(const TactusCalibrator* calibrator, int32_t* taps);
/* What to add to an offset, and the taps' spread. Refused with under 24 taps, or a spread above 30 ms. */
TACTUS_API TactusResult tactus_calibrator_suggest(const TactusCalibrator* calibrator, double* change,
                                                  double* spread);

#ifdef __cplusplus
}
#endif
#endif
