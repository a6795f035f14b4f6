/* Charts. Part of <tactus/tactus.h>, which states the conventions. */
#ifndef TACTUS_C_CHART_H
#define TACTUS_C_CHART_H

#include <tactus/c/result.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TactusChart TactusChart;
enum { TACTUS_NOTE_TAP, TACTUS_NOTE_HOLD, TACTUS_NOTE_ROLL, TACTUS_NOTE_MINE };

typedef struct TactusNote {
  double time;
  double end;    /* Equal to `time` for a tap or a mine. */
  int64_t index; /* In the chart's notes, which are in order of time and then lane. */
  int32_t lane;
  int32_t kind;
} TactusNote;

typedef struct TactusCue {
  double time;
  int64_t index;
  const char* id;
} TactusCue;

typedef struct TactusChartInfo {
  const char* title;
  const char* artist;
  const char* difficulty;
  const char* audio; /* The file to play, relative to the chart's; empty if there is none. */
  int32_t lanes;
  int32_t notes;
} TactusChartInfo;

/* An empty chart, which takes additions in any order until it is first read or used. */
TACTUS_API TactusResult tactus_chart_create(double bpm, int32_t meter_beats, int32_t meter_unit,
                                            double first_beat, TactusChart** chart);
/* `end` counts only for a hold or a roll. */
TACTUS_API TactusResult tactus_chart_add_note(TactusChart* chart, double time, int32_t lane, int32_t kind,
                                              double end);
TACTUS_API TactusResult tactus_chart_add_cue(TactusChart* chart, double time, const char* id);
/* A change of tempo, so many quarter notes after beat 0. */
TACTUS_API TactusResult tactus_chart_add_tempo(TactusChart* chart, double quarter, double bpm);
/* Needs the importers. A null `difficulty` is the file's first. */
TACTUS_API TactusResult tactus_chart_load(const char* path, const char* difficulty, TactusChart** chart);
TACTUS_API void tactus_chart_destroy(TactusChart* chart);
/* Their texts last as long as the handle. */
TACTUS_API TactusResult tactus_chart_info(TactusChart* chart, TactusChartInfo* info, size_t size);
TACTUS_API TactusResult tactus_chart_note(TactusChart* chart, int32_t index, TactusNote* note, size_t size);
TACTUS_API TactusResult tactus_chart_cue(TactusChart* chart, int32_t index, TactusCue* cue, size_t size);

#ifdef __cplusplus
}
#endif
#endif
