/* Results, the version and the clock. Part of <tactus/tactus.h>, which states the conventions. */
#ifndef TACTUS_C_RESULT_H
#define TACTUS_C_RESULT_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TACTUS_C_EXPORTS)
#define TACTUS_API __declspec(dllexport)
#elif defined(__APPLE__)
#define TACTUS_API __attribute__((visibility("default")))
#else
#define TACTUS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Results. Failures are negative, and leave their cause for `tactus_error_message`. */
typedef int32_t TactusResult;
enum {
  TACTUS_OK = 0,
  TACTUS_NONE = 1,          /* Past the end of a list, or not there yet. Nothing was written. */
  TACTUS_BAD_ARGUMENT = -1, /* A null pointer, a wrong size, an unknown constant, not a number. */
  TACTUS_REFUSED = -2,      /* A value, name or file that Tactus cannot use. */
  TACTUS_UNSUPPORTED = -3,  /* This build of the library cannot do it. */
  TACTUS_NO_MEMORY = -4,
  TACTUS_FAILED = -5
};

TACTUS_API const char* tactus_version(void);
/* One line on this thread's last failure, valid until its next. Never null. */
TACTUS_API const char* tactus_error_message(void);
/* The monotonic clock: CLOCK_MONOTONIC on Linux, CLOCK_MONOTONIC_RAW on macOS, the performance counter on
 * Windows. */
TACTUS_API double tactus_now(void);

#ifdef __cplusplus
}
#endif
#endif
