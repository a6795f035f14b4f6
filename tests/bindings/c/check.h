/* The C tests run under Wine too, and so need nothing but the C standard library. */
#ifndef TESTS_BINDINGS_CHECK_H
#define TESTS_BINDINGS_CHECK_H

#include <math.h>
#include <string.h>
#include <tactus/tactus.h>

void check(int holds, const char* what, const char* file, int line);

#define CHECK(condition) check((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == TACTUS_OK)
#define NEAR(value, expected) CHECK(fabs((value) - (expected)) < 1e-6)
#define SAME(text, expected) CHECK(strcmp((text), (expected)) == 0)
#define FAILS(call, result, cause) CHECK((call) == (result) && strstr(tactus_error_message(), (cause)))
#define BAD(call, cause) FAILS(call, TACTUS_BAD_ARGUMENT, cause)
#define REFUSED(call, cause) FAILS(call, TACTUS_REFUSED, cause)
/* A struct and its size, as two arguments. */
#define SIZED(value) &(value), sizeof(value)

/* At 120 BPM: taps at 1 s and 2 s in lane 0, a hold from 3 s to 4 s in lane 1, a mine, and a cue. */
TactusChart* small_chart(void);
TactusClient* metronome(void);
TactusFrame poll_at(TactusClient* client, double now);
/* Waits until it is in sync and has the daemon's chart. */
TactusClient* connected(const char* server, const char* key);
/* Sleeps a little and polls. It fails once `began` is a minute ago. */
TactusFrame next_frame(TactusClient* client, double began);

void test_offline(void);
void test_follow(void);
void test_judge(void);
void test_motion(void);
void test_errors(void);
/* These write in the current folder. */
void test_files(int has_importers);
void test_daemon(const char* server, const char* key);
void test_details_in_files(void);
void test_details_from_daemon(const char* server);

#endif
