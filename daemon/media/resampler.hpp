#pragma once

#include <memory>
#include <span>
#include <vector>

struct soxr;

namespace tactus {

/// Streaming rate conversion with no shift in time: output frame n is input frame n × from / to.
/// Equal rates copy the samples unchanged. It allocates, so it belongs on a worker. Not thread-safe.
class Resampler {
 public:
  Resampler(double from_rate, double to_rate, int channels);

  /// Appends to `output` the interleaved frames that `input` completes. The filter holds a few hundred back.
  void process(std::span<const float> input, std::vector<float>& output);
  /// Appends the frames that were held back, at the end of the audio.
  void flush(std::vector<float>& output);

 private:
  void run(const float* input, std::size_t frames, std::vector<float>& output);

  std::unique_ptr<soxr, void (*)(soxr*)> state_;
  std::size_t channels_;
};

}  // namespace tactus
