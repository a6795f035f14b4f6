// What comes to the server and what leaves it.
#pragma once

#include "daemon/actions/actions.hpp"

namespace tactus {

/// A datagram as it came.
struct Packet {
  proto::ByteView bytes;
  Peer from;
  DaemonTime arrived;
};

struct Datagram {
  Peer to;
  proto::Bytes bytes;
};
using Datagrams = std::vector<Datagram>;

/// Whom to answer.
struct Asker {
  Peer from;
  std::uint64_t connection = 0;  ///< 0 for a plain OSC command.
  std::uint32_t counter = 0;
  bool may_control = true;  ///< False for a page that lacks the key.
};

/// A command that may be obeyed. Answer each.
struct ReceivedCommand {
  Command command;
  Asker asker;
  DaemonTime given;  ///< By the client's own account, or else when it arrived.
  std::uint32_t ticket = 0;
};

}  // namespace tactus
