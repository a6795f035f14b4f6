#include <mach/mach_time.h>
#include <mach/thread_act.h>
#include <mach/thread_policy.h>
#include <pthread.h>

#include <cstdint>

#include "daemon/platform/process.hpp"

namespace tactus::platform {
namespace {

std::uint32_t ticks_in(Duration time) {
  mach_timebase_info_data_t tick{};
  mach_timebase_info(&tick);
  return static_cast<std::uint32_t>(time.count() * tick.denom / tick.numer);
}

}  // namespace

// macOS delays timers so that they fire together, and more so in the background. It spares real-time threads,
// which any user may have. The kernel demotes one for a while if it stops sleeping, as under a flood.
void sharpen_timers() {
  using namespace std::chrono_literals;
  thread_time_constraint_policy policy{
      .period = 0, .computation = ticks_in(500us), .constraint = ticks_in(1ms), .preemptible = 1};
  thread_policy_set(pthread_mach_thread_np(pthread_self()), THREAD_TIME_CONSTRAINT_POLICY,
                    reinterpret_cast<thread_policy_t>(&policy), THREAD_TIME_CONSTRAINT_POLICY_COUNT);
}

void yield_to_other_threads() { pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0); }

}  // namespace tactus::platform
