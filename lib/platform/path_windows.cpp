#include <algorithm>

#include "lib/platform/files_windows.hpp"
#include "lib/platform/path.hpp"

namespace tactus::platform {
namespace {

namespace fs = std::filesystem;

/// With these, the system takes a path as it stands: it has no limit of 260 characters, and names no device.
constexpr std::wstring_view literal_drive = LR"(\\?\)";
constexpr std::wstring_view literal_share = LR"(\\?\UNC\)";
constexpr std::wstring_view share = LR"(\\)";

bool starts_with_drive(std::wstring_view text) { return text.size() >= 3 && text.substr(1, 2) == LR"(:\)"; }

bool names_device(std::wstring_view full) {
  return full.starts_with(LR"(\\.\)") || full.starts_with(literal_drive);
}

/// `C:` or `\\server\share`.
std::wstring drive_of(const fs::path& path) {
  const std::wstring full = absolute_path(path).native();
  return full.substr(0, full.starts_with(share) ? full.find(L'\\', full.find(L'\\', share.size()) + 1) : 2);
}

std::wstring utf16_of(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size.
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

}  // namespace

// A name may hold half of a surrogate pair. It is written as UTF-8 would write a character of that number.
fs::path path_from_utf8(std::string_view text) {
  std::wstring wide;
  std::size_t done = 0;
  for (std::size_t at = 0; at + 2 < text.size(); ++at) {
    if (text[at] != '\xed' || (text[at + 1] & 0xe0) != 0xa0 || (text[at + 2] & 0xc0) != 0x80) continue;
    wide += utf16_of(text.substr(done, at - done));
    wide += static_cast<wchar_t>(0xd000 | (text[at + 1] & 0x3f) << 6 | (text[at + 2] & 0x3f));
    done = at + 3;
  }
  return wide + utf16_of(text.substr(done));
}

std::string utf8_of(const fs::path& path) {
  const std::wstring& wide = path.native();
  std::string text;
  for (std::size_t at = 0; at < wide.size(); ++at) {
    unsigned code = wide[at];
    if (IS_SURROGATE_PAIR(code, wide[at + 1])) code = 0x10000 + ((code & 0x3ff) << 10 | (wide[++at] & 0x3ff));
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text += static_cast<char>(more == 0 ? code : 0xff80U >> more | code >> 6 * more);
    for (int left = more - 1; left >= 0; --left) text += static_cast<char>(0x80 | (code >> 6 * left & 0x3f));
  }
  return text;
}

fs::path absolute_path(const fs::path& path) {
  std::wstring text = path.native();
  std::ranges::replace(text, L'/', L'\\');
  if (text.starts_with(literal_share)) {
    text.replace(0, literal_share.size(), share);
  } else if (names_device(text) && starts_with_drive(text.substr(literal_drive.size()))) {
    text.erase(0, literal_drive.size());
  }
  return filled_text(
      [&](wchar_t* full, DWORD room) { return GetFullPathNameW(text.c_str(), room, full, nullptr); });
}

fs::path path_in(const fs::path& folder, const fs::path& name) {
  return is_share(name) ? name : folder / name;
}

fs::path system_path(const fs::path& path) {
  std::wstring full = absolute_path(path).native();
  if (full.empty() || names_device(full)) return full;
  return full.starts_with(share) ? full.replace(0, share.size(), literal_share)
                                 : full.insert(0, literal_drive);
}

bool is_device(const fs::path& path) { return names_device(absolute_path(path).native()); }

bool is_share(const fs::path& path) {
  const std::wstring& text = path.native();
  return text.size() >= 2 && text.find_first_not_of(LR"(\/)") >= 2;
}

bool on_same_drive(const fs::path& one, const fs::path& other) {
  return same_name(drive_of(one), drive_of(other));
}

bool same_name(const fs::path& one, const fs::path& other) {
  return CompareStringOrdinal(one.c_str(), -1, other.c_str(), -1, TRUE) == CSTR_EQUAL;
}

}  // namespace tactus::platform
