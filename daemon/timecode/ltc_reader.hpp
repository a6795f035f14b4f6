#pragma once

#include "daemon/timecode/reading.hpp"

namespace tactus {

/// One frame of LTC, as it was decoded.
struct LtcFrame {
  StreamTime end;
  Duration length{};
  FrameLabel label;
  bool drops = false;
};

/// LTC has no checksum and does not state its rate. So a frame is believed only beside one that agrees with
/// it, and the rate is guessed from a frame's length until a second has been seen to end.
class LtcReader {
 public:
  /// None, one, or this frame's and that of the one before, which it bears out.
  std::vector<TimecodeReading> read(const LtcFrame& frame);

 private:
  void learn_rate(const LtcFrame& frame, bool follows);
  TimecodeReading reading_of(const LtcFrame& frame) const;

  std::optional<LtcFrame> last_;
  bool last_was_given_ = false;
  TimecodeRate rate_ = TimecodeRate::fps30;
  bool rate_is_sure_ = false;
};

}  // namespace tactus
