#include "daemon/audio/ltc_decoder.hpp"

#include <ltc.h>

#include <algorithm>

namespace tactus {

LtcDecoder::LtcDecoder(int rate)
    : rate_(rate), decoder_(ltc_decoder_create(rate / 25, 32), ltc_decoder_free) {}

void LtcDecoder::feed(std::int64_t first, std::span<const float> samples, StreamTime origin,
                      std::vector<LtcFrame>& frames) {
  // libltc works on eight bits. What is under -60 dBFS is noise.
  peak_ = std::max(peak_ * 0.95F, 1e-3F);
  for (const float sample : samples) peak_ = std::max(peak_, std::abs(sample));
  levelled_.resize(samples.size());
  std::ranges::transform(samples, levelled_.begin(), [&](float sample) { return 0.9F * sample / peak_; });
  ltc_decoder_write_float(decoder_.get(), levelled_.data(), levelled_.size(), first);

  const auto length_of = [&](ltc_off_t count) { return from_seconds(static_cast<double>(count) / rate_); };
  for (LTCFrameExt found{}; ltc_decoder_read(decoder_.get(), &found) != 0;) {
    SMPTETimecode time{};
    ltc_frame_to_time(&time, &found.ltc, 0);
    if (found.reverse != 0 || time.hours >= 24 || time.mins >= 60 || time.secs >= 60 || time.frame >= 30)
      continue;
    frames.push_back({origin + length_of(found.off_end + 1), length_of(found.off_end + 1 - found.off_start),
                      FrameLabel::of(time.hours, time.mins, time.secs, time.frame), found.ltc.dfbit != 0});
  }
}

}  // namespace tactus
