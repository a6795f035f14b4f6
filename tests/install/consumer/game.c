/* game SERVER prints the tempo at the next beat of that daemon. */
#include <poll.h>
#include <stdio.h>
#include <tactus/tactus.h>

int main(int argc, char** argv) {
  const TactusConnectOptions options = {.server = argv[argc - 1]};
  TactusClient* client = NULL;
  TactusFrame frame = {0};
  TactusResult result = tactus_client_connect(&options, sizeof options, &client);
  while (result == TACTUS_OK && !frame.on_beat) {
    poll(NULL, 0, 5);
    result = tactus_client_poll(client, tactus_now(), &frame, sizeof frame);
  }
  result == TACTUS_OK ? printf("%.0f BPM\n", frame.bpm) : fprintf(stderr, "%s\n", tactus_error_message());
  tactus_client_destroy(client);
  return result != TACTUS_OK;
}
