/* Tactus for C99 and for every language that can call C. Link `Tactus::c`.
 *
 * - Times are seconds. A `position` is in the song; `now`, `stamp`, `time` of a frame and `due` are on the
 *   clock of `tactus_now`. Text is UTF-8. Flags are 0 or 1.
 * - A call that fails changes nothing but a handle that it was to make, which becomes null.
 * - A struct that is passed with its size may gain fields at its end. Pass `sizeof`, and a program works with
 *   every later library. An earlier library gives 0 for the fields that it lacks, and refuses options that it
 *   lacks unless they are 0. Other structs never change. Ignore constants that you do not know.
 * - Use a handle from one thread at a time. Handles may be destroyed in any order, and null ones too. */
#ifndef TACTUS_TACTUS_H
#define TACTUS_TACTUS_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TACTUS_C_EXPORTS)
#define TACTUS_API __declspec(dllexport)
#else
#define TACTUS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Results. Failures are negative, and leave their cause for `tactus_error_message`. */
typedef int32_t TactusResult;
enum {
  TACTUS_OK = 0,
  TACTUS_NONE = 1,          /* Past the end of a list, or not there yet. Nothing was written. */
  TACTUS_BAD_ARGUMENT = -1, /* A null pointer, a wrong size, an unknown constant, not a number. */
  TACTUS_REFUSED = -2,      /* A value, name or file that Tactus cannot use. */
  TACTUS_UNSUPPORTED = -3,  /* This build of the library cannot do it. */
  TACTUS_NO_MEMORY = -4,
  TACTUS_FAILED = -5
};

TACTUS_API const char* tactus_version(void);
/* One line on this thread's last failure, valid until its next. Never null. */
TACTUS_API const char* tactus_error_message(void);
/* The monotonic clock: CLOCK_MONOTONIC on Linux, the performance counter on Windows. */
TACTUS_API double tactus_now(void);

/* Charts */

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

/* Clients */

typedef struct TactusClient TactusClient;
enum { TACTUS_LOCK_CONNECTING, TACTUS_LOCK_SYNCING, TACTUS_LOCK_LOCKED, TACTUS_LOCK_HOLDING };

/* A named tick every `numerator` / `denominator` beats. */
typedef struct TactusDivision {
  const char* name;
  int32_t numerator;
  int32_t denominator;
} TactusDivision;

/* In both kinds of options, null and 0 ask for the default. */
typedef struct TactusConnectOptions {
  const char* server; /* HOST, HOST:PORT or [IPV6]:PORT; 127.0.0.1:7440. */
  const char* key;    /* The daemon's, to control it from another machine. */
  const char* cache_folder;
  const TactusDivision* divisions;
  size_t division_count;
} TactusConnectOptions;

typedef struct TactusOfflineOptions {
  double bpm; /* With no chart, a metronome: 120 in 4/4. */
  double start_delay;
  double reset_counters_after;
  int32_t meter_beats;
  int32_t meter_unit;
  int32_t paused;
  int32_t loop;
  TactusChart* chart;
  const TactusDivision* divisions;
  size_t division_count;
} TactusOfflineOptions;

/* Each is at most 2 s either way. */
typedef struct TactusOffsets {
  double audio;  /* The player hears the sound this much later. */
  double visual; /* The screen shows a frame this much later. */
  double input;  /* An input is stamped this much after it was made. */
  double song;   /* This song's music is this much later than its chart. */
} TactusOffsets;

typedef struct TactusSync {
  double round_trip;
  double uncertainty;
  double drift_ppm;
  uint64_t boot; /* Changes when the daemon restarts. */
  int32_t lock;
  int32_t unused;
} TactusSync;

/* Returns at once, and keeps trying on a thread of its own. `options` may be null, here and below. */
TACTUS_API TactusResult tactus_client_connect(const TactusConnectOptions* options, size_t size,
                                              TactusClient** client);
/* A clock with no daemon, which starts at the first poll. */
TACTUS_API TactusResult tactus_client_offline(const TactusOfflineOptions* options, size_t size,
                                              TactusClient** client);
TACTUS_API void tactus_client_destroy(TactusClient* client);
TACTUS_API TactusResult tactus_client_set_offsets(TactusClient* client, const TactusOffsets* offsets,
                                                  size_t size);
