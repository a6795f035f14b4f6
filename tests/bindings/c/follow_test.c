#include "check.h"

static void follows_a_player(void) {
  TactusClient* client = metronome();
  TactusFrame frame = {0};
  for (int ms = 0; ms <= 1500; ms += 7) {
    OK(tactus_client_follow(client, 0.5 + (ms - ms % 46) / 1000.0, NAN, ms / 1000.0));
    frame = poll_at(client, ms / 1000.0);
  }
  CHECK(fabs(frame.position - 1.998) < 0.002);
  CHECK(isnan(frame.length) && isnan(frame.loop_begin) && isnan(frame.counts_in_to));
  BAD(tactus_client_follow(client, NAN, 1, 2), "position");
  REFUSED(tactus_client_follow(client, 1, -1, 2), "speed");
  tactus_client_destroy(client);
}

static void expect_ok(TactusClient* client, uint64_t ticket) {
  int32_t ok = 0;
  const char* text = NULL;
  OK(tactus_client_reply(client, ticket, 0, &ok, &text));
  SAME(text, "");
}

static void loads_counts_in_and_looks_ahead(void) {
  TactusClient* client = metronome();
  TactusChart* notes = small_chart();
  TactusChart* chart = NULL;
  uint64_t ticket = 0;
  double due = 0;
  TactusDistance distance;
  const TactusArgument loop[] = {{1, NULL, TACTUS_ARGUMENT_NUMBER}, {1.5, NULL, TACTUS_ARGUMENT_NUMBER}};
  REFUSED(tactus_chart_with_length(notes, 0, &chart), "length");
  OK(tactus_chart_with_length(notes, 9, &chart));
  poll_at(client, 0);
  OK(tactus_client_load(client, chart, 1, 1, TACTUS_AT_ONCE, &ticket));
  expect_ok(client, ticket);
  OK(tactus_client_send(client, "stop", NULL, 0, TACTUS_AT_BAR, &ticket));
  OK(tactus_client_cancel(client, ticket, &ticket));
  expect_ok(client, ticket);
  NEAR(poll_at(client, 0.5).length, 9);
  NEAR(poll_at(client, 0.5).counts_in_to, 1);
  OK(tactus_client_due_at(client, 1, &due));
  NEAR(due, 2);

  OK(tactus_client_send(client, "loop", loop, 2, TACTUS_AT_ONCE, NULL));
  NEAR(poll_at(client, 2.3).loop_end, 1.5);
  OK(tactus_client_upcoming_note_distance(client, 1, 1, SIZED(distance)));
  NEAR(distance.time, 0.7);
  CHECK(tactus_client_upcoming_note_distance(client, 1, 2, SIZED(distance)) == TACTUS_NONE);
  OK(tactus_client_upcoming_cue_distance(client, 1, 0, SIZED(distance)));
  NEAR(distance.beats, 0.9);
  OK(tactus_client_distance_to(client, 1, SIZED(distance)));
  CHECK(distance.after_jump);
  CHECK(tactus_client_due_at(client, 2, &due) == TACTUS_NONE);
  tactus_chart_destroy(notes);
  tactus_chart_destroy(chart);
  tactus_client_destroy(client);
}

void test_follow(void) {
  follows_a_player();
  loads_counts_in_and_looks_ahead();
}
