#include "daemon/audio/file_reader.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "lib/text/words.hpp"

namespace tactus {
namespace {

constexpr std::size_t block_frames = 1024;

/// A letter for each channel: L and R are the front pair, C the middle, l and r aside, and - is not played.
std::string places_of(const SampleSource::Format& format) {
  constexpr std::string_view by_speaker = "LRC-lrlrClrClCrlCr";
  const auto channels = static_cast<std::size_t>(format.channels);
  if (channels == 1) return "C";
  std::string places;
  for (std::size_t bit = 0; bit < by_speaker.size(); ++bit) {
    if ((format.speakers >> bit & 1) != 0) places += by_speaker[bit];
  }
  return format.is_surround() ? places : "LR" + std::string(channels - 2, '-');
}

}  // namespace

std::vector<FileReader::Lane> FileReader::lanes_of(std::span<const Stem> stems,
                                                   const SampleSource::Format& format) {
  constexpr float aside = 0.7071F;
  std::vector<Lane> lanes;
  for (const Stem& stem : stems) {
    for (const int channel : stem.channels) lanes.push_back({{channel, 1.0F}});
    if (!stem.channels.empty()) continue;
    const std::string places = places_of(format);
    for (const char side : {'L', 'R'}) {
      Lane& lane = lanes.emplace_back();
      float total = 0;
      for (std::size_t channel = 0; channel < places.size(); ++channel) {
        const char place = places[channel];
        if (place != side && place != to_lower(side) && place != 'C') continue;
        total += lane.emplace_back(channel, place == side ? 1 : aside).second;
      }
      // So that the sum cannot clip.
      for (auto& [channel, gain] : lane) gain /= total;
    }
  }
  return lanes;
}

FileReader::FileReader(SampleSource& source, std::span<const Stem> stems, Position start,
                       std::optional<Loop> loop, double speed, int rate)
    : source_(source),
      format_(source.format()),
      lanes_(lanes_of(stems, format_)),
      loop_(loop),
      next_(frame_of(start)),
      resampler_(format_.rate * speed, rate, static_cast<int>(lanes_.size())) {
  blends_ = loop_ && has_seam();
}

std::int64_t FileReader::frame_of(Position position) const {
  return std::llround(to_seconds(position) * format_.rate);
}

/// A file that was made to loop whole is left as it is. Any other loop would click where it wraps.
bool FileReader::has_seam() {
  if (frame_of(loop_->begin) != 0 || frame_of(loop_->end) != format_.frames) return true;
  constexpr std::size_t side = 64;
  std::vector<float> around(2 * side * lanes());
  read_lanes(0, std::span(around).last(side * lanes()));
  read_lanes(format_.frames - static_cast<std::int64_t>(side), std::span(around).first(side * lanes()));
  float seam = 0;
  float usual = 1e-4F;
  for (std::size_t i = lanes(); i < around.size(); ++i) {
    float& largest = i / lanes() == side ? seam : usual;
    largest = std::max(largest, std::abs(around[i] - around[i - lanes()]));
  }
  return seam > 2 * usual;
}

void FileReader::read_lanes(std::int64_t first, std::span<float> samples) {
  const auto channels = static_cast<std::size_t>(format_.channels);
  const std::size_t frames = samples.size() / lanes();
  raw_.resize(frames * channels);
  source_.read(first, raw_);
  std::ranges::fill(samples, 0.0F);
  for (std::size_t lane = 0; lane < lanes(); ++lane) {
    for (const auto& [channel, gain] : lanes_[lane]) {
      for (std::size_t i = 0; i < frames; ++i)
        samples[i * lanes() + lane] += raw_[i * channels + channel] * gain;
    }
  }
}

void FileReader::read_looped(std::span<float> samples) {
  // Each wrap is rounded to a frame on its own, so a loop of no whole number of frames does not drift.
  const Duration length = loop_->end - loop_->begin;
  const auto wrap_after = [&](std::int64_t pass) { return frame_of(loop_->end + length * pass); };
  const std::int64_t fade = frame_of(Position{fade_time});
  const std::int64_t width = std::ssize(lanes_);
  while (!samples.empty()) {
    std::int64_t pass = std::max<std::int64_t>(
        0, (at_seconds(static_cast<double>(next_) / format_.rate) - loop_->end) / length);
    while (wrap_after(pass) <= next_) ++pass;
    const std::int64_t left = wrap_after(pass) - next_;
    const std::int64_t first = pass == 0 ? next_ : next_ - wrap_after(pass - 1) + frame_of(loop_->begin);
    const bool blending = blends_ && left <= fade;
    const std::int64_t count =
        std::min<std::int64_t>(std::ssize(samples) / width, blends_ && !blending ? left - fade : left);
    read_lanes(first, samples.first(width * count));
    if (blending) {
      // The end fades into what comes before the loop's start, so that the start itself is untouched.
      other_.resize(width * count);
      read_lanes(frame_of(loop_->begin) - left, other_);
      for (std::int64_t i = 0; i < width * count; ++i) {
        const std::int64_t frames_left = left - i / width;
        samples[i] +=
            (other_[i] - samples[i]) * (1 - static_cast<float>(frames_left) / static_cast<float>(fade + 1));
      }
    }
    next_ += count;
    samples = samples.subspan(width * count);
  }
}

std::span<const float> FileReader::next(std::size_t frames) {
  resampled_.erase(resampled_.begin(), resampled_.begin() + static_cast<std::ptrdiff_t>(given_));
  given_ = frames * lanes();
  block_.resize(block_frames * lanes());
  while (resampled_.size() < given_) {
    if (loop_) {
      read_looped(block_);
    } else {
      read_lanes(next_, block_);
      next_ += block_frames;
    }
    resampler_.process(block_, resampled_);
  }
  return std::span(resampled_).first(given_);
}

}  // namespace tactus
