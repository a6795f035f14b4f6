#include "lib/time/frame_label.hpp"

#include <tactus/error.hpp>

#include <array>

#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {

FrameLabel parse_frame_label(std::string_view text) {
  constexpr std::array limits{24, 60, 60, 30};
  std::array<int, 4> fields{};
  std::size_t field = 0;
  int digits = 0;
  bool sound = true;
  for (const char letter : trimmed(text)) {
    if (is_digit(letter) && digits < 2) {
      fields[field] = fields[field] * 10 + (letter - '0');
      ++digits;
      sound = sound && fields[field] < limits[field];
    } else if ((letter == ':' || letter == ';') && digits > 0 && field < 3) {
      ++field;
      digits = 0;
    } else {
      sound = false;
    }
  }
  if (!sound || field < 2 || digits == 0)
    throw Error(in_quotes(text) + " is not a timecode from 00:00:00:00 to 23:59:59:29");
  return FrameLabel::of(fields[0], fields[1], fields[2], fields[3]);
}

std::string to_string(FrameLabel label) {
  std::string text;
  for (const int field : {label.hour(), label.minute(), label.second(), label.frames})
    text.append(text.empty() ? "" : ":").append(field < 10 ? "0" : "").append(std::to_string(field));
  return text;
}

}  // namespace tactus
