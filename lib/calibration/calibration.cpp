#include <tactus/calibration.hpp>

#include <algorithm>

#include "lib/calibration/calibration_text.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/disk.hpp"
#include "lib/time/duration.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

constexpr Duration widest_spread = std::chrono::milliseconds{30};

std::string whole_milliseconds(Duration duration) {
  return std::to_string(std::llround(to_milliseconds(duration)));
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
  if (platform::facts_of(path).kind == platform::FileFacts::Kind::missing) return {};
  try {
    return read_calibration(read_file(path, 16));
  } catch (const Error& error) {
    throw Error(printable_path(path) + ": " + error.what());
  }
}

void save_calibration(const std::filesystem::path& path, const Calibration& calibration) {
  replace_file(path, write_calibration(calibration));
}

}  // namespace tactus
