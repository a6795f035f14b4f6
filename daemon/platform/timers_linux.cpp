#include <sys/prctl.h>

#include "daemon/platform/process.hpp"

namespace tactus::platform {

void sharpen_timers() { prctl(PR_SET_TIMERSLACK, 1UL); }

}  // namespace tactus::platform
