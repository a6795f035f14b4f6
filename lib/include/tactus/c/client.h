/* Clients, their commands and their frames. Part of <tactus/tactus.h>, which states the conventions. */
#ifndef TACTUS_C_CLIENT_H
#define TACTUS_C_CLIENT_H

#include <tactus/c/chart.h>

#ifdef __cplusplus
extern "C" {
#endif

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

/* Forgets that command, if it is still waiting. */
TACTUS_API TactusResult tactus_client_cancel(TactusClient* client, uint64_t waiting, uint64_t* ticket);
/* Gives an offline clock a chart that the game holds. It begins at `start`, or with NaN at its beginning,
 * after `count_in` bars. */
TACTUS_API TactusResult tactus_client_load(TactusClient* client, TactusChart* chart, double start,
                                           int32_t count_in, int32_t at, uint64_t* ticket);

/* Call once a frame, before the poll, with the position that your own audio player gave at `now`. An offline
 * clock follows that player, and a connected client leads its daemon, whose latest answer is the reply to
 * ticket 0. `speed` is 0 while the player is paused or stopped, or NaN if it does not tell. If you know the
 * output's latency, add it to `now`. */
TACTUS_API TactusResult tactus_client_follow(TactusClient* client, double position, double speed, double now);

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
  double length;        /* Where the song ends. This and the next three are NaN if there is none. */
  double loop_begin;
  double loop_end;
  double counts_in_to; /* During a count-in, where the music begins. */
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
  double end;       /* Of a cue that is a range, or of the count-in that a jump or state is in; or NaN. */
} TactusEvent;

typedef struct TactusSongTime {
  double position;
  double speed;
  int64_t pass;
  uint32_t epoch;
  int32_t playing;
} TactusSongTime;

/* How far off a note or cue is, along the way that the song will take. Negative once it has passed. */
typedef struct TactusDistance {
  double time;
  double beats;
  double scroll; /* Its room on the screen in quarter notes, with the chart's changes of scroll and speed. */
  int32_t after_jump; /* A loop's wrap or a seek comes first. */
  int32_t unused;
} TactusDistance;

/* Call once a frame with `tactus_now()`, or for an offline clock with any time from 0 that never falls. */
TACTUS_API TactusResult tactus_client_poll(TactusClient* client, double now, TactusFrame* frame, size_t size);
/* The events of the last poll, in order, and a cue's arguments. */
TACTUS_API TactusResult tactus_client_event(const TactusClient* client, int32_t index, TactusEvent* event,
                                            size_t size);
TACTUS_API TactusResult tactus_client_event_argument(const TactusClient* client, int32_t event, int32_t index,
                                                     TactusArgument* argument);
/* The notes or cues that will be played from the frame's position up to `ahead` later, through loops and
 * jumps. */
TACTUS_API TactusResult tactus_client_upcoming_note(const TactusClient* client, double ahead, int32_t index,
                                                    TactusNote* note, size_t size);
TACTUS_API TactusResult tactus_client_upcoming_cue(const TactusClient* client, double ahead, int32_t index,
                                                   TactusCue* cue, size_t size);
/* The distance to one of those. In a short loop a note is among them more than once, each time with its own.
 */
TACTUS_API TactusResult tactus_client_upcoming_note_distance(const TactusClient* client, double ahead,
                                                             int32_t index, TactusDistance* distance,
                                                             size_t size);
TACTUS_API TactusResult tactus_client_upcoming_cue_distance(const TactusClient* client, double ahead,
                                                            int32_t index, TactusDistance* distance,
                                                            size_t size);
TACTUS_API TactusResult tactus_client_distance_to(const TactusClient* client, double position,
                                                  TactusDistance* distance, size_t size);
/* When a position will next sound; TACTUS_NONE if the music is at rest, or will not reach it. */
TACTUS_API TactusResult tactus_client_due_at(const TactusClient* client, double position, double* due);
TACTUS_API TactusResult tactus_client_beats_at(const TactusClient* client, double position, double* beats);
TACTUS_API TactusResult tactus_client_position_at(const TactusClient* client, double beats, double* position);
/* Where the song was when an input was made. */
TACTUS_API TactusResult tactus_client_song_time(const TactusClient* client, double stamp,
                                                TactusSongTime* time, size_t size);
/* Allocates a handle to the frame's chart, for the caller to destroy; or gives TACTUS_NONE and null. */
TACTUS_API TactusResult tactus_client_chart(const TactusClient* client, TactusChart** chart);

#ifdef __cplusplus
}
#endif
#endif
