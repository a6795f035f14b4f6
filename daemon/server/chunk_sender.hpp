#pragma once

#include <deque>

#include "daemon/server/subscribers.hpp"

namespace tactus {

/// Sends the chunks that clients ask for, taking the clients in turn, at a pace that leaves the engine and
/// the link free for timelines. Pure logic.
class ChunkSender {
 public:
  /// Replaces what `subscriber` asked for before.
  void ask(Subscriber& subscriber, std::shared_ptr<const Document> document,
           std::span<const std::uint32_t> chunks);
  void advance(Subscribers& subscribers, DaemonTime now, Datagrams& out);
  DaemonTime next_wake() const { return queue_.empty() ? DaemonTime::max() : send_at_; }

 private:
  struct Turn {
    proto::Endpoint endpoint;
    std::uint64_t connection;
  };

  std::deque<Turn> queue_;
  DaemonTime send_at_;
};

}  // namespace tactus
