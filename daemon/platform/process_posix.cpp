#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <thread>

#include "daemon/platform/process.hpp"

namespace tactus::platform {
namespace {

int real_error() {
  static const int handle = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
  return handle;
}

int handle_of(Channel channel) { return channel == Channel::output ? STDOUT_FILENO : real_error(); }

pid_t first_parent() {
  static const pid_t parent = getppid();
  return parent;
}

std::atomic<int> output_errno = 0;

std::mutex muting_mutex;
int mutings = 0;

void ignore_alsa(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                 const char* /*format*/, ...) {}

}  // namespace

void start_process() {
  first_parent();
  // With a standard stream closed, the next socket or file would take its number and get its text. What
  // holds the number is read-only, so that a write still fails.
  for (int handle = open("/dev/null", O_RDONLY); handle >= 0; handle = open("/dev/null", O_RDONLY)) {
    if (handle <= STDERR_FILENO) continue;
    close(handle);
    break;
  }
  real_error();
  std::signal(SIGPIPE, SIG_IGN);
  // A set list holds every stem of every song open. macOS takes no more than this.
  constexpr rlim_t enough_files = 10'240;
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < enough_files) {
    files.rlim_cur = std::min(files.rlim_max, enough_files);
    setrlimit(RLIMIT_NOFILE, &files);
  }
#ifdef __GLIBC__
  // Left alone, glibc raises this once a large block is freed, and then keeps the buffers of past songs.
  mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
}

int exit_status() { return output_errno != 0 ? 1 : 0; }

void exit_on_signal() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { _exit(exit_status()); });
}

void exit_within(Duration grace) {
  std::thread([grace] {
    std::this_thread::sleep_for(grace);
    _exit(exit_status());
  }).detach();
}

bool parent_has_ended() { return getppid() != first_parent(); }

bool is_terminal(Channel channel) { return isatty(handle_of(channel)) == 1; }

bool write_text(Channel channel, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(handle_of(channel), text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd room{handle_of(channel), POLLOUT, 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      if (channel == Channel::output && errno != EPIPE) output_errno = errno;
      return false;
    }
  }
  return true;
}

std::error_code output_failure() { return {output_errno, std::generic_category()}; }

MutedLibraries::MutedLibraries() {
  const std::scoped_lock lock(muting_mutex);
  if (mutings++ > 0 || real_error() < 0) return;
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (nowhere < 0) return;
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

MutedLibraries::~MutedLibraries() {
  const std::scoped_lock lock(muting_mutex);
  if (--mutings == 0 && real_error() >= 0) dup2(real_error(), STDERR_FILENO);
}

void silence_alsa() {
  using SetHandler = int (*)(decltype(&ignore_alsa));
  if (void* set_handler = dlsym(RTLD_DEFAULT, "snd_lib_error_set_handler")) {
    reinterpret_cast<SetHandler>(set_handler)(ignore_alsa);
  }
}

}  // namespace tactus::platform
