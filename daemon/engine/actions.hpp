// What the engine wants done. The shell carries it out, and so does the simulator.
#pragma once

#include "daemon/audio/sound_command.hpp"
#include "daemon/song/song_request.hpp"
#include "lib/timeline/event_cursor.hpp"
#include "proto/endpoint.hpp"

namespace tactus {

/// A remote address, and the address of ours that it writes to.
struct Peer {
  proto::Endpoint endpoint;
  proto::Host local;
};

struct Actions {
  struct Datagram {
    Peer to;
    proto::Bytes bytes;
    /// A configured output sends from a socket of its own, so that a dead one holds up nothing else.
    std::optional<std::size_t> output;
  };
  struct Load {
    std::uint64_t id = 0;
    SongRequest request;
  };

  std::vector<Datagram> datagrams;
  std::vector<SoundCommand> sounds;
  std::vector<Load> loads;
  std::vector<Event> shown;  ///< For the terminal. Their text is valid until the engine is next called.
  std::vector<std::string> warnings;
  std::vector<std::shared_ptr<const void>> retired;  ///< Large, so to be freed on a worker.

  void clear() {
    datagrams.clear();
    sounds.clear();
    loads.clear();
    shown.clear();
    warnings.clear();
    retired.clear();
  }
};

}  // namespace tactus
