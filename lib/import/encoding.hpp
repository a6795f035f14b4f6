// From the encodings that editors and spreadsheets save to UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace tactus {

/// UTF-8 with LF line ends, from UTF-8 or UTF-16 with or without a mark, Shift-JIS or Windows-1252.
/// Throws `Error` if `bytes` are not text.
std::string decode_text(std::string_view bytes);

}  // namespace tactus
