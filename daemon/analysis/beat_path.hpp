// Decoding over a whole file, where what comes later can settle what came before.
#pragma once

#include <deque>

#include "daemon/detection/network.hpp"

namespace tactus::analysis {

struct HeardBeat {
  double time = 0;    ///< In seconds.
  double weight = 0;  ///< From 0 to 1: how clearly it was heard.
  bool is_click = false;
};

struct HeardClick {
  double time = 0;  ///< In seconds.
  bool opens_train = false;
  bool is_accent = false;
};

/// The network's evidence for every frame, at a byte a value, and its onset strength: 18 MB an hour.
class EvidenceLog {
 public:
  void add(const detect::Evidence& evidence, float onset);
  detect::Evidence operator[](std::int64_t frame) const;
  std::int64_t size() const { return std::ssize(frames_); }
  std::span<const float> onsets() const { return onsets_; }

 private:
  std::vector<float> onsets_;
  using Evidence = detect::Evidence;
  std::deque<std::array<std::uint8_t, Evidence::phases + Evidence::tempos + 4 * Evidence::bar_beats + 1>>
      frames_;
};

/// The likeliest beats from the start of the log to its end.
std::vector<HeardBeat> decode_beats(const EvidenceLog& log);

/// For each of `times`, which of `Evidence::bar_beats` it is. Where there are clicks, their accents tell.
std::vector<int> decode_bars(const EvidenceLog& log, std::span<const HeardClick> clicks,
                             std::span<const double> times);

}  // namespace tactus::analysis
