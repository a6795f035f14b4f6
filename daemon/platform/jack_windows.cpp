#include "daemon/platform/jack.hpp"

namespace tactus::platform {

// RtMidi is built without JACK here.
bool jack_answers() { return false; }

}  // namespace tactus::platform
