#include <windows.h>
// These need the types of the one above.
#include <shellapi.h>
#include <shlobj.h>

#include <thread>

#include "daemon/platform/desktop.hpp"

namespace tactus::platform {

bool has_own_window() {
  DWORD process = 0;
  return GetConsoleProcessList(&process, 1) == 1;
}

std::filesystem::path user_music_folder() {
  wchar_t* name = nullptr;
  const bool known = SUCCEEDED(SHGetKnownFolderPath(FOLDERID_Music, KF_FLAG_DONT_VERIFY, nullptr, &name));
  std::filesystem::path folder = known ? name : L"";
  CoTaskMemFree(name);
  return folder;
}

void show_in_browser(const std::string& url) {
  std::thread([url] {
    const HRESULT started = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    SHELLEXECUTEINFOA request{
        .cbSize = sizeof request, .fMask = SEE_MASK_NOASYNC, .lpFile = url.c_str(), .nShow = SW_SHOWNORMAL};
    ShellExecuteExA(&request);
    if (SUCCEEDED(started)) CoUninitialize();
  }).detach();
}

}  // namespace tactus::platform
