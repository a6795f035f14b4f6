#include "daemon/timecode/mtc_reader.hpp"

#include <utility>

namespace tactus {

std::optional<std::int64_t> MtcReader::adopt(const midi::TimecodeFields& fields) {
  const auto rate = static_cast<TimecodeRate>(fields[3] >> 5 & 3);
  const int hours = fields[3] & 0x1f;
  if (fields[0] >= labels_of(rate) || fields[1] >= 60 || fields[2] >= 60 || hours >= 24) return std::nullopt;
  rate_ = rate;
  return frame_of(FrameLabel::of(hours, fields[2], fields[1], fields[0]), rate);
}

std::optional<TimecodeReading> MtcReader::read(proto::ByteView message, StreamTime time) {
  if (message.size() == 2 && message[0] == midi::quarter_frame)
    return read_piece(message[1] >> 4 & 7, message[1] & 0xf, time);
  const bool is_full_frame = message.size() == 10 && message[0] == midi::exclusive &&
                             message[1] == midi::real_time && message[3] == 1 && message[4] == 1;
  if (!is_full_frame) return std::nullopt;
  frame_.reset();
  next_piece_ = 8;
  located_ = adopt({message[8], message[7], message[6], message[5]});
  if (!located_) return std::nullopt;
  return TimecodeReading{time, static_cast<double>(*located_), rate_, false};
}

std::optional<TimecodeReading> MtcReader::read_piece(int piece, int half, StreamTime time) {
  // After a gap, pieces that happen to be in order belong to another time.
  const bool follows =
      time - std::exchange(heard_, time) < std::chrono::milliseconds{60} && piece == next_piece_ % 8;
  const auto fits = [&](std::int64_t frame) {
    return midi::piece_of(midi::fields_of(frame, rate_), piece) == half;
  };
  if (!follows) frame_.reset();
  if (piece == 0) {
    fields_ = {};
    if (frame_) *frame_ += 2;
    for (int later = 0; located_ && later <= 2; ++later) {
      if (fits(*located_ + later)) frame_ = *located_ + later;
    }
    located_.reset();
  } else if (!follows) {
    next_piece_ = 8;
    return std::nullopt;
  }
  next_piece_ = piece + 1;
  fields_[piece / 2] |= static_cast<std::uint8_t>(half << (piece % 2 * 4));
  if (frame_ && !fits(*frame_)) frame_.reset();
  if (!frame_ && piece == 7) frame_ = adopt(fields_);
  if (!frame_) return std::nullopt;
  return TimecodeReading{time, static_cast<double>(*frame_) + piece / 4.0, rate_};
}

}  // namespace tactus
