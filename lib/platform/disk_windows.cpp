#include <tactus/error.hpp>

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "lib/platform/disk.hpp"
#include "lib/platform/files_windows.hpp"
#include "lib/platform/held_file.hpp"
#include "lib/platform/path.hpp"

namespace tactus::platform {
namespace {

namespace fs = std::filesystem;
using Kind = FileFacts::Kind;

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

/// Of the call that has just failed to open `path`.
FileFacts facts_of_unopened(const fs::path& path) {
  const DWORD code = GetLastError();
  if (is_device(path)) return {Kind::stream};
  return {code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ? Kind::missing : Kind::unknown,
          file_fault(code)};
}

std::optional<std::tuple<DWORD, DWORD, DWORD, DWORD>> identity_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION info{};
  if (!file || !GetFileInformationByHandle(file, &info)) return std::nullopt;
  // Some shares give all their files one index.
  return std::tuple{info.dwVolumeSerialNumber, info.nFileIndexHigh, info.nFileIndexLow,
                    info.ftCreationTime.dwLowDateTime};
}

bool leads_to(const fs::path& path, HANDLE file) {
  const auto identity = identity_of(file);
  return identity && identity == identity_of(open_existing(path, 0).get());
}

/// Some file systems have no access lists, so a fault here is passed over. Both are system paths.
void copy_permissions(const fs::path& from, const fs::path& to) {
  const DWORD attributes = GetFileAttributesW(from.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return;
  SetFileAttributesW(to.c_str(), attributes | FILE_ATTRIBUTE_ARCHIVE);
  DWORD size = 0;
  GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<char> security(size);
  if (GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, security.data(), size, &size))
    SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, security.data());
}

DWORD move_file(const fs::path& from, const fs::path& to) {
  const bool moved =
      MoveFileExW(system_path(from).c_str(), system_path(to).c_str(), MOVEFILE_REPLACE_EXISTING);
  return moved ? ERROR_SUCCESS : GetLastError();
}

DWORD try_move_over(const fs::path& draft, const fs::path& target) {
  DWORD fault = move_file(draft, target);
  if (fault != ERROR_ACCESS_DENIED || !facts_of(target).is_file()) return fault;
  // A file that is open or read-only cannot be replaced in one step, but can be moved out of the way.
  const fs::path aside = fs::path(draft).concat(L".old");
  fault = move_file(target, aside);
  if (fault != ERROR_SUCCESS) return fault;
  fault = move_file(draft, target);
  if (fault == ERROR_SUCCESS) {
    remove_file(aside);
  } else {
    move_file(aside, target);
  }
  return fault;
}

}  // namespace

