#pragma once

#include "daemon/analysis/beat_path.hpp"
#include "daemon/detection/clicks/click_tracker.hpp"

namespace tactus::analysis {

/// The trains of clicks in a file, each from its first click on.
class ClickLog {
 public:
  /// Takes the next frame, as `ClickTracker` does.
  void add(detect::Frame frame, const detect::Bands& bands, const detect::Evidence& evidence);

  /// In the order of their times.
  std::span<const HeardClick> clicks() const { return clicks_; }
  /// `beats`, with the clicks in the place of those that lie within a train.
  std::vector<HeardBeat> merged_with(std::span<const HeardBeat> beats) const;

 private:
  detect::ClickTracker tracker_;
  std::vector<HeardClick> clicks_;
};

}  // namespace tactus::analysis
