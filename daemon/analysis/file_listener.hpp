#pragma once

#include "daemon/analysis/click_log.hpp"
#include "daemon/detection/features.hpp"

namespace tactus::analysis {

/// Hears a whole file, frame by frame, with the network that looks both ways.
class FileListener {
 public:
  explicit FileListener(int rate) : framer_(rate) {}

  /// Takes the next mono samples.
  void add(std::span<const float> samples);
  /// The log lacks the last seconds until this is called.
  void finish();

  const EvidenceLog& log() const { return log_; }
  const ClickLog& clicks() const { return clicks_; }

 private:
  void take_answers();

  detect::Framer framer_;
  detect::Spectrum spectrum_;
  detect::Semitones semitones_;
  detect::FeatureExtractor features_;
  detect::Network<detect::OfFrames> network_;
  detect::Hindsight<detect::OfFrames> hindsight_;
  detect::Hindsight<detect::OfFrames>::Answers answers_;
  EvidenceLog log_;
  ClickLog clicks_;
};

}  // namespace tactus::analysis
