// JACK is looked up and not linked, since only some builds of PortAudio and RtMidi bring it.
#include <dlfcn.h>

#include "daemon/platform/jack.hpp"

namespace tactus::platform {

bool jack_answers() {
  constexpr int no_start_server = 1;
  const auto open =
      reinterpret_cast<void* (*)(const char*, int, int*, ...)>(dlsym(RTLD_DEFAULT, "jack_client_open"));
  const auto close = reinterpret_cast<int (*)(void*)>(dlsym(RTLD_DEFAULT, "jack_client_close"));
  int status = 0;
  void* client = open && close ? open("Tactus probe", no_start_server, &status) : nullptr;
  if (client) close(client);
  return client != nullptr;
}

}  // namespace tactus::platform
