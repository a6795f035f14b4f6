/* Charts. Part of <tactus/tactus.h>, which states the conventions. */
#ifndef TACTUS_C_CHART_H
#define TACTUS_C_CHART_H

#include <tactus/c/result.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TactusChart TactusChart;
enum { TACTUS_NOTE_TAP, TACTUS_NOTE_HOLD, TACTUS_NOTE_ROLL, TACTUS_NOTE_MINE };
enum { TACTUS_COLOUR_NONE, TACTUS_COLOUR_DON, TACTUS_COLOUR_KAT };

typedef struct TactusNote {
  double time;
  double end;    /* Equal to `time` for a tap or a mine. */
  int64_t index; /* In the chart's notes, which are in order of time and then lane. */
  int32_t lane;
  int32_t kind;
  int32_t velocity; /* MIDI's, from 1 to 127; 0 if it has none. */
  int32_t colour;   /* Which face of a taiko drum it asks for. */
  int32_t big;      /* A taiko note for both hands. */
  int32_t has_place;
  int32_t x; /* On osu!'s field, which is 512 wide and 384 high, from its top left. */
  int32_t y;
  int32_t has_sample;
  int32_t sample; /* Its keysound: an index for `tactus_chart_sample`. */
} TactusNote;

typedef struct TactusCue {
  double time;
  int64_t index;
  const char* id;
  double end; /* NaN unless it is a range. */
} TactusCue;

/* From `time` on, a quarter note takes `factor` times its usual room on the screen. It may be 0 or negative.
 */
typedef struct TactusScrollChange {
  double time;
  double factor;
} TactusScrollChange;

/* From `time` on, every note's distance goes evenly to `factor` times its usual size, which takes `ramp`. */
typedef struct TactusSpeedChange {
  double time;
  double factor;
  double ramp;
} TactusSpeedChange;

/* A text that the chart lacks is empty, and a time NaN. Files are relative to the chart's. */
typedef struct TactusChartInfo {
  const char* title;
  const char* artist;
  const char* difficulty;
  const char* audio; /* The file to play. */
  int32_t lanes;
  int32_t notes;
  const char* style;  /* How it is played, as "dance-single", "beat-7k" or "taiko". */
  const char* level;  /* How hard its author calls it, as "12". */
  const char* banner; /* This and the next are pictures. */
  const char* background;
  double preview; /* Where a song menu starts to play it. */
  double length;  /* Of its audio. */
} TactusChartInfo;

/* An empty chart, which takes additions in any order until it is first read or used. */
TACTUS_API TactusResult tactus_chart_create(double bpm, int32_t meter_beats, int32_t meter_unit,
                                            double first_beat, TactusChart** chart);
/* `end` counts only for a hold or a roll. */
TACTUS_API TactusResult tactus_chart_add_note(TactusChart* chart, double time, int32_t lane, int32_t kind,
                                              double end);
TACTUS_API TactusResult tactus_chart_add_cue(TactusChart* chart, double time, const char* id);
TACTUS_API TactusResult tactus_chart_add_cue_range(TactusChart* chart, double time, const char* id,
                                                   double end);
/* A change of tempo, so many quarter notes after beat 0. */
TACTUS_API TactusResult tactus_chart_add_tempo(TactusChart* chart, double quarter, double bpm);
/* Needs the importers. A null `difficulty` is the file's first. */
TACTUS_API TactusResult tactus_chart_load(const char* path, const char* difficulty, TactusChart** chart);
/* A copy that knows how long its audio is, so that an offline clock ends or loops there. */
TACTUS_API TactusResult tactus_chart_with_length(TactusChart* chart, double length, TactusChart** copy);
TACTUS_API void tactus_chart_destroy(TactusChart* chart);
/* Their texts last as long as the handle. */
TACTUS_API TactusResult tactus_chart_info(TactusChart* chart, TactusChartInfo* info, size_t size);
TACTUS_API TactusResult tactus_chart_note(TactusChart* chart, int32_t index, TactusNote* note, size_t size);
TACTUS_API TactusResult tactus_chart_cue(TactusChart* chart, int32_t index, TactusCue* cue, size_t size);
/* By time. The factor is 1 before the first of each. */
TACTUS_API TactusResult tactus_chart_scroll(TactusChart* chart, int32_t index, TactusScrollChange* change,
                                            size_t size);
TACTUS_API TactusResult tactus_chart_speed(TactusChart* chart, int32_t index, TactusSpeedChange* change,
                                           size_t size);
TACTUS_API TactusResult tactus_chart_sample(TactusChart* chart, int32_t index, const char** file);
/* What a loaded file holds that was not read as written, such as notes that were left out. Show these. A
 * daemon's chart has none: its warnings are in the replies to `load` and `status`. */
TACTUS_API TactusResult tactus_chart_warning(TactusChart* chart, int32_t index, const char** text);

/* The names that `difficulty` can take for a file, which last as long as the handle. Needs the importers. */
typedef struct TactusDifficulties TactusDifficulties;
TACTUS_API TactusResult tactus_difficulties_load(const char* path, TactusDifficulties** difficulties);
TACTUS_API void tactus_difficulties_destroy(TactusDifficulties* difficulties);
TACTUS_API TactusResult tactus_difficulties_name(const TactusDifficulties* difficulties, int32_t index,
                                                 const char** name);

#ifdef __cplusplus
}
#endif
#endif
