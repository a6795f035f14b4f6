#include <algorithm>
#include <cmath>
#include <numbers>

#include "daemon/console/chart_edit.hpp"
#include "daemon/media/sound.hpp"

namespace tactus::console {
namespace {

constexpr int columns_a_second = 500;
constexpr double bass_hertz = 150;

/// Adds one file's heights to `heights`, of which the first pair is that column of the song.
void add_heights(SampleSource& source, std::int64_t first_column, std::vector<float>& heights) {
  const SampleSource::Format format = source.format();
  const auto frame_of = [&](std::int64_t column) { return column * format.rate / columns_a_second; };
  const auto pull = static_cast<float>(1 - std::exp(-2 * std::numbers::pi * bass_hertz / format.rate));
  const auto channels = static_cast<std::size_t>(format.channels);
  // The channels after the first two may be a click, or timecode.
  const std::size_t second = std::min<std::size_t>(channels, 2) - 1;
  std::array<float, 2> bass{};
  std::vector<float> block;
  std::span<const float> rest;
  for (std::size_t at = 0; at < heights.size(); at += 2) {
    const std::int64_t column = first_column + static_cast<std::int64_t>(at / 2);
    // A second at a time, since each read asks the system whether the file has changed.
    if (rest.empty()) {
      block.resize(static_cast<std::size_t>(format.rate) * channels);
      source.read(frame_of(column), block);
      rest = block;
    }
    const auto samples =
        rest.first(static_cast<std::size_t>(frame_of(column + 1) - frame_of(column)) * channels);
    rest = rest.subspan(samples.size());
    float peak = 0;
    float bass_peak = 0;
    for (std::size_t frame = 0; frame < samples.size(); frame += channels) {
      peak = std::max({peak, std::abs(samples[frame]), std::abs(samples[frame + second])});
      bass[0] += pull * ((samples[frame] + samples[frame + second]) / 2 - bass[0]);
      bass[1] += pull * (bass[0] - bass[1]);
      bass_peak = std::max(bass_peak, std::abs(bass[1]));
    }
    // The stems' peaks seldom coincide.
    heights[at] = std::hypot(heights[at], peak);
    heights[at + 1] = std::hypot(heights[at + 1], bass_peak);
  }
}

}  // namespace

std::string waveform_of(const LoadedSong& song, double from, double seconds) {
  constexpr double longest = 120;
  if (!song.song.sound) throw Error("this song has no audio");
  const Sound& sound = *song.song.sound;
  if (from < 0 || from > to_seconds(sound.length) || seconds < 0 || seconds > longest)
    throw Error("a waveform is of at most 120 s within the song");
  std::vector<float> heights(2 * static_cast<std::size_t>(std::llround(seconds * columns_a_second)));
  for (std::size_t file = 0; file <= sound.more_files.size(); ++file) {
    const bool is_music = std::ranges::any_of(
        sound.stems, [&](const Stem& stem) { return stem.file == file && !stem.is_guide; });
    if (is_music || sound.more_files.empty())
      add_heights(*(file == 0 ? sound.open : sound.more_files[file - 1])(),
                  std::llround(from * columns_a_second), heights);
  }
  std::string bytes(heights.size(), '\0');
  // The root keeps quiet music visible in a byte.
  std::ranges::transform(heights, bytes.begin(), [](float height) {
    return static_cast<char>(std::lround(255 * std::sqrt(height < 1 ? height : 1)));
  });
  return bytes;
}

}  // namespace tactus::console
