#pragma once

#include "lib/timeline/timeline.hpp"

namespace tactus {

/// Where a tool has got to that was told each tempo and each resync, and nothing else.
class ToolClock {
 public:
  /// The tempo to send, which `follow` may have put a little off the music's.
  Bpm pulled(Bpm bpm) const;
  /// False if the tool has that tempo already.
  bool set_bpm(DaemonTime time, Bpm bpm);

  // Call one of these on each bar line. They give true if the tool needs a resync.

  /// For a source that knows its bars.
  bool resync(DaemonTime time, Quarters bar);
  /// For live music, whose beats waver and whose bar line may yet move. A tool that `takes_tempo` and is a
  /// little out is pulled in by that. One that is far out waits until the bar line is sure.
  bool follow(DaemonTime time, Quarters bar, double bar_confidence, bool takes_tempo);

 private:
  double quarters_at(DaemonTime time) const;
  /// How far it is ahead of a bar line, in seconds.
  std::optional<double> lead(DaemonTime time, Quarters bar) const;
  void restart(DaemonTime time);

  std::optional<Bpm> bpm_;
  DaemonTime time_;
  std::optional<double> quarters_;
  double pull_ = 0;  ///< A share of the tempo.
  double last_ahead_ = 0;
  int bars_out_ = 0;
  int bars_sure_ = 0;
};

}  // namespace tactus
