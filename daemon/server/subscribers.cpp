#include "daemon/server/subscribers.hpp"

namespace tactus {

Subscribers::Subscribers(const Gate& gate) : settings_(gate.settings()), places_(0, Hash{gate.hash_seed()}) {
  // Growing either would stall the engine for milliseconds. Untouched pages cost nothing.
  all_.reserve(settings_.max_clients);
  places_.reserve(settings_.max_clients);
}

Subscriber* Subscribers::find(const proto::Endpoint& endpoint) {
  const auto found = places_.find(endpoint);
  return found == places_.end() ? nullptr : &all_[found->second];
}

Subscriber* Subscribers::add(const Peer& peer) {
  const proto::Host& host = peer.endpoint.host;
  if (all_.size() >= settings_.max_clients) return nullptr;
  std::size_t& from_host = per_host_[host];
  if (!host.is_loopback() && from_host >= settings_.max_clients_per_address) return nullptr;
  ++from_host;
  places_[peer.endpoint] = all_.size();
  return &all_.emplace_back(Subscriber{peer});
}

void Subscribers::remove(const Subscriber& subscriber) {
  const proto::Endpoint endpoint = subscriber.peer.endpoint;
  const std::size_t place = places_.at(endpoint);
  places_[all_.back().peer.endpoint] = place;
  std::swap(all_[place], all_.back());
  all_.pop_back();
  places_.erase(endpoint);
  if (--per_host_[endpoint.host] == 0) per_host_.erase(endpoint.host);
}

}  // namespace tactus
