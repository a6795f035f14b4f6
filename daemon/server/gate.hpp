// Who may do what from beyond this machine. docs/security.md says what that protects.
#pragma once

#include "lib/timeline/timeline.hpp"
#include "proto/endpoint.hpp"
#include "proto/messages.hpp"

namespace tactus {

struct AccessSettings {
  std::string key;                          ///< Empty for none.
  std::vector<proto::Subnet> control_from;  ///< May send commands with no key.
  std::size_t max_clients = 20'000;
  std::size_t max_clients_per_address = 256;
  double packets_per_second = 2000;  ///< From each remote address.
};

/// A hash that a sender who does not know `seed` cannot steer into one bucket.
std::uint64_t mix(const proto::Host& host, std::uint64_t seed);

/// Pure logic, in a fixed amount of memory however many addresses write.
class Gate {
 public:
  /// `secret` must be unpredictable.
  Gate(AccessSettings settings, std::string secret);

  /// Takes one packet from the address's allowance. Subscribers draw on a table of their own, so that
  /// packets from forged addresses cannot use it up.
  bool within_rate(const proto::Host& host, bool subscribed, DaemonTime now);

  /// Only who receives at `endpoint` can learn it. It is good for one to two minutes.
  proto::Cookie cookie_for(const proto::Endpoint& endpoint, DaemonTime now) const;
  bool is_proven(const proto::Endpoint& endpoint, const proto::Cookie& cookie, DaemonTime now) const;

  bool is_trusted(const proto::Host& host) const;
  /// Nothing if the request may be obeyed, or else why not.
  std::optional<std::string> refusal(const proto::Host& host, const proto::Request& request) const;

  void configure(AccessSettings settings) { settings_ = std::move(settings); }
  const AccessSettings& settings() const { return settings_; }
  std::uint64_t hash_seed() const { return hash_seed_; }

 private:
  AccessSettings settings_;
  std::string secret_;
  std::uint64_t hash_seed_;
  /// For each bucket of addresses, the time at which its allowance is whole again.
  std::vector<DaemonTime> rested_at_;
};

}  // namespace tactus
