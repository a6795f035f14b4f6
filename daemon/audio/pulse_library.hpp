// libpulse, loaded when it is first needed: linked, its 18 libraries would cost every run 2 MB and a slower
// start.
#pragma once

#include <pulse/pulseaudio.h>

#include "daemon/platform/library.hpp"

namespace tactus {

struct PulseLibrary {
  platform::Library library{"libpulse.so.0"};

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a name.
#define TACTUS_PULSE(name) \
  decltype(&::name) name = reinterpret_cast<decltype(&::name)>(library.function(#name))
  // NOLINTEND(bugprone-macro-parentheses)
  TACTUS_PULSE(pa_context_connect);
  TACTUS_PULSE(pa_context_disconnect);
  TACTUS_PULSE(pa_context_errno);
  TACTUS_PULSE(pa_context_get_state);
  TACTUS_PULSE(pa_context_new);
  TACTUS_PULSE(pa_context_set_state_callback);
  TACTUS_PULSE(pa_context_unref);
  TACTUS_PULSE(pa_frame_size);
  TACTUS_PULSE(pa_operation_unref);
  TACTUS_PULSE(pa_stream_connect_record);
  TACTUS_PULSE(pa_stream_cork);
  TACTUS_PULSE(pa_stream_drop);
  TACTUS_PULSE(pa_stream_get_device_name);
  TACTUS_PULSE(pa_stream_get_latency);
  TACTUS_PULSE(pa_stream_get_sample_spec);
  TACTUS_PULSE(pa_stream_get_state);
  TACTUS_PULSE(pa_stream_new);
  TACTUS_PULSE(pa_stream_peek);
  TACTUS_PULSE(pa_stream_set_buffer_attr);
  TACTUS_PULSE(pa_stream_set_read_callback);
  TACTUS_PULSE(pa_stream_set_state_callback);
  TACTUS_PULSE(pa_stream_unref);
  TACTUS_PULSE(pa_strerror);
  TACTUS_PULSE(pa_threaded_mainloop_free);
  TACTUS_PULSE(pa_threaded_mainloop_get_api);
  TACTUS_PULSE(pa_threaded_mainloop_lock);
  TACTUS_PULSE(pa_threaded_mainloop_new);
  TACTUS_PULSE(pa_threaded_mainloop_signal);
  TACTUS_PULSE(pa_threaded_mainloop_start);
  TACTUS_PULSE(pa_threaded_mainloop_stop);
  TACTUS_PULSE(pa_threaded_mainloop_unlock);
  TACTUS_PULSE(pa_threaded_mainloop_wait);
  TACTUS_PULSE(pa_usec_to_bytes);
#undef TACTUS_PULSE
};

/// Throws `Error` at the first call, if the library is missing.
inline const PulseLibrary& pulse() {
  static const PulseLibrary loaded;
  return loaded;
}

}  // namespace tactus
