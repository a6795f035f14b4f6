#pragma once

#include "daemon/timecode/midi_bytes.hpp"
#include "lib/transport/schedule.hpp"
#include "proto/bytes.hpp"

namespace tactus {

/// MIDI clock, with start, stop, continue and the song position.
class ClockReader {
 public:
  struct Reading {
    Quarters place;
    bool runs = true;
  };

  /// Some senders never say start. With `runs_unasked`, their clocks count from the first.
  explicit ClockReader(bool runs_unasked) : running_(runs_unasked) {}

  std::optional<Reading> read(proto::ByteView message, StreamTime time);
  /// Whether clocks come from a sender that has yet to say if it plays.
  bool lacks_start() const { return idle_clocks_ > 4 * midi::clocks_per_quarter; }

 private:
  std::optional<Reading> count_clock(StreamTime time);
  Reading reading_at(std::int64_t clock, bool runs) const;

  bool running_;
  bool was_told_ = false;
  std::int64_t next_ = 0;
  std::int64_t idle_clocks_ = 0;
  std::optional<StreamTime> last_;
  Duration period_{};  ///< Zero until it is known.
  std::int64_t perhaps_lost_ = 0;
};

}  // namespace tactus
