#pragma once

#include "daemon/timecode/midi_bytes.hpp"
#include "daemon/timecode/reading.hpp"
#include "proto/bytes.hpp"

namespace tactus {

/// MIDI timecode. Eight quarter frames spell the time at which the first of them was sent. Once that is
/// known, each one that fits it is a reading.
class MtcReader {
 public:
  std::optional<TimecodeReading> read(proto::ByteView message, StreamTime time);

 private:
  std::optional<TimecodeReading> read_piece(int piece, int half, StreamTime time);
  /// Nothing if they are no time.
  std::optional<std::int64_t> adopt(const midi::TimecodeFields& fields);

  TimecodeRate rate_ = TimecodeRate::fps30;
  midi::TimecodeFields fields_{};
  int next_piece_ = 0;  ///< 8 while it waits for a first.
  StreamTime heard_;
  std::optional<std::int64_t> frame_;    ///< That these eight spell.
  std::optional<std::int64_t> located_;  ///< By a full frame, near to which the next eight will start.
};

}  // namespace tactus
