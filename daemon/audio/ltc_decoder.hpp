#pragma once

#include <memory>
#include <span>

#include "daemon/timecode/ltc_reader.hpp"

struct LTCDecoder;

namespace tactus {

/// From samples to frames of LTC, at any level. It allocates, so it belongs on a worker.
class LtcDecoder {
 public:
  explicit LtcDecoder(int rate);

  /// Adds the frames that end in these samples. `first` is the stream's frame of the first of them, and
  /// `origin` the time of its frame 0.
  void feed(std::int64_t first, std::span<const float> samples, StreamTime origin,
            std::vector<LtcFrame>& frames);

 private:
  double rate_;
  std::unique_ptr<LTCDecoder, int (*)(LTCDecoder*)> decoder_;
  std::int64_t heard_ = 0;  ///< When the decoder was made, or last found a frame.
  float peak_ = 0;
  float level_ = 0;
  std::vector<float> levelled_;
};

}  // namespace tactus
