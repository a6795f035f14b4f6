#include "lib/import/encoding.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <array>

#include "lib/platform/recode.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

using namespace std::string_view_literals;
using platform::Decoded;
using platform::Encoding;
using platform::recode;

constexpr Encoding utf8{"UTF-8", "\xef\xbb\xbf", 1};
constexpr Encoding utf16_little{"UTF-16LE", "\xff\xfe", 2};
constexpr Encoding utf16_big{"UTF-16BE", "\xfe\xff", 2};
constexpr Encoding utf32_little{"UTF-32LE", "\xff\xfe\0\0"sv, 4};
constexpr Encoding utf32_big{"UTF-32BE", "\0\0\xfe\xff"sv, 4};
constexpr Encoding shift_jis{"CP932", "", 1};
constexpr Encoding western{"CP1252", "", 1};

bool is_high(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }

/// Western accents and quotes are often valid Shift-JIS too. Japanese shows itself by kana and common kanji,
/// whose first byte is below 0xa0, or by long runs of high bytes.
bool looks_japanese(std::string_view bytes) {
  const auto at = [&](std::size_t i) { return i < bytes.size() ? bytes[i] : '\n'; };
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (!is_high(bytes[i])) continue;
    if (is_high(at(i + 1)) && is_high(at(i + 2))) return true;
    if (static_cast<unsigned char>(bytes[i]) >= 0xa0) continue;
    const bool in_word = is_letter(at(i - 1)) || (is_letter(at(i + 1)) && is_letter(at(i + 2)));
    if (is_high(at(i + 1)) || !in_word) return true;
  }
  return false;
}

/// Every format here is mostly ASCII, which in UTF-16 has a zero in every other byte.
const Encoding* unmarked_utf16(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  const auto [few, many] = std::minmax(zeros[0], zeros[1]);
  if (many * 8 < start.size() || many <= few * 4) return nullptr;
  return zeros[1] > zeros[0] ? &utf16_little : &utf16_big;
}

/// iconv lets code points past U+10FFFF through when it reads UTF-8.
Decoded from_utf8(std::string_view bytes) {
  Decoded result = recode(bytes, utf8);
  std::string& text = result.text;
  for (std::size_t i = 0; i + 1 < text.size(); ++i) {
    const auto lead = static_cast<unsigned char>(text[i]);
    if (lead < 0xf4 || (lead == 0xf4 && static_cast<unsigned char>(text[i + 1]) < 0x90)) continue;
    ++result.faults;
    text[i] = '?';
    while (i + 1 < text.size() && (static_cast<unsigned char>(text[i + 1]) & 0xc0) == 0x80) text[++i] = '?';
  }
  return result;
}

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with(utf8.mark)) return from_utf8(bytes.substr(utf8.mark.size())).text;
  for (const Encoding& encoding : {utf32_little, utf32_big, utf16_little, utf16_big}) {
    if (bytes.starts_with(encoding.mark)) return recode(bytes.substr(encoding.mark.size()), encoding).text;
  }
  if (const Encoding* encoding = unmarked_utf16(bytes)) return recode(bytes, *encoding).text;
  if (std::ranges::none_of(bytes, is_high)) return std::string(bytes);
  if (Decoded decoded = from_utf8(bytes); decoded.faults == 0) return std::move(decoded.text);
  if (looks_japanese(bytes)) {
    // Old editors cut titles in the middle of a character, so a few faults are allowed.
    Decoded decoded = recode(bytes, shift_jis);
    const auto high = static_cast<std::size_t>(std::ranges::count_if(bytes, is_high));
    if (decoded.faults * 16 <= high) return std::move(decoded.text);
  }
  return recode(bytes, western).text;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  const auto binary = [] { return Error("not a text file; save it as plain text or CSV"); };
  if (bytes.starts_with("PK\3\4")) throw binary();
  if (bytes.substr(0, 64).find("\0\0\0\0"sv) != std::string_view::npos) throw binary();
  std::string text = to_utf8(bytes);
  text.erase(text.find_last_not_of("\0\x1a"sv) + 1);  // Padding, and the end mark of DOS.
  if (text.find('\0') != std::string::npos) throw binary();
  if (text.find('\r') == std::string::npos) return text;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_return = text[i] == '\r';
    // CR CR LF is a CRLF that was converted twice.
    if (is_return && (text[i + 1] == '\n' || text.compare(i + 1, 2, "\r\n") == 0)) continue;
    text[kept++] = is_return ? '\n' : text[i];
  }
  text.resize(kept);
  return text;
}

}  // namespace tactus
