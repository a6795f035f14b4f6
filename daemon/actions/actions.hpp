// What the engine wants done. The daemon carries it out, and so does the simulator.
#pragma once

#include <tactus/client.hpp>

#include "daemon/actions/song_jobs.hpp"
#include "daemon/actions/sound_command.hpp"
#include "lib/timeline/event_cursor.hpp"

namespace tactus {

/// What Link's peers are to do from `time` on.
struct LinkPulse {
  DaemonTime time;
  Bpm bpm;
  std::optional<Quarters> bar;  ///< The length of the bar, if one starts then.
};

struct Actions {
  /// For a configured output, which has a port of its own so that a dead one holds up nothing else.
  struct OutputMessage {
    std::string output;
    proto::Bytes bytes;
    DaemonTime due;  ///< When it is to reach the tool, for a port that holds messages back.
  };

  std::vector<OutputMessage> messages;
  std::vector<SoundCommand> sounds;
  std::vector<LinkPulse> pulses;
  std::vector<SongJob> song_jobs;
  std::vector<Event> shown;        ///< For the terminal. Their text is valid until the engine is next called.
  std::vector<std::string> lines;  ///< For the terminal too: warnings, and news.
  std::vector<std::shared_ptr<const void>> retired;  ///< Large, so to be freed on a worker.

  // The server takes these two.
  std::vector<std::pair<std::uint64_t, proto::Bytes>> for_subscribers;
  std::vector<std::pair<std::uint64_t, Reply>> replies;  ///< That were put off, by `Sender::request`.

  void clear() {
    messages.clear();
    sounds.clear();
    pulses.clear();
    song_jobs.clear();
    shown.clear();
    lines.clear();
    retired.clear();
  }
};

}  // namespace tactus
