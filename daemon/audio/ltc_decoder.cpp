#include "daemon/audio/ltc_decoder.hpp"

#include <ltc.h>

#include <algorithm>
#include <cmath>

namespace tactus {

LtcDecoder::LtcDecoder(int rate) : rate_(rate), decoder_(nullptr, ltc_decoder_free) {}

void LtcDecoder::feed(std::int64_t first, std::span<const float> samples, StreamTime origin,
                      std::vector<LtcFrame>& frames) {
  // What is under -60 dBFS is noise.
  const float before = std::max(peak_ * 0.95F, 1e-3F);
  peak_ = before;
  for (const float sample : samples) peak_ = std::max(peak_, std::abs(sample));
  // libltc learns the length of a bit from whatever it hears, and never finds its way back from noise.
  if (!decoder_ || peak_ > 3 * before || static_cast<double>(first - heard_) > rate_ / 4) {
    decoder_.reset(ltc_decoder_create(static_cast<int>(rate_ / 25), 32));
    heard_ = first;
  }
  levelled_.resize(samples.size());
  std::ranges::transform(samples, levelled_.begin(), [&](float sample) {
    if (std::abs(sample) > peak_ / 4) level_ = std::copysign(0.9F, sample);
    return level_;
  });
  ltc_decoder_write_float(decoder_.get(), levelled_.data(), levelled_.size(), first);

  const auto length_of = [&](ltc_off_t count) { return from_seconds(static_cast<double>(count) / rate_); };
  for (LTCFrameExt found{}; ltc_decoder_read(decoder_.get(), &found) != 0;) {
    heard_ = first;
    SMPTETimecode time{};
    ltc_frame_to_time(&time, &found.ltc, 0);
    if (found.reverse != 0 || time.hours >= 24 || time.mins >= 60 || time.secs >= 60 || time.frame >= 30)
      continue;
    frames.push_back({origin + length_of(found.off_end + 1), length_of(found.off_end + 1 - found.off_start),
                      FrameLabel::of(time.hours, time.mins, time.secs, time.frame), found.ltc.dfbit != 0});
  }
}

}  // namespace tactus
