// Text in other encodings to UTF-8, by the system's tables. Only the importers link this.
#pragma once

#include <string>
#include <string_view>

namespace tactus::platform {

struct Encoding {
  const char* name;  ///< As iconv has it: `UTF-8`, `UTF-16LE` and the like, or `CP` and a Windows code page.
  std::string_view mark;
  std::size_t unit;  ///< In bytes. So much is passed over at a fault.
};

struct Decoded {
  std::string text;
  std::size_t faults = 0;  ///< Each became a replacement character.
};

/// Throws `Error` if the system lacks the encoding.
Decoded recode(std::string_view bytes, const Encoding& from);

}  // namespace tactus::platform
