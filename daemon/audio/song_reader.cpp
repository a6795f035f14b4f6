#include "daemon/audio/song_reader.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace tactus {
namespace {

constexpr std::size_t block_frames = 1024;

/// A letter for each channel: L and R are the front pair, C the middle, l and r aside, and - is the bass.
std::string places_of(const SampleSource::Format& format) {
  constexpr std::string_view by_speaker = "LRC-lrlrClrClCrlCr";
  constexpr std::array<std::string_view, 9> by_count{"",      "C",      "LR",      "LRC",     "LRlr",
                                                     "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"};
  const auto channels = static_cast<std::size_t>(format.channels);
  std::string places;
  for (std::size_t bit = 0; bit < by_speaker.size(); ++bit) {
    if ((format.speakers >> bit & 1) != 0) places += by_speaker[bit];
  }
  if (places.size() == channels && places.starts_with("LR")) return places;
  if (channels < by_count.size()) return std::string(by_count[channels]);
  for (places.clear(); places.size() < channels;) places += "LR"[places.size() % 2];
  return places;
}

/// Each channel's part in the left and the right, scaled so that the sum cannot clip.
std::vector<StereoFrame> stereo_gains(const SampleSource::Format& format) {
  constexpr float aside = 0.7071F;
  std::vector<StereoFrame> gains;
  StereoFrame total;
  for (const char place : places_of(format)) {
    gains.push_back({place == 'L' ? 1 : (place == 'l' || place == 'C' ? aside : 0),
                     place == 'R' ? 1 : (place == 'r' || place == 'C' ? aside : 0)});
    total = {total.left + gains.back().left, total.right + gains.back().right};
  }
  for (StereoFrame& gain : gains) gain = {gain.left / total.left, gain.right / total.right};
  return gains;
}

}  // namespace

SongReader::SongReader(SampleSource& source, const VoicePlan& plan, int rate, std::int64_t lead_in)
    : source_(source),
      format_(source.format()),
      loop_(plan.loop),
      next_(frame_of(plan.start - from_seconds(static_cast<double>(lead_in) * plan.speed / rate))),
      gains_(stereo_gains(format_)),
      resampler_(format_.rate * plan.speed, rate, 2) {
  blends_ = loop_ && has_seam();
}

std::int64_t SongReader::frame_of(Position position) const {
  return std::llround(to_seconds(position) * format_.rate);
}

/// A file that was made to loop whole is left as it is. Any other loop would click where it wraps.
bool SongReader::has_seam() {
  if (frame_of(loop_->begin) != 0 || frame_of(loop_->end) != format_.frames) return true;
  constexpr std::size_t side = 64;
  std::array<float, 2 * side> start{};
  read_stereo(0, start);
  std::vector<float> around(2 * side);
  read_stereo(format_.frames - static_cast<std::int64_t>(side), around);
  around.insert(around.end(), start.begin(), start.end());
  float seam = 0;
  float usual = 1e-4F;
  for (std::size_t i = 2; i < around.size(); ++i) {
    float& largest = i / 2 == side ? seam : usual;
    largest = std::max(largest, std::abs(around[i] - around[i - 2]));
  }
  return seam > 2 * usual;
}

void SongReader::read_stereo(std::int64_t first, std::span<float> stereo) {
  if (format_.channels == 2) return source_.read(first, stereo);
  raw_.resize(stereo.size() / 2 * gains_.size());
  source_.read(first, raw_);
  std::ranges::fill(stereo, 0.0F);
  for (std::size_t frame = 0; frame < stereo.size() / 2; ++frame) {
    for (std::size_t channel = 0; channel < gains_.size(); ++channel) {
      const float sample = raw_[frame * gains_.size() + channel];
      stereo[2 * frame] += sample * gains_[channel].left;
      stereo[2 * frame + 1] += sample * gains_[channel].right;
    }
  }
}

void SongReader::read_looped(std::span<float> stereo) {
  // Each wrap is rounded to a frame on its own, so a loop of no whole number of frames does not drift.
  const Duration length = loop_->end - loop_->begin;
  const auto wrap_after = [&](std::int64_t pass) { return frame_of(loop_->end + length * pass); };
  const std::int64_t fade = frame_of(Position{fade_time});
  while (!stereo.empty()) {
    std::int64_t pass = std::max<std::int64_t>(
        0, (at_seconds(static_cast<double>(next_) / format_.rate) - loop_->end) / length);
    while (wrap_after(pass) <= next_) ++pass;
    const std::int64_t left = wrap_after(pass) - next_;
    const std::int64_t first = pass == 0 ? next_ : next_ - wrap_after(pass - 1) + frame_of(loop_->begin);
    const bool blending = blends_ && left <= fade;
    const std::int64_t count =
        std::min<std::int64_t>(std::ssize(stereo) / 2, blends_ && !blending ? left - fade : left);
    read_stereo(first, stereo.first(2 * count));
    if (blending) {
      // The end fades into what comes before the loop's start, so that the start itself is untouched.
      other_.resize(2 * count);
      read_stereo(frame_of(loop_->begin) - left, other_);
      for (std::int64_t i = 0; i < 2 * count; ++i) {
        const std::int64_t frames_left = left - i / 2;
        stereo[i] +=
            (other_[i] - stereo[i]) * (1 - static_cast<float>(frames_left) / static_cast<float>(fade + 1));
      }
    }
    next_ += count;
    stereo = stereo.subspan(2 * count);
  }
}

std::span<const StereoFrame> SongReader::next() {
  stereo_.resize(2 * block_frames);
  if (loop_) {
    read_looped(stereo_);
  } else {
    read_stereo(next_, stereo_);
    next_ += block_frames;
  }
  resampled_.clear();
  resampler_.process(stereo_, resampled_);
  frames_.resize(resampled_.size() / 2);
  for (std::size_t i = 0; i < frames_.size(); ++i) frames_[i] = {resampled_[2 * i], resampled_[2 * i + 1]};
  return frames_;
}

}  // namespace tactus
