#include "daemon/audio/stretcher.hpp"

#include <rubberband/RubberBandStretcher.h>

#include <algorithm>

namespace tactus {
namespace {

using Library = RubberBand::RubberBandStretcher;

/// The finer engine keeps drums within a millisecond or so of their place, and the older one strays by ten.
/// Its short window takes a quarter of the time, which many stems need.
Library::Options options_for(std::size_t lanes) {
  Library::Options options = Library::OptionProcessRealTime;
  options |= Library::OptionEngineFiner;
  options |= Library::OptionChannelsTogether;
  if (lanes > 4) options |= Library::OptionWindowShort;
  return options;
}

}  // namespace

Stretcher::Stretcher(int rate, std::size_t lanes, double speed)
    : stretcher_(std::make_unique<Library>(rate, lanes, options_for(lanes), 1 / speed)),
      unwanted_(stretcher_->getStartDelay()),
      lanes_(lanes) {
  stretcher_->setMaxProcessSize(most_frames);
}

Stretcher::~Stretcher() = default;

std::size_t Stretcher::lead_in() const { return stretcher_->getPreferredStartPad(); }

std::span<const float> Stretcher::process(std::span<const float> input) {
  const std::size_t width = lanes_.size();
  std::vector<float*> lanes(width);
  const auto make_room = [&](std::size_t frames) {
    for (std::size_t lane = 0; lane < width; ++lane) {
      lanes_[lane].resize(frames);
      lanes[lane] = lanes_[lane].data();
    }
  };
  make_room(input.size() / width);
  for (std::size_t i = 0; i < input.size(); ++i) lanes[i % width][i / width] = input[i];
  stretcher_->process(lanes.data(), input.size() / width, false);

  const auto ready = static_cast<std::size_t>(std::max(stretcher_->available(), 0));
  if (ready == 0) return {};
  make_room(ready);
  const std::size_t frames = stretcher_->retrieve(lanes.data(), ready);
  const std::size_t dropped = std::min(unwanted_, frames);
  unwanted_ -= dropped;
  output_.resize((frames - dropped) * width);
  for (std::size_t i = 0; i < output_.size(); ++i) output_[i] = lanes[i % width][dropped + i / width];
  return output_;
}

}  // namespace tactus
