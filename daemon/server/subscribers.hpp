// The table of library clients.
#pragma once

#include <map>
#include <unordered_map>

#include "daemon/server/command_log.hpp"
#include "daemon/server/gate.hpp"

namespace tactus {

struct Subscriber {
  Peer peer;
  std::uint64_t token = 0;
  std::uint64_t connection = 0;  ///< Never used twice in one run of the daemon.
  DaemonTime heard;
  std::uint32_t revision = 0;  ///< What it has acknowledged.
  std::uint32_t next_cue = 0;
  std::uint32_t sent_revision = 0;  ///< What it has been sent.
  std::uint32_t next_cue_to_send = 0;
  std::uint32_t cue_repeats = 0;  ///< Since it last acknowledged one.
  DaemonTime repeat_cues_at;
  std::uint32_t round_trip_us = 0;
  std::uint32_t uncertainty_us = 0;

  std::unique_ptr<CommandLog> commands;  ///< Null until its first command: most clients send none.

  /// The chunks that it is waiting for, the next one last.
  std::shared_ptr<const Document> document;
  std::vector<std::uint32_t> chunks;
  bool in_chunk_queue = false;
};

/// Adding or removing one invalidates pointers, and removing moves the last into the gap.
class Subscribers {
 public:
  explicit Subscribers(const Gate& gate);

  Subscriber* find(const proto::Endpoint& endpoint);
  /// Null if the table is full, or that address's share of it.
  Subscriber* add(const Peer& peer);
  void remove(const Subscriber& subscriber);

  std::size_t size() const { return all_.size(); }
  Subscriber& operator[](std::size_t index) { return all_[index]; }
  std::span<const Subscriber> all() const { return all_; }

 private:
  struct Hash {
    std::uint64_t seed;
    std::size_t operator()(const proto::Endpoint& endpoint) const {
      return mix(endpoint.host, seed + endpoint.port);
    }
  };

  const AccessSettings& settings_;
  std::vector<Subscriber> all_;
  std::unordered_map<proto::Endpoint, std::size_t, Hash> places_;
  std::map<proto::Host, std::size_t> per_host_;
};

}  // namespace tactus
