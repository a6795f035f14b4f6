#pragma once

namespace tactus::platform {

/// Whether a JACK server takes a client now. It starts none. False if no library has loaded JACK's.
bool jack_answers();

}  // namespace tactus::platform
