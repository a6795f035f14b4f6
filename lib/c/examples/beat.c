/* Start `tactus demo` and run this. The O hops on the beat; press Enter as each * reaches the bar. */
#include <stdio.h>
#include <tactus/tactus.h>

/* Waits for a sixtieth of a second, or for Enter. */
#ifdef _WIN32
#include <conio.h>
#include <windows.h>
static int await_key(void) {
  Sleep(16);
  return _kbhit();
}
#else
#include <poll.h>
static int await_key(void) { return poll(&(struct pollfd){.fd = 0, .events = POLLIN}, 1, 16) > 0; }
#endif

int main(int argc, char** argv) {
  TactusConnectOptions options = {.server = argc > 1 ? argv[1] : NULL};
  TactusClient* client = NULL;
  TactusJudge* judge = NULL;
  if (tactus_client_connect(&options, sizeof options, &client) || tactus_judge_create(NULL, NULL, &judge)) {
    fprintf(stderr, "%s\n", tactus_error_message());
    return 1;
  }
  TactusFrame frame;
  TactusNote note;
  TactusJudgement change;
  for (int struck = 0; !struck || getchar() != EOF;) {
    struck = await_key();
    tactus_client_poll(client, tactus_now(), &frame, sizeof frame);
    for (int down = 1; struck && down >= 0; --down) tactus_judge_input(judge, client, 0, down, frame.time);
    tactus_judge_update(judge, client);
    for (int i = 0; tactus_judge_change(judge, i, &change, sizeof change) == TACTUS_OK; ++i) {
      if (change.lane == 0) fprintf(stderr, "%s\n", change.grade);
    }
    char line[] = "     |                                         ";
    double scale = 1;
    tactus_pulse_scale(NULL, 0, client, &scale);
    line[(int)((scale - 1) * 15)] = 'O';
    for (int i = 0; tactus_client_upcoming_note(client, 2, i, &note, sizeof note) == TACTUS_OK; ++i) {
      TactusDistance distance;
      tactus_client_upcoming_note_distance(client, 2, i, &distance, sizeof distance);
      if (note.lane == 0) line[6 + (int)(distance.time * 20)] = '*';
    }
    fprintf(stderr, "\r%s", line);
  }
  tactus_judge_destroy(judge);
  tactus_client_destroy(client);
}