OwnedHandle open_existing(const fs::path& path, DWORD access) {
  if (is_device(path) || absolute_path(path).native().find(L':', 2) != std::wstring::npos) {
    SetLastError(ERROR_INVALID_NAME);
    return nullptr;
  }
  const fs::path name = system_path(path);
  // The last two flags keep a pipe's server, on a share, from acting as this user.
  const HANDLE file = CreateFileW(
      name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
      FILE_FLAG_BACKUP_SEMANTICS | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, nullptr);
  return OwnedHandle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

FileFacts facts_of_handle(HANDLE file) {
  if (GetFileType(file) != FILE_TYPE_DISK) return {Kind::stream};
  BY_HANDLE_FILE_INFORMATION info{};
  if (!GetFileInformationByHandle(file, &info)) return {Kind::unknown, file_fault()};
  return {.kind = (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? Kind::folder : Kind::file,
          .read_only = (info.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0,
          .version = {static_cast<std::int64_t>(joined(info.nFileSizeHigh, info.nFileSizeLow)),
                      joined(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime)}};
}

fs::path real_path_of_handle(HANDLE file) {
  const std::wstring whole = filled_text([&](wchar_t* path, DWORD room) {
    return GetFinalPathNameByHandleW(file, path, room, VOLUME_NAME_DOS);
  });
  // The top of a share ends in a backslash, which would count as one more step of its path.
  if (!whole.empty())
    return absolute_path(
        whole.ends_with(L'\\') && !whole.ends_with(L":\\") ? whole.substr(0, whole.size() - 1) : whole);
  // That fails on a drive that is not known to the mount manager, and past 260 characters under Wine. The
  // file still knows its path without the drive.
  std::vector<DWORD> room(UNICODE_STRING_MAX_BYTES / sizeof(DWORD) + 2);
  auto* name = reinterpret_cast<FILE_NAME_INFO*>(room.data());
  if (!GetFileInformationByHandleEx(file, FileNameInfo, name,
                                    static_cast<DWORD>(room.size() * sizeof(DWORD))))
    return {};
  const std::wstring rest(&name->FileName[0], name->FileNameLength / sizeof(wchar_t));
  for (wchar_t letter = L'A'; letter <= L'Z'; ++letter) {
    const std::wstring drive{letter, L':'};
    if (GetDriveTypeW((drive + L'\\').c_str()) != DRIVE_REMOTE && leads_to(drive + rest, file))
      return drive + rest;
  }
  return {};
}

// A handle with no access is in nobody's way, not even of a program that shares nothing.
FileFacts facts_of(const fs::path& path) {
  const OwnedHandle file = open_existing(path, 0);
  return file ? facts_of_handle(file.get()) : facts_of_unopened(path);
}

fs::path real_path(const fs::path& path) {
  const OwnedHandle file = open_existing(path, 0);
  return file ? real_path_of_handle(file.get()) : fs::path();
}

fs::path end_of_links(const fs::path& path) {
  const bool is_plain = (GetFileAttributesW(system_path(path).c_str()) & FILE_ATTRIBUTE_REPARSE_POINT) == 0;
  const fs::path real = is_plain ? path : real_path(path);
  return real.empty() ? path : real;
}

bool same_file(const fs::path& one, const fs::path& other) {
  return leads_to(one, open_existing(other, 0).get());
}

std::error_code list_folder(const fs::path& folder, const std::function<bool(const FolderEntry&)>& visit) {
  if (const FileFacts facts = facts_of(folder); !facts.is_folder())
    return facts.fault ? facts.fault : make_error_code(std::errc::not_a_directory);
  WIN32_FIND_DATAW found{};
  const HANDLE first = FindFirstFileW((system_path(folder) / L"*").c_str(), &found);
  // An empty drive has not even `.` in it.
  if (first == INVALID_HANDLE_VALUE)
    return GetLastError() == ERROR_FILE_NOT_FOUND ? std::error_code() : file_fault();
  const std::unique_ptr<void, decltype(&FindClose)> search(first, FindClose);
  do {
    const std::wstring_view name = found.cFileName;
    // Explorer keeps these from view too: the recycle bin, for one.
    constexpr DWORD systems_own = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
    if (name == L"." || name == L".." || (found.dwFileAttributes & systems_own) == systems_own) continue;
    // A folder that is kept in the cloud is a reparse point too, but leads nowhere else.
    const bool is_link = (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                         IsReparseTagNameSurrogate(found.dwReserved0) != 0;
    if (!visit({folder / name, !is_link && (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0}))
      return {};
  } while (FindNextFileW(first, &found));
  return GetLastError() == ERROR_NO_MORE_FILES ? std::error_code() : file_fault();
}

void make_folders(const fs::path& folder) {
  std::vector<fs::path> missing;
  for (fs::path step = absolute_path(folder);
       step.has_relative_path() && facts_of(step).kind == Kind::missing; step = step.parent_path())
    missing.insert(missing.begin(), step);
  for (const fs::path& step : missing) CreateDirectoryW(system_path(step).c_str(), nullptr);
}

void remove_file(const fs::path& path) {
  const fs::path name = system_path(path);
  // A read-only file cannot be deleted.
  SetFileAttributesW(name.c_str(), FILE_ATTRIBUTE_NORMAL);
  DeleteFileW(name.c_str());
}

std::error_code move_over(const fs::path& draft, const fs::path& target) {
  copy_permissions(system_path(target), system_path(draft));
  // A virus scanner or an indexer holds a new file for a moment.
  constexpr DWORD longest_pause_ms = 512;
  DWORD fault = try_move_over(draft, target);
  for (DWORD pause_ms = 1; fault == ERROR_SHARING_VIOLATION && pause_ms <= longest_pause_ms; pause_ms *= 2) {
    Sleep(pause_ms);
    fault = try_move_over(draft, target);
  }
  return fault == ERROR_SUCCESS ? std::error_code() : file_fault(fault);
}

HeldFile::HeldFile(const fs::path& path) {
  OwnedHandle file = open_existing(path, GENERIC_READ);
  const FileFacts facts = file ? facts_of_handle(file.get()) : facts_of_unopened(path);
  if (!facts.is_file()) throw Error(why_not_file(facts));
  handle_ = file.release();
}

HeldFile::~HeldFile() { CloseHandle(handle_); }

DiskVersion HeldFile::version() const { return facts_of_handle(handle_).version; }

fs::path HeldFile::real_path() const { return real_path_of_handle(handle_); }

std::int64_t HeldFile::read(std::int64_t offset, std::span<char> bytes) const {
  constexpr std::size_t most_at_once = 1 << 24;
  std::int64_t done = 0;
  // The system takes an offset of -2 to mean wherever the last read ended.
  while (offset >= 0 && done < std::ssize(bytes)) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset + done);
    place.OffsetHigh = static_cast<DWORD>((offset + done) >> 32);
    const auto wanted = static_cast<DWORD>(std::min(bytes.size() - done, most_at_once));
    DWORD count = 0;
    if (!ReadFile(handle_, &bytes[done], wanted, &count, &place) || count == 0) break;
    done += count;
  }
  return done;
}

}  // namespace tactus::platform
