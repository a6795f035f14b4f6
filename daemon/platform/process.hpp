// What the daemon needs of the operating system, beside sockets.
#pragma once

#include <tactus/time.hpp>

#include <string_view>
#include <system_error>

namespace tactus::platform {

enum class Channel { output, error };

/// Call first of all. Notes the parent process and the real standard error, and ignores broken pipes.
void start_process();
/// 1 after an `output_failure`, or else 0.
int exit_status();
/// Until something else takes the signals over, SIGINT and SIGTERM end the process at once, with that status.
void exit_on_signal();
/// Ends the process with that status after `grace`, whatever its threads are stuck in.
void exit_within(Duration grace);
bool parent_has_ended();
/// Asks for this thread's timers to fire as soon as they are due.
void sharpen_timers();
/// This thread has long work that nobody waits for.
void yield_to_other_threads();

bool is_terminal(Channel channel);
/// Unbuffered, so it blocks while the reader does. False if it fails or nobody reads. Not muted by
/// `MutedLibraries`.
bool write_text(Channel channel, std::string_view text);
/// Why a write to standard output has failed, if one has. A reader that leaves is no failure.
std::error_code output_failure();

/// While one exists, what libraries print to standard error is thrown away: ALSA and JACK
/// chatter there. Thread-safe.
class MutedLibraries {
 public:
  MutedLibraries();
  MutedLibraries(const MutedLibraries&) = delete;
  MutedLibraries& operator=(const MutedLibraries&) = delete;
  ~MutedLibraries();
};

/// Stops ALSA from printing while a stream runs, which it would do from the audio thread.
void silence_alsa();

}  // namespace tactus::platform
