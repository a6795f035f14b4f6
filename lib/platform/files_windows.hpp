// What the sources that handle files on Windows share.
#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "lib/platform/disk.hpp"

namespace tactus::platform {

struct CloseHandleOf {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, CloseHandleOf>;

/// For a call that fills a buffer and gives the text's length, or else the room that it needs, or else 0.
template <class Fill>
std::wstring filled_text(Fill fill) {
  std::wstring text(MAX_PATH, L'\0');
  for (bool fits = false; !fits;) {
    const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
    fits = length < text.size();
    text.resize(fits ? length : length + 1);
  }
  return text;
}

/// Its message is English and UTF-8, where the system's own is in its language and code page.
std::error_code file_fault(DWORD code = GetLastError());

/// Such as `CON`, `song\com1.wav` or `\\.\pipe\x`.
bool is_device(const std::filesystem::path& path);
/// Opens a file or a folder, and leaves others free to write, rename and delete it. It touches no device and
/// no alternate stream. Null on a fault, which is then the thread's last error.
OwnedHandle open_existing(const std::filesystem::path& path, DWORD access);

FileFacts facts_of_handle(HANDLE file);
std::filesystem::path real_path_of_handle(HANDLE file);

}  // namespace tactus::platform
