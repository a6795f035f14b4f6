#include "daemon/audio/song_reader.hpp"

#include <algorithm>

namespace tactus {

Sources open_sources(const Sound& sound) {
  Sources sources;
  sources.push_back(sound.open());
  for (const SourceFactory& open : sound.more_files) sources.push_back(open());
  return sources;
}

std::size_t lanes_of(const Sound& sound) {
  std::size_t lanes = 0;
  for (const Stem& stem : sound.stems) lanes += stem.lanes();
  return lanes;
}

SongReader::SongReader(const Sources& sources, const VoicePlan& plan, int rate, std::int64_t lead_in)
    : lanes_(lanes_of(*plan.sound)) {
  if (plan.keeps_pitch && plan.speed != 1) stretcher_.emplace(rate, lanes_, plan.speed);
  const double early =
      static_cast<double>(lead_in) * plan.speed + static_cast<double>(stretcher_ ? stretcher_->lead_in() : 0);
  for (std::size_t file = 0; file < sources.size(); ++file) {
    const auto stems = std::ranges::equal_range(plan.sound->stems, file, {}, &Stem::file);
    if (stems.empty()) continue;
    files_.emplace_back(*sources[file], std::span(stems.begin(), stems.end()),
                        plan.start - from_seconds(early / rate), plan.loop, stretcher_ ? 1 : plan.speed,
                        rate);
  }
}

std::span<const float> SongReader::next() {
  constexpr std::size_t count = Stretcher::most_frames;
  frames_.resize(count * lanes_);
  std::size_t first_lane = 0;
  for (FileReader& file : files_) {
    const std::span<const float> samples = file.next(count);
    const std::size_t width = file.lanes();
    for (std::size_t lane = 0; lane < width; ++lane) {
      for (std::size_t i = 0; i < count; ++i)
        frames_[i * lanes_ + first_lane + lane] = samples[i * width + lane];
    }
    first_lane += width;
  }
  return stretcher_ ? stretcher_->process(frames_) : std::span<const float>(frames_);
}

}  // namespace tactus
