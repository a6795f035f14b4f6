// What the engine wants done. The shell carries it out, and so does the simulator.
#pragma once

#include "daemon/actions/song_request.hpp"
#include "daemon/actions/sound_command.hpp"
#include "lib/timeline/event_cursor.hpp"
#include "proto/endpoint.hpp"

namespace tactus {

/// A remote address, and the address of ours that it writes to.
struct Peer {
  proto::Endpoint endpoint;
  proto::Host local;
};

/// What Link's peers are to do from `time` on.
struct LinkPulse {
  DaemonTime time;
  Bpm bpm;
  std::optional<Quarters> bar;  ///< The length of the bar, if one starts then.
};

struct Actions {
  struct Datagram {
    Peer to;
    proto::Bytes bytes;
    /// The name of a configured output, which has a port of its own so that a dead one holds up nothing else.
    std::string output;
  };
  struct Load {
    std::uint64_t id = 0;
    SongRequest request;
  };
  /// Work on files, which ends with `Engine::finished`.
  struct Chore {
    enum class Kind { reload, save, list_songs };
    std::uint64_t id = 0;
    Kind kind = Kind::reload;
    std::string filter;  ///< For `list_songs`, as is the next.
    bool remote = false;
  };

  std::vector<Datagram> datagrams;
  std::vector<SoundCommand> sounds;
  std::vector<LinkPulse> pulses;
  std::vector<Load> loads;
  std::vector<Chore> chores;
  std::vector<Event> shown;  ///< For the terminal. Their text is valid until the engine is next called.
  std::vector<std::string> warnings;
  std::vector<std::shared_ptr<const void>> retired;  ///< Large, so to be freed on a worker.

  void clear() {
    datagrams.clear();
    sounds.clear();
    pulses.clear();
    loads.clear();
    chores.clear();
    shown.clear();
    warnings.clear();
    retired.clear();
  }
};

}  // namespace tactus
