#include "check.h"

static void a_judge_follows_a_client(void) {
  TactusOfflineOptions options = {.chart = small_chart()};
  TactusClient* client = NULL;
  TactusJudge* judge = NULL;
  OK(tactus_client_offline(SIZED(options), &client));
  tactus_chart_destroy(options.chart);
  OK(tactus_judge_create(NULL, NULL, &judge));
  poll_at(client, 10);
  OK(tactus_judge_update(judge, client));

  /* The frame is 100 ms late, and the press 10 ms. */
  poll_at(client, 11.1);
  OK(tactus_judge_input(judge, client, 0, 1, 11.01));
  OK(tactus_judge_update(judge, client));
  TactusJudgement change;
  OK(tactus_judge_change(judge, 0, SIZED(change)));
  SAME(change.grade, "perfect");
  NEAR(change.error, 0.01);
  CHECK(change.outcome == TACTUS_OUTCOME_HIT && change.time == 1 && isnan(change.release_error));
  CHECK(tactus_judge_change(judge, 1, SIZED(change)) == TACTUS_NONE);
  int32_t outcome = -1;
  OK(tactus_judge_outcome(judge, 0, &outcome));
  CHECK(outcome == TACTUS_OUTCOME_HIT);
  OK(tactus_judge_outcome(judge, 1, &outcome));
  CHECK(outcome == TACTUS_OUTCOME_PENDING);
  CHECK(tactus_judge_outcome(judge, 4, &outcome) == TACTUS_NONE);

  /* Two updates after one poll follow its jump once. */
  OK(tactus_client_send(client, "seek", &(TactusArgument){.number = 0.5}, 1, TACTUS_AT_ONCE, NULL));
  poll_at(client, 11.2);
  OK(tactus_judge_update(judge, client));
  OK(tactus_judge_update(judge, client));
  const char* replay = NULL;
  OK(tactus_judge_replay(judge, &replay));
  SAME(replay, "version,2\ntime,lane,action,value\n1.01,0,press,\n1.1,,seek-keep,0.5\n0.6,,stop,\n");
  tactus_client_destroy(client);
  tactus_judge_destroy(judge);
}

static void a_judge_takes_plain_positions(void) {
  TactusChart* chart = small_chart();
  TactusJudge* judge = NULL;
  OK(tactus_judge_create("Classic", chart, &judge));
  tactus_chart_destroy(chart);
  OK(tactus_judge_input_at(judge, 0, 1, 0.95));
  OK(tactus_judge_input_at(judge, 0, 0, 1));
  OK(tactus_judge_input_at(judge, 1, 1, 3.01));
  OK(tactus_judge_advance(judge, 3.5));
  TactusJudgement one;
  OK(tactus_judge_change(judge, 1, SIZED(one)));
  CHECK(one.outcome == TACTUS_OUTCOME_MISS && isnan(one.error));
  SAME(one.grade, "miss");
  OK(tactus_judge_input_at(judge, 1, 0, 4.02));
  OK(tactus_judge_input_at(judge, 2, 1, 4.4));
  OK(tactus_judge_finish(judge));
  OK(tactus_judge_judgement(judge, 2, SIZED(one)));
  CHECK(one.time == 3 && one.end == 4 && one.index == 2 && one.lane == 1 && one.kind == TACTUS_NOTE_HOLD);
  NEAR(one.release_error, 0.02);

  TactusScore score;
  OK(tactus_judge_score(judge, SIZED(score)));
  CHECK(score.points == 1500 && score.combo == 1 && score.max_combo == 1 && score.misses == 1);
  CHECK(score.held == 1 && score.dropped == 0 && score.mines_hit == 1 && score.early == 1 && score.late == 1);
  NEAR(score.accuracy, 0.5);
  NEAR(score.mean_error, -0.02);
  NEAR(score.error_spread, 0.03);
  const char* name = NULL;
  int32_t count = 0;
  OK(tactus_judge_grade(judge, 1, &name, &count));
  SAME(name, "great");
  CHECK(count == 1 && tactus_judge_grade(judge, 3, &name, &count) == TACTUS_NONE);

  OK(tactus_judge_restart(judge, 1.5));
  CHECK(tactus_judge_change(judge, 0, SIZED(one)) == TACTUS_NONE);
  OK(tactus_judge_jump(judge, 1.6, 0.5));
  OK(tactus_judge_set_speed(judge, 0.6, 0.5));
  OK(tactus_judge_input_at(judge, 0, 1, 1.01));
  OK(tactus_judge_judgement(judge, 0, SIZED(one)));
  NEAR(one.error, 0.02);
  tactus_judge_destroy(judge);
}

