#include "lib/text/file_url.hpp"

#include <charconv>
#include <cstdint>

#include "lib/text/words.hpp"

namespace tactus {
namespace {

/// Removes `C:` from the start of an absolute path, and gives it.
std::string_view take_drive(std::string_view& path) {
  const bool has_drive = path.size() > 2 && is_letter(path.front()) && path.substr(1, 2) == ":/";
  const std::string_view drive = path.substr(0, has_drive ? 2 : 0);
  path.remove_prefix(drive.size());
  return drive;
}

}  // namespace

std::string file_url(std::string_view path) {
  const std::string drive(take_drive(path));
  std::string url = drive.empty() ? "file://" : "file:///" + drive;
  for (const char letter : path) {
    if (is_letter(letter) || is_digit(letter) ||
        std::string_view("/-._~").find(letter) != std::string_view::npos) {
      url += letter;
    } else {
      constexpr std::string_view digits = "0123456789ABCDEF";
      url += {'%', digits[(letter >> 4) & 0xf], digits[letter & 0xf]};
    }
  }
  return url;
}

std::string path_of_url(std::string_view name) {
  if (!take_prefix(name, "file://")) return std::string(name);
  const bool is_local = take_prefix(name, "/") || take_prefix(name, "localhost/");
  std::string path;
  while (!name.empty()) {
    const std::string_view digits = name.substr(1, 2);
    const char* end = digits.data() + digits.size();
    std::uint8_t byte = 0;
    // No path holds a null character.
    const bool is_escape = name.front() == '%' && digits.size() == 2 &&
                           std::from_chars(end - 2, end, byte, 16).ptr == end && byte != 0;
    path += is_escape ? static_cast<char>(byte) : name.front();
    name.remove_prefix(is_escape ? 3 : 1);
  }
  if (std::string_view rest = path; !take_drive(rest).empty()) return path;
  return (is_local ? "/" : "//") + path;
}

}  // namespace tactus
