#pragma once

#include <tactus/client.hpp>

#include "lib/client/clock_sync.hpp"
#include "lib/timeline/live_cue.hpp"

namespace tactus {

/// A client that was waiting for a daemon is given its events from the start, if they meet within this time.
inline constexpr Duration longest_wait_for_start = std::chrono::seconds{5};

/// All that a playhead needs to know. A copy into one that has held as much before does not allocate.
struct View {
  static constexpr std::size_t max_timelines = 256;
  static constexpr std::size_t max_cues = 4096;

  std::uint64_t boot = 0;
  DaemonLine clock;
  std::vector<Timeline> history;  ///< Empty until the clock and a timeline are known.
  /// When the daemon started, if this client was already waiting for it.
  std::optional<DaemonTime> owed_from;
  /// The live cues that the playhead may not have given yet, by serial and with no gap that will yet be
  /// filled.
  std::vector<std::shared_ptr<const LiveCue>> cues;

  void reserve() {
    history.reserve(max_timelines);
    cues.reserve(max_cues);
  }
};

}  // namespace tactus
