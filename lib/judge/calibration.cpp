#include <tactus/calibration.hpp>

#include <algorithm>
#include <fstream>

#include "lib/time/text.hpp"

namespace tactus {
namespace {

constexpr std::uintmax_t max_file_bytes = 16 << 20;

std::string whole_milliseconds(Duration duration) {
  return std::to_string(std::llround(to_milliseconds(duration)));
}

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
  const Duration offset = from_nanoseconds(*value * 1e6);
  const std::string_view key = trimmed(line.substr(0, equals));
  std::string word(key.substr(0, key.find_first_of(" \t")));
  const std::string_view name = trimmed(key.substr(word.size()));
  for (char& letter : word) letter = static_cast<char>(letter | 0x20);  // Lower case.
  if (word == "song") {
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

void Calibrator::tap(const Frame& frame, const SongTime& time) {
  if (!time.playing) return;
  // Taps about half a beat late must not be split between two beats.
  const Duration lag = errors_.empty() ? Duration{} : scaled(errors_.front(), time.speed);
  const Beats beat{std::round(frame.tempo->beats_at(time.position - lag).value)};
  add(scaled(time.position - frame.tempo->position_at(beat), 1 / time.speed));
}

Calibrator::Suggestion Calibrator::suggest() const {
  if (taps() < fewest_taps) {
    return {.refusal =
                std::to_string(fewest_taps) + " taps are needed, and there are " + std::to_string(taps())};
  }
  const auto count = static_cast<double>(taps());
  double mean = 0;
  for (const Duration error : errors_) mean += to_seconds(error) / count;
  double variance = 0;
  for (const Duration error : errors_) variance += std::pow(to_seconds(error) - mean, 2) / count;
  const Duration spread = from_seconds(std::sqrt(variance));
  if (spread > widest_spread) {
    return {.spread = spread,
            .refusal = "the taps are too uneven: their spread of " + whole_milliseconds(spread) +
                       " ms is above " + whole_milliseconds(widest_spread) + " ms"};
  }
  std::vector<Duration> sorted = errors_;
  std::ranges::sort(sorted);
  return {(sorted[(taps() - 1) / 2] + sorted[taps() / 2]) / 2, spread, {}};
}

Offsets Calibration::for_song(const std::string& name) const {
  Offsets result = offsets;
  const auto song = songs.find(name);
  result.song = song == songs.end() ? Duration{} : song->second;
  return result;
}

Calibration load_calibration(const std::filesystem::path& path) {
  const std::string name = printable(path.string());
  std::error_code fault;
  const std::uintmax_t size = std::filesystem::file_size(path, fault);
  if (fault == std::errc::no_such_file_or_directory) return {};
  std::ifstream file;
  if (!fault) file.open(path, std::ios::binary);
  if (!file.is_open()) throw Error(name + ": cannot be read");
  if (size > max_file_bytes) throw Error(name + ": larger than the limit of 16 MiB");
  Calibration calibration;
  std::string text;
  for (int number = 1; std::getline(file, text); ++number) {
    const std::string_view line = trimmed(std::string_view(text).substr(text.starts_with("\ufeff") ? 3 : 0));
    try {
      if (line.find('\0') != std::string_view::npos) throw Error("the file must be saved as UTF-8");
      if (!line.empty() && !line.starts_with('#')) read_line(line, calibration);
    } catch (const Error& error) {
      throw Error(name + ": line " + std::to_string(number) + ": " + error.what());
    }
  }
  return calibration;
}

void save_calibration(const std::filesystem::path& path, const Calibration& calibration) {
  std::string text = "# Offsets in milliseconds\n";
  const auto add = [&](const std::string& key, Duration offset) {
    if (abs(offset) > std::chrono::seconds{2}) throw Error(in_quotes(key) + " must be from -2000 to 2000 ms");
    text += key + " = " + number_text(to_milliseconds(offset)) + "\n";
  };
  add("audio", calibration.offsets.audio);
  add("visual", calibration.offsets.visual);
  add("input", calibration.offsets.input);
  for (const auto& [name, offset] : calibration.songs) add("song " + escaped(name), offset);

  const std::filesystem::path draft = std::filesystem::path(path) += ".new";
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  std::error_code fault;
  if (file) std::filesystem::rename(draft, path, fault);
  if (file && !fault) return;
  std::filesystem::remove(draft, fault);
  throw Error(printable(path.string()) + ": cannot be written");
}

}  // namespace tactus
