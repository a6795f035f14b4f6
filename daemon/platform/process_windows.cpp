#include <windows.h>
// These need the types of the one above.
#include <mmsystem.h>
#include <tlhelp32.h>

#include <atomic>
#include <thread>

#include "daemon/platform/process.hpp"

namespace tactus::platform {
namespace {

HANDLE handle_of(Channel channel) {
  return GetStdHandle(channel == Channel::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

/// 0 if Windows knows of none.
DWORD parent_id() {
  HANDLE processes = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
  PROCESSENTRY32W process{.dwSize = sizeof process};
  BOOL found = Process32FirstW(processes, &process);
  while (found && process.th32ProcessID != GetCurrentProcessId()) found = Process32NextW(processes, &process);
  CloseHandle(processes);
  return found ? process.th32ParentProcessID : 0;
}

FILETIME start_of(HANDLE process) {
  FILETIME start{};
  FILETIME other{};
  GetProcessTimes(process, &start, &other, &other, &other);
  return start;
}

class Parent {
 public:
  Parent() {
    const DWORD id = parent_id();
    if (id == 0) return;
    handle_ = OpenProcess(SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE, id);
    if (!handle_) {
      was_gone_ = GetLastError() == ERROR_INVALID_PARAMETER;
      return;
    }
    // A process that is younger than this one has only been given a dead parent's number.
    const FILETIME theirs = start_of(handle_);
    const FILETIME ours = start_of(GetCurrentProcess());
    was_gone_ = CompareFileTime(&theirs, &ours) > 0;
  }

  bool has_ended() const {
    return was_gone_ || (handle_ && WaitForSingleObject(handle_, 0) == WAIT_OBJECT_0);
  }

 private:
  HANDLE handle_ = nullptr;
  bool was_gone_ = false;
};

const Parent& parent() {
  static const Parent first;
  return first;
}

/// Without the libraries' own endings, which could wait for a lock that a stuck thread holds.
void exit_now() { TerminateProcess(GetCurrentProcess(), exit_status()); }

/// A console takes UTF-16, whatever its code page.
bool write_to_console(HANDLE console, std::string_view text) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(text.size(), 0);
  const int count =
      MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size);  // NOLINT: it has a size.
  DWORD written = 0;
  return WriteConsoleW(console, wide.data(), count, &written, nullptr) != 0;
}

std::atomic<DWORD> output_fault = 0;

}  // namespace

void start_process() {
  parent();
  // No DLL is taken from the working folder, which may be a song's, and an empty drive opens no dialog.
  SetDllDirectoryW(L"");
  SetErrorMode(SEM_FAILCRITICALERRORS);
}

int exit_status() { return output_fault != 0 ? 1 : 0; }

void exit_on_signal() {
  SetConsoleCtrlHandler(
      [](DWORD) {
        exit_now();
        return TRUE;
      },
      TRUE);
}

void exit_within(Duration grace) {
  std::thread([grace] {
    std::this_thread::sleep_for(grace);
    exit_now();
  }).detach();
}

bool parent_has_ended() { return parent().has_ended(); }

void sharpen_timers() {
  timeBeginPeriod(1);
  // Windows 11 would take that back while the window is hidden, and move the process to slow cores. The
  // second name is PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION, which Windows 10 refuses.
  constexpr ULONG ignore_timer_resolution = 4;
  for (const ULONG saving : {ULONG{PROCESS_POWER_THROTTLING_EXECUTION_SPEED},
                             PROCESS_POWER_THROTTLING_EXECUTION_SPEED | ignore_timer_resolution}) {
    PROCESS_POWER_THROTTLING_STATE off{PROCESS_POWER_THROTTLING_CURRENT_VERSION, saving, 0};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &off, sizeof off);
  }
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST);
}

void yield_to_other_threads() { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST); }

bool is_terminal(Channel channel) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(channel), &mode) &&
         SetConsoleMode(handle_of(channel),
                        mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool write_text(Channel channel, std::string_view text) {
  HANDLE handle = handle_of(channel);
  // A game that starts the daemon with no window gives it nowhere to write.
  if (!handle) return false;
  if (DWORD mode = 0; GetConsoleMode(handle, &mode)) return write_to_console(handle, text);
  for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
    if (WriteFile(handle, text.data(), static_cast<DWORD>(text.size()), &written, nullptr)) continue;
    const DWORD fault = GetLastError();
    const bool reader_left =
        fault == ERROR_NO_DATA || fault == ERROR_BROKEN_PIPE || fault == ERROR_PIPE_NOT_CONNECTED;
    if (channel == Channel::output && !reader_left) output_fault = fault;
    return false;
  }
  return true;
}

std::error_code output_failure() { return {static_cast<int>(output_fault), std::system_category()}; }

// No library chatters here.
MutedLibraries::MutedLibraries() = default;
MutedLibraries::~MutedLibraries() {}  // NOLINT(modernize-use-equals-default): the header cannot default it.

}  // namespace tactus::platform
