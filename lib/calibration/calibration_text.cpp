#include "lib/calibration/calibration_text.hpp"

#include <algorithm>

#include "lib/text/version.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

/// A song's name may hold anything, so what would end or pad its line is written as %XX.
std::string escaped(std::string_view name) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string text;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto byte = static_cast<unsigned char>(name[i]);
    if (byte < ' ' || byte == '%' || (byte == ' ' && (i == 0 || i + 1 == name.size()))) {
      text += {'%', digits[byte / 16], digits[byte % 16]};
    } else {
      text += name[i];
    }
  }
  return text;
}

std::string unescaped(std::string_view text) {
  std::string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string digits(text.substr(i + 1, 2));
    const bool is_code = text[i] == '%' && digits.size() == 2 &&
                         digits.find_first_not_of("0123456789ABCDEF") == std::string::npos;
    name += is_code ? static_cast<char>(std::stoi(digits, nullptr, 16)) : text[i];
    if (is_code) i += 2;
  }
  return name;
}

void read_line(std::string_view line, Calibration& calibration) {
  const std::size_t equals = line.rfind('=');
  if (equals == std::string_view::npos) throw Error("expected a line like audio = 25");
  std::string number(line.substr(equals + 1));
  std::ranges::replace(number, ',', '.');
  const auto value = parse_number(number);
  if (!value || std::abs(*value) > 2000) {
    throw Error("an offset must be from -2000 to 2000 ms, not " + in_quotes(trimmed(number)));
  }
  const Duration offset = from_milliseconds(*value);
  const std::string_view key = trimmed(line.substr(0, equals));
  const std::string word = lower_case(key.substr(0, key.find_first_of(" \t")));
  const std::string_view name = trimmed(key.substr(word.size()));
  if (word == "version" && name.empty()) {
    check_version(*value);
  } else if (word == "song") {
    calibration.songs[unescaped(name)] = offset;
  } else if (word == "audio" && name.empty()) {
    calibration.offsets.audio = offset;
  } else if (word == "visual" && name.empty()) {
    calibration.offsets.visual = offset;
  } else if (word == "input" && name.empty()) {
    calibration.offsets.input = offset;
  } else {
    throw Error("unknown offset " + in_quotes(key) + "; there are audio, visual, input and song NAME");
  }
}

}  // namespace

Calibration read_calibration(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) throw Error("the file must be saved as UTF-8");
  if (text.starts_with("\ufeff")) text.remove_prefix(3);
  Calibration calibration;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t size = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trimmed(text.substr(0, size));
    text.remove_prefix(std::min(size + (text.substr(size, 2) == "\r\n" ? 2 : 1), text.size()));
    try {
      if (!line.empty() && !line.starts_with('#')) read_line(line, calibration);
    } catch (const Error& error) {
      throw Error("line " + std::to_string(number) + ": " + error.what());
    }
  }
  return calibration;
}

std::string write_calibration(const Calibration& calibration) {
  std::string text = "version = 1\n# Offsets in milliseconds\n";
  const auto add = [&](const std::string& key, Duration offset) {
    if (abs(offset) > std::chrono::seconds{2}) throw Error(in_quotes(key) + " must be from -2000 to 2000 ms");
    text += key + " = " + number_text(to_milliseconds(offset)) + "\n";
  };
  add("audio", calibration.offsets.audio);
  add("visual", calibration.offsets.visual);
  add("input", calibration.offsets.input);
  for (const auto& [name, offset] : calibration.songs) add("song " + escaped(name), offset);
  return text;
}

}  // namespace tactus
