#include <iconv.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "lib/platform/recode.hpp"

namespace tactus::platform {

Decoded recode(std::string_view bytes, const Encoding& from, AtFault at_fault) {
  iconv_t opened = iconv_open("UTF-8", from.name);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw Error(std::string("this system cannot read ") + from.name + " text; save it as UTF-8");
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened, iconv_close);
  Decoded result;
  char* in = const_cast<char*>(bytes.data());
  std::size_t left = bytes.size();
  std::array<char, 4096> buffer{};
  while (left > 0 && (result.faults == 0 || at_fault == AtFault::go_on)) {
    char* out = buffer.data();
    std::size_t room = buffer.size();
    const bool stuck = iconv(converter.get(), &in, &left, &out, &room) == std::size_t(-1) && errno != E2BIG;
    result.text.append(buffer.data(), out);
    if (!stuck) continue;
    result.text += "\ufffd";
    ++result.faults;
    const std::size_t skipped = std::min(from.unit, left);
    in += skipped;
    left -= skipped;
  }
  return result;
}

}  // namespace tactus::platform
