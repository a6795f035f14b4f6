// MinGW's g++ 12 writes a `std::filesystem::path` as UTF-8, but reads a narrow string into one as Latin-1.
// The linker puts this in the place of the function that it reads with: see CMakeLists.txt.
#include <algorithm>
#include <cwchar>
#include <locale>
#include <string>

#include "lib/platform/path.hpp"

extern "C" std::codecvt_base::result TACTUS_WIDEN(const void* /*facet*/, std::mbstate_t& /*state*/,
                                                  const char* from, const char* from_end,
                                                  const char*& from_next, wchar_t* to, const wchar_t* to_end,
                                                  wchar_t*& to_next) {
  const std::wstring wide = tactus::platform::path_from_utf8({from, from_end}).native();
  const bool fits = std::ssize(wide) <= to_end - to;
  from_next = fits ? from_end : from;
  to_next = fits ? std::ranges::copy(wide, to).out : to;
  return fits ? std::codecvt_base::ok : std::codecvt_base::partial;
}
