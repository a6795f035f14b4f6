// Asio's timers on Windows are as coarse as the system's tick, and its waits for a datagram pass through a
// second thread.
#include <winsock2.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>
#include <vector>

#include "daemon/platform/event_loop.hpp"

namespace tactus::platform {
namespace {

/// CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which MinGW lacks.
constexpr DWORD high_resolution = 2;

using Owned = std::unique_ptr<void, decltype(&CloseHandle)>;

Owned own(HANDLE handle) {
  if (!handle) throw Error("cannot make a timer or an event: Tactus needs Windows 10, version 1903 or later");
  return {handle, CloseHandle};
}

HANDLE new_event() { return CreateEventW(nullptr, FALSE, FALSE, nullptr); }

/// Never closed, since Windows calls the handler on a thread of its own, at any time.
HANDLE end_requested() {
  static HANDLE event = new_event();
  return event;
}

BOOL WINAPI request_end(DWORD cause) {
  SetEvent(end_requested());
  // For a window that closes, the process is ended as soon as this returns.
  if (cause != CTRL_C_EVENT && cause != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

void run_once(EventLoop::Task& task) {
  if (task) std::exchange(task, nullptr)();
}

}  // namespace

struct EventLoop::Parts {
  void run_posted() {
    std::unique_lock lock(mutex);
    const std::vector<Task> tasks = std::exchange(posted, {});
    lock.unlock();
    for (const Task& task : tasks) {
      if (!stopped) task();
      run_if_due();
    }
  }

  void run_if_due() {
    if (!stopped && std::chrono::steady_clock::now() >= due) run_once(on_time);
  }

  /// The timer keeps another clock than `due`, so it may fire early and is set before every wait.
  void set_timer() const {
    if (!on_time) return;
    using Ticks = std::chrono::duration<LONGLONG, std::ratio<1, 10'000'000>>;
    // Below zero, a time is counted from now.
    LARGE_INTEGER delay;
    delay.QuadPart =
        -std::max(std::chrono::ceil<Ticks>(due - std::chrono::steady_clock::now()), Ticks{1}).count();
    SetWaitableTimer(timer.get(), &delay, 0, nullptr, nullptr, FALSE);
  }

  Owned timer = own(CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS));
  Owned readable = own(new_event());
  Owned called = own(new_event());
  LocalTime due;
  Task on_time;
  Task on_readable;
  bool stopped = false;
  std::mutex mutex;
  std::vector<Task> posted;  ///< Under the mutex.
};

EventLoop::EventLoop(const UdpSocket& socket) : parts_(std::make_unique<Parts>()) {
  // After each read, the event is set again by the next datagram, or by one that still waits.
  WSAEventSelect(static_cast<SOCKET>(socket.handle()), parts_->readable.get(), FD_READ);
}

EventLoop::~EventLoop() = default;

void EventLoop::post(Task task) {
  std::unique_lock lock(parts_->mutex);
  parts_->posted.push_back(std::move(task));
  lock.unlock();
  SetEvent(parts_->called.get());
}

void EventLoop::when_readable(Task task) { parts_->on_readable = std::move(task); }

void EventLoop::at(LocalTime time, Task task) {
  parts_->due = time;
  parts_->on_time = std::move(task);
}

void EventLoop::run() {
  Parts& parts = *parts_;
  const std::array events{end_requested(), parts.timer.get(), parts.called.get(), parts.readable.get()};
  SetConsoleCtrlHandler(request_end, TRUE);
  while (!parts.stopped) {
    parts.set_timer();
    // While nobody waits for the socket, its event must stay as it is.
    const DWORD count = parts.on_readable ? 4 : 3;
    const DWORD woken = WaitForMultipleObjects(count, events.data(), FALSE, INFINITE) - WAIT_OBJECT_0;
    if (woken == 0) break;
    parts.run_if_due();
    // Only the first event that is set is told of, and it must not starve the others.
    parts.run_posted();
    if (woken == 3 || (count == 4 && WaitForSingleObject(parts.readable.get(), 0) == WAIT_OBJECT_0))
      run_once(parts.on_readable);
  }
  SetConsoleCtrlHandler(request_end, FALSE);
}

void EventLoop::stop() { parts_->stopped = true; }

}  // namespace tactus::platform
