#include <windows.h>

#include <array>
#include <map>

#include "lib/platform/path.hpp"
#include "tests/import/encoded.hpp"
#include "tests/support/catch.hpp"

namespace tactus {

std::string encoded(std::string text, const char* encoding) {
  const std::string name = encoding;
  if (name == "UTF-8") return text;
  const std::wstring wide = platform::path_from_utf8(text).native();
  std::string bytes;
  if (name.starts_with("UTF-16")) {
    for (const wchar_t unit : wide) {
      for (const int shift : name.ends_with("LE") ? std::array{0, 8} : std::array{8, 0})
        bytes += static_cast<char>(unit >> shift);
    }
    return bytes;
  }
  static const std::map<std::string, int> pages{
      {"GBK", 936}, {"BIG5", 950}, {"EUC-JP", 20932}, {"KOI8-R", 20866}, {"ISO-8859-2", 28592}};
  const int page = name.starts_with("CP") ? std::stoi(name.substr(2)) : pages.at(name);
  BOOL lost = FALSE;
  bytes.resize(2 * wide.size());
  bytes.resize(WideCharToMultiByte(page, WC_NO_BEST_FIT_CHARS, wide.data(), static_cast<int>(wide.size()),
                                   bytes.data(), static_cast<int>(bytes.size()), nullptr, &lost));
  REQUIRE(!lost);
  return bytes;
}

}  // namespace tactus