TACTUS_API TactusResult tactus_client_reset_counters(TactusClient* client);
TACTUS_API TactusResult tactus_client_sync(const TactusClient* client, TactusSync* sync, size_t size);

/* Commands */

enum { TACTUS_AT_ONCE, TACTUS_AT_BEAT, TACTUS_AT_BAR };
enum { TACTUS_ARGUMENT_NUMBER, TACTUS_ARGUMENT_INTEGER, TACTUS_ARGUMENT_TEXT };

/* Of a command or a cue. An integer has 32 bits, and is held in `number`. */
typedef struct TactusArgument {
  double number;
  const char* text;
  int32_t type;
} TactusArgument;

/* Any verb of `tactus ctl`. Never blocks. `ticket` may be null. */
TACTUS_API TactusResult tactus_client_send(TactusClient* client, const char* verb,
                                           const TactusArgument* arguments, size_t count, int32_t at,
                                           uint64_t* ticket);
/* Waits at most `patience`, and gives TACTUS_NONE if there is still no reply. `text` is the cause of a
 * refusal or the answer to a query, valid until the next call of this. */
TACTUS_API TactusResult tactus_client_reply(TactusClient* client, uint64_t ticket, double patience,
                                            int32_t* ok, const char** text);

/* Frames. These neither block nor allocate. Their texts are valid until the next poll. */

enum {
  TACTUS_STATE_STOPPED,
  TACTUS_STATE_PAUSED,
  TACTUS_STATE_PLAYING,
  TACTUS_STATE_LISTENING,
  TACTUS_STATE_LOCKED,
  TACTUS_STATE_COASTING,
  TACTUS_STATE_SILENT
};
enum {
  TACTUS_EVENT_BEAT,
  TACTUS_EVENT_BAR,
  TACTUS_EVENT_DIVISION,
  TACTUS_EVENT_CUE,
  TACTUS_EVENT_STATE,
  TACTUS_EVENT_JUMP,
  TACTUS_EVENT_END,
  TACTUS_EVENT_MEDIA
};

typedef struct TactusFrame {
  double time;
  double position; /* For drawing: smooth, and with the visual offset. */
  double bpm;
  double beats;
  double beat_phase; /* From 0 on the beat towards 1. */
  double bar_phase;
  double elapsed; /* Time spent playing. This and the totals run on through seeks and loops. */
  int64_t total_beats;
  int64_t total_bars;
  int64_t beat;
  int64_t bar;
  int32_t beat_in_bar;
  int32_t meter_beats;
  int32_t meter_unit;
  int32_t state;
  int32_t on_beat; /* Whether one is among the events. */
  int32_t on_bar;
  int32_t event_count;
  int32_t chart_serial; /* 0 with no chart, and another number for each chart that comes. */
} TactusFrame;

typedef struct TactusEvent {
  double due; /* When it sounds. */
  double position;
  double from; /* Jumps only. */
  double bpm;
  int64_t index; /* Of the beat, bar, division or cue; -1 for a cue that was fired live. */
  int64_t bar;
  int64_t pass; /* With `epoch`, it tells apart the visits to one position. */
  uint32_t epoch;
  int32_t type;
  int32_t state;
  int32_t beat_in_bar;
  const char* name; /* Of a division, cue or medium; otherwise empty. */
} TactusEvent;

typedef struct TactusSongTime {
  double position;
  double speed;
  int64_t pass;
  uint32_t epoch;
  int32_t playing;
} TactusSongTime;

/* Call once a frame with `tactus_now()`, or for an offline clock with any time from 0 that never falls. */
TACTUS_API TactusResult tactus_client_poll(TactusClient* client, double now, TactusFrame* frame, size_t size);
/* The events of the last poll, in order, and a cue's arguments. */
TACTUS_API TactusResult tactus_client_event(const TactusClient* client, int32_t index, TactusEvent* event,
                                            size_t size);
TACTUS_API TactusResult tactus_client_event_argument(const TactusClient* client, int32_t event, int32_t index,
                                                     TactusArgument* argument);
/* The notes or cues that start from the frame's position up to `ahead` later. */
TACTUS_API TactusResult tactus_client_upcoming_note(const TactusClient* client, double ahead, int32_t index,
                                                    TactusNote* note, size_t size);
TACTUS_API TactusResult tactus_client_upcoming_cue(const TactusClient* client, double ahead, int32_t index,
                                                   TactusCue* cue, size_t size);
