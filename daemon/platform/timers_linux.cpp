#include <sys/prctl.h>
#include <sys/resource.h>

#include "daemon/platform/process.hpp"

namespace tactus::platform {

void sharpen_timers() { prctl(PR_SET_TIMERSLACK, 1UL); }

// On Linux that is the thread's own.
void yield_to_other_threads() { setpriority(PRIO_PROCESS, 0, 10); }

}  // namespace tactus::platform
