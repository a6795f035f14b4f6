// The replies to the verbs that ask, as JSON.
#pragma once

#include "daemon/engine/engine.hpp"
#include "daemon/server/pads.hpp"
#include "daemon/server/subscribers.hpp"

namespace tactus {

/// What the status says of the network.
struct Audience {
  std::span<const Subscriber> clients;
  std::size_t plain_subscribers = 0;
  bool may_control = true;
  bool is_locked = false;
};

/// Leaves out stems, warnings and waiting commands, the oldest first, while it is longer than `room`.
std::string report_status(const Engine& engine, const Audience& audience, DaemonTime now, std::size_t room);
std::string report_clients(std::span<const Subscriber> clients, const proto::Endpoint& asker, DaemonTime now);
std::string report_verbs();
/// These three are cut to fit a reply.
std::string report_set_list(const SetList& songs, std::size_t from);
std::string report_pads(std::span<const Pad> pads);
std::string report_sections(const Song& song);

}  // namespace tactus
