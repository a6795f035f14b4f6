/* c_test offline VERSION | files with|without | daemon SERVER [KEY] | details SERVER */
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

static int checks = 0;

void check(int holds, const char* what, const char* file, int line) {
  ++checks;
  if (holds) return;
  fprintf(stderr, "%s:%d: %s\nthe last error was: %s\n", file, line, what, tactus_error_message());
  exit(1);
}

TactusChart* small_chart(void) {
  TactusChart* chart = NULL;
  OK(tactus_chart_create(120, 4, 4, 0, &chart));
  OK(tactus_chart_add_note(chart, 3, 1, TACTUS_NOTE_HOLD, 4));
  OK(tactus_chart_add_note(chart, 2, 0, TACTUS_NOTE_TAP, 0));
  OK(tactus_chart_add_note(chart, 1, 0, TACTUS_NOTE_TAP, 0));
  OK(tactus_chart_add_note(chart, 4.5, 2, TACTUS_NOTE_MINE, 0));
  OK(tactus_chart_add_cue(chart, 1.25, "drop"));
  return chart;
}

TactusClient* metronome(void) {
  TactusClient* client = NULL;
  OK(tactus_client_offline(NULL, 0, &client));
  return client;
}

TactusFrame poll_at(TactusClient* client, double now) {
  TactusFrame frame = {0};
  OK(tactus_client_poll(client, now, SIZED(frame)));
  return frame;
}

int main(int argc, char** argv) {
  CHECK(argc > 2);
  if (strcmp(argv[1], "offline") == 0) {
    SAME(tactus_version(), argv[2]);
    SAME(tactus_error_message(), "");
    test_offline();
    test_follow();
    test_judge();
    test_motion();
    test_errors();
  } else if (strcmp(argv[1], "files") == 0) {
    test_files(strcmp(argv[2], "with") == 0);
  } else if (strcmp(argv[1], "details") == 0) {
    test_details_from_daemon(argv[2]);
  } else {
    SAME(argv[1], "daemon");
    test_daemon(argv[2], argv[3]);
  }
  printf("%s: %d checks passed\n", argv[1], checks);
  return 0;
}