static void a_calibrator_finds_the_lag(void) {
  TactusClient* client = metronome();
  TactusCalibrator* calibrator = NULL;
  OK(tactus_calibrator_create(&calibrator));
  poll_at(client, 0);
  for (int beat = 1; beat < 24; ++beat) {
    poll_at(client, beat * 0.5 + 0.1);
    OK(tactus_calibrator_tap(calibrator, client, beat * 0.5 + 0.08));
  }
  double change = 0;
  double spread = 0;
  REFUSED(tactus_calibrator_suggest(calibrator, &change, &spread), "24 taps are needed");
  OK(tactus_calibrator_add(calibrator, 0.104));
  int32_t taps = 0;
  OK(tactus_calibrator_taps(calibrator, &taps));
  CHECK(taps == 24);
  OK(tactus_calibrator_suggest(calibrator, &change, &spread));
  NEAR(change, 0.08);
  NEAR(spread, sqrt(23) / 1000);
  tactus_calibrator_destroy(calibrator);
  tactus_client_destroy(client);
}

static void a_note_counts_once(void) {
  TactusChart* chart = small_chart();
  TactusJudge* judge = NULL;
  TactusScore score;
  OK(tactus_judge_create(NULL, chart, &judge));
  OK(tactus_judge_input_at(judge, 0, 1, 1.05));
  OK(tactus_judge_seek(judge, 1.5, 0.5));
  OK(tactus_judge_input_at(judge, 0, 1, 1));
  OK(tactus_judge_score(judge, SIZED(score)));
  CHECK(score.points == 500 && score.max_points == 3000);
  OK(tactus_judge_wrap(judge, 1.5, 0.5));
  OK(tactus_judge_input_at(judge, 0, 1, 1));
  OK(tactus_judge_set_rewind(judge, TACTUS_REWIND_REJUDGE));
  OK(tactus_judge_seek(judge, 1.5, 0.5));
  OK(tactus_judge_count_in(judge, 0.5, 1.5));
  OK(tactus_judge_advance(judge, 1.5));
  OK(tactus_judge_score(judge, SIZED(score)));
  CHECK(score.points == 1000 && score.misses == 0);
  OK(tactus_judge_seek(judge, 1.5, 0.5));
  OK(tactus_judge_advance(judge, 1.5));
  /* A program of 0.1 has a shorter struct. */
  score.max_points = -1;
  OK(tactus_judge_score(judge, &score, offsetof(TactusScore, max_points)));
  CHECK(score.points == 0 && score.misses == 1 && score.max_points == -1);
  BAD(tactus_judge_set_rewind(judge, 2), "the rewind cannot be 2");
  tactus_judge_destroy(judge);
  tactus_chart_destroy(chart);
}

static void a_beat_judge_needs_no_chart(void) {
  TactusClient* client = NULL;
  TactusBeatJudge* judge = NULL;
  TactusBeatJudgement press;
  TactusBeatScore score;
  OK(tactus_client_offline(NULL, 0, &client));
  REFUSED(tactus_beat_judge_create(1, 0, NULL, &judge), "1/192");
  OK(tactus_beat_judge_create(1, 2, NULL, &judge));
  CHECK(tactus_beat_judge_press(judge, client, 10, SIZED(press)) == TACTUS_NONE);
  poll_at(client, 10);
  poll_at(client, 11);
  OK(tactus_beat_judge_update(judge, client));
  OK(tactus_beat_judge_press(judge, client, 10.7, SIZED(press)));
  SAME(press.grade, "great");
  NEAR(press.error, -0.05);
  CHECK(press.on_beat && !press.repeated && press.tick == 3 && press.position == 0.75 && press.points == 500);
  OK(tactus_beat_judge_press(judge, client, 10.75, SIZED(press)));
  CHECK(!press.on_beat && press.repeated && press.points == -500);
  OK(tactus_beat_judge_score(judge, SIZED(score)));
  CHECK(score.points == 0 && score.hits == 1 && score.repeats == 1 && score.max_combo == 1);
  OK(tactus_beat_judge_restart(judge));
  OK(tactus_beat_judge_score(judge, SIZED(score)));
  CHECK(score.hits == 0);
  tactus_beat_judge_destroy(judge);
  tactus_client_destroy(client);
}

void test_judge(void) {
  a_note_counts_once();
  a_beat_judge_needs_no_chart();
  a_judge_follows_a_client();
  a_judge_takes_plain_positions();
  a_calibrator_finds_the_lag();
}
