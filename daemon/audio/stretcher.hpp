#pragma once

#include <memory>
#include <span>
#include <vector>

namespace RubberBand {  // NOLINT(readability-identifier-naming)
class RubberBandStretcher;
}

namespace tactus {

/// Changes the speed and keeps the pitch. Output frame n is input frame `lead_in()` + n × speed, as nearly as
/// a sound's start can be told. It allocates, so it belongs on a worker.
class Stretcher {
 public:
  static constexpr std::size_t most_frames = 1024;

  Stretcher(int rate, std::size_t lanes, double speed);
  ~Stretcher();

  std::size_t lead_in() const;
  /// Both are interleaved. It gives what `input` completes, which is valid until the next call.
  std::span<const float> process(std::span<const float> input);

 private:
  std::unique_ptr<RubberBand::RubberBandStretcher> stretcher_;
  std::size_t unwanted_;  ///< Frames of output that are still to be dropped.
  std::vector<std::vector<float>> lanes_;
  std::vector<float> output_;
};

}  // namespace tactus
