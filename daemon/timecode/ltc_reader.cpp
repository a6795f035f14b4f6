#include "daemon/timecode/ltc_reader.hpp"

#include <utility>

namespace tactus {
namespace {

TimecodeRate rate_with(double labels) {
  return labels < 24.5 ? TimecodeRate::fps24 : labels < 27.5 ? TimecodeRate::fps25 : TimecodeRate::fps30;
}

}  // namespace

void LtcReader::learn_rate(const LtcFrame& frame, bool follows) {
  const bool was_dropping = rate_ == TimecodeRate::drop_frame;
  if (frame.drops) {
    rate_ = TimecodeRate::drop_frame;
  } else if (follows && frame.label == FrameLabel{last_->label.seconds + 1, 0} &&
             labels_of(rate_with(last_->label.frames + 1)) == last_->label.frames + 1) {
    rate_ = rate_with(last_->label.frames + 1);
    rate_is_sure_ = true;
  } else if (follows && (!rate_is_sure_ || was_dropping || frame.label.frames >= labels_of(rate_))) {
    rate_ = rate_with(1 / to_seconds(frame.end - last_->end));
    if (frame.label.frames >= labels_of(rate_)) rate_ = TimecodeRate::fps30;
    rate_is_sure_ = false;
  }
}

TimecodeReading LtcReader::reading_of(const LtcFrame& frame) const {
  // As of its last bit, since the sender may never reach the next frame.
  constexpr int bits = 80;
  return {frame.end - frame.length / bits, static_cast<double>(frame_of(frame.label, rate_) + 1) - 1.0 / bits,
          rate_};
}

std::vector<TimecodeReading> LtcReader::read(const LtcFrame& frame) {
  const bool follows = last_ && std::chrono::abs(frame.end - last_->end - frame.length) < frame.length / 4;
  // Another machine may be sending now.
  if (last_ && frame.end - last_->end > std::chrono::seconds{30}) rate_is_sure_ = false;
  learn_rate(frame, follows);
  std::vector<TimecodeReading> readings;
  const bool agrees = follows && label_of(frame_of(last_->label, rate_) + 1, rate_) == frame.label;
  if (agrees && !last_was_given_) readings.push_back(reading_of(*last_));
  if (agrees) readings.push_back(reading_of(frame));
  last_was_given_ = agrees;
  last_ = frame;
  return readings;
}

}  // namespace tactus