TACTUS_API TactusResult tactus_client_beats_at(const TactusClient* client, double position, double* beats);
TACTUS_API TactusResult tactus_client_position_at(const TactusClient* client, double beats, double* position);
/* Where the song was when an input was made. */
TACTUS_API TactusResult tactus_client_song_time(const TactusClient* client, double stamp,
                                                TactusSongTime* time, size_t size);
/* Allocates a handle to the frame's chart, for the caller to destroy; or gives TACTUS_NONE and null. */
TACTUS_API TactusResult tactus_client_chart(const TactusClient* client, TactusChart** chart);

/* Judging. The names of grades last as long as their judge. */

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
TACTUS_API TactusResult tactus_judge_jump(TactusJudge* judge, double from, double to);
TACTUS_API TactusResult tactus_judge_set_speed(TactusJudge* judge, double from, double speed);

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

/* Motion. Settings are plain structs: fill one with its `defaults`, or pass null for those. */

enum { TACTUS_TICK_BEAT, TACTUS_TICK_BAR, TACTUS_TICK_DIVISION };
enum { TACTUS_LAYOUT_FALLING, TACTUS_LAYOUT_SIDE_SCROLLING, TACTUS_LAYOUT_FAN };
enum { TACTUS_WAVE_UNIT_HERTZ, TACTUS_WAVE_UNIT_PER_BEAT };

/* A scale that jumps to `peak` on each tick and goes back to 1. */
typedef struct TactusPulse {
  double peak;
  double recovery;
  double division; /* In beats, for TACTUS_TICK_DIVISION. */
  int32_t on;
  int32_t unused;
} TactusPulse;

/* A note's way through a field whose top left corner is at 0, 0. */
typedef struct TactusApproach {
  double lead; /* How early a note appears. */
  double width;
  double height; /* Negative where y points up. */
  double spread_degrees;
  double start_scale;
  int32_t layout;
  int32_t lanes;
} TactusApproach;

typedef struct TactusPlacement {
  double x;
  double y;
  double scale;
} TactusPlacement;

typedef struct TactusBuoyancy {
  double level;
  double strength;
  double gravity;
  double damping; /* The share of its speed that an object under water loses in 1/60 s. */
  double top_speed;
  double wave_amplitude;
  double wave_frequency;
  int32_t wave_unit;
  int32_t stop_at_surface;
} TactusBuoyancy;

/* One floating object. Heights and speeds count upwards. Start with 0 for all but the height. */
typedef struct TactusFloater {
  double height;
  double speed;
  double wave_phase;
  int32_t submerged;
  int32_t unused;
} TactusFloater;

TACTUS_API TactusResult tactus_pulse_defaults(TactusPulse* pulse, size_t size);
TACTUS_API TactusResult tactus_pulse_scale(const TactusPulse* pulse, size_t size, const TactusClient* client,
                                           double* scale);
/* The same curve, so long after a moment of your choice. */
TACTUS_API TactusResult tactus_pulse_scale_after(const TactusPulse* pulse, size_t size, double since,
                                                 double* scale);

TACTUS_API TactusResult tactus_approach_defaults(TactusApproach* approach, size_t size);
/* 0 as a note at `time` appears, and 1 at its time. */
TACTUS_API TactusResult tactus_approach_progress(const TactusApproach* approach, size_t size,
                                                 const TactusClient* client, double time, double* progress);
TACTUS_API TactusResult tactus_approach_place(const TactusApproach* approach, size_t size, int32_t lane,
                                              double progress, TactusPlacement* placement);

TACTUS_API TactusResult tactus_buoyancy_defaults(TactusBuoyancy* buoyancy, size_t size);
/* Moves `floater` on by `step`, and gives the height to draw it at. A wave in hertz needs no `client`. */
TACTUS_API TactusResult tactus_buoyancy_move(const TactusBuoyancy* buoyancy, size_t size,
                                             const TactusClient* client, TactusFloater* floater, double step,
                                             double* height);
/* An upward force and a linear damping, once in each `step` of a physics engine. Copy the body's height and
 * speed to `floater` before, and with `stop_at_surface` the speed back after. */
TACTUS_API TactusResult tactus_buoyancy_lift(const TactusBuoyancy* buoyancy, size_t size,
                                             const TactusClient* client, TactusFloater* floater, double step,
                                             double* force, double* damping);

#ifdef __cplusplus
}
#endif
#endif
