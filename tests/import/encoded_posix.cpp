#include <iconv.h>

#include "tests/import/encoded.hpp"
#include "tests/support/catch.hpp"

namespace tactus {

std::string encoded(std::string text, const char* encoding) {
  std::string bytes(text.size() * 4, '\0');
  char* in = text.data();
  char* out = bytes.data();
  std::size_t left = text.size();
  std::size_t room = bytes.size();
  iconv_t converter = iconv_open(encoding, "UTF-8");
  iconv(converter, &in, &left, &out, &room);
  iconv_close(converter);
  REQUIRE(left == 0);
  return bytes.substr(0, bytes.size() - room);
}

}  // namespace tactus
