#include "daemon/server/plain_server.hpp"

#include "daemon/server/osc_commands.hpp"
#include "lib/verbs/arguments.hpp"
#include "lib/verbs/verbs.hpp"
#include "proto/osc_pattern.hpp"

namespace tactus {
namespace {

/// Pure Data reads a word of digits as a number, so the cookie is spelled with the letters a to p.
std::string spelled(const proto::Cookie& cookie) {
  std::string text;
  for (const std::uint8_t byte : cookie)
    text += {static_cast<char>('a' + byte / 16), static_cast<char>('a' + byte % 16)};
  return text;
}

proto::Cookie read_cookie(std::string_view text) {
  proto::Cookie cookie{};
  for (std::size_t i = 0; i < cookie.size() && text.size() == 2 * cookie.size(); ++i) {
    cookie[i] = static_cast<std::uint8_t>((text[2 * i] - 'a') * 16 + (text[2 * i + 1] - 'a'));
  }
  return cookie;
}

}  // namespace

std::vector<ReceivedCommand> PlainServer::receive(const proto::OscMessage& message, const Packet& packet,
                                                  DaemonTime now) {
  const bool trusted = gate_.is_trusted(packet.from.endpoint.host);
  const bool subscribes = proto::matches(message.address, "/tactus/subscribe");
  if (subscribes || proto::matches(message.address, "/tactus/unsubscribe")) {
    const Command request = command_of(subscribes ? "subscribe" : "unsubscribe", message);
    try {
      on_subscription(request, subscribes, packet, now);
    } catch (const Error& error) {
      drops_.count(Drop::malformed);
      if (trusted) answer({packet.from}, request.verb, {false, error.what()});
    }
    return {};
  }
  // Matching a pattern against every verb is work that a stranger may not ask for.
  if (!trusted) {
    const bool controls = message.address.starts_with("/tactus/ctl/") || message.address == position_address;
    drops_.count(controls ? Drop::not_allowed : Drop::unknown_message);
    return {};
  }
  auto commands = control_commands(message);
  if (!commands) drops_.count(Drop::unknown_message);
  std::vector<ReceivedCommand> received;
  for (Command& command : std::move(commands).value_or(std::vector<Command>{}))
    received.push_back({std::move(command), {packet.from}, packet.arrived});
  return received;
}

void PlainServer::on_subscription(const Command& request, bool wanted, const Packet& packet, DaemonTime now) {
  const std::size_t given = request.arguments.size();
  Peer peer = packet.from;
  if (const double port = given > 0 ? number_argument(request, 0, "a port", 0, UINT16_MAX) : 0; port >= 1) {
    peer.endpoint.port = static_cast<std::uint16_t>(port);
  }
  if (!wanted) {
    if (proves(peer, request, 1, packet, now) && find(peer.endpoint) != subscriptions_.end())
      remove(find(peer.endpoint));
    return;
  }
  const Signals signals = given > 1 ? Signals(to_text(request.arguments[1])) : Signals();
  const double ahead_ms = given > 2 ? number_argument(request, 2, "a time ahead in ms", 0,
                                                      to_milliseconds(OutputSettings::longest_latency))
                                    : 0;
  if (proves(peer, request, 3, packet, now)) {
    subscribe(peer, signals, from_milliseconds(ahead_ms), now);
  }
}

void PlainServer::subscribe(const Peer& peer, Signals signals, Duration ahead, DaemonTime now) {
  auto known = find(peer.endpoint);
  if (known == subscriptions_.end()) {
    if (subscribers() == max_subscribers) {
      const auto oldest = std::ranges::min_element(subscriptions_, {},
                                                   [](const auto& entry) { return entry.second.renewed; });
      if (now - oldest->second.renewed > lease) remove(oldest);
    }
    const proto::Host& host = peer.endpoint.host;
    const auto same_host = static_cast<std::size_t>(std::ranges::count(
        subscriptions_, host, [](const auto& entry) { return entry.second.peer.endpoint.host; }));
    if (subscribers() == max_subscribers ||
        (!host.is_loopback() && same_host >= max_subscribers_per_address)) {
      drops_.count(Drop::table_full);
      throw Error("there are too many plain subscribers");
    }
    known = subscriptions_.try_emplace(++last_number_).first;
  }
  known->second = {peer, now};
  outputs_.subscribe(known->first, signals, ahead, now);
}

PlainServer::Subscriptions::iterator PlainServer::find(const proto::Endpoint& endpoint) {
  return std::ranges::find(subscriptions_, endpoint,
                           [](const auto& entry) { return entry.second.peer.endpoint; });
}

PlainServer::Subscriptions::iterator PlainServer::remove(Subscriptions::iterator subscription) {
  outputs_.unsubscribe(subscription->first);
  return subscriptions_.erase(subscription);
}

void PlainServer::expire(DaemonTime now) {
  for (auto entry = subscriptions_.begin(); entry != subscriptions_.end();) {
    // A program on this machine subscribes once, and keeps its place until the table needs it.
    const bool over = now - entry->second.renewed > lease && !entry->second.peer.endpoint.host.is_loopback();
    drops_.count(Drop::lease_expired, over ? 1 : 0);
    entry = over ? remove(entry) : std::next(entry);
  }
}

void PlainServer::send(std::uint64_t subscriber, proto::Bytes bytes) {
  if (const auto found = subscriptions_.find(subscriber); found != subscriptions_.end())
    out_.push_back({found->second.peer, std::move(bytes)});
}

bool PlainServer::proves(const Peer& peer, const Command& request, std::size_t index, const Packet& packet,
                         DaemonTime now) {
  const std::string shown = index < request.arguments.size() ? to_text(request.arguments[index]) : "";
  if (gate_.is_proven(peer.endpoint, read_cookie(shown), now)) return true;
  drops_.count(Drop::no_cookie);
  proto::Bytes reply = proto::encode({"/tactus/cookie", {spelled(gate_.cookie_for(peer.endpoint, now))}});
  // The requests in a bundle could each claim its whole size, so they get no cookie.
  const bool alone = packet.bytes.front() == '/';
  if (alone && reply.size() <= packet.bytes.size()) {
    out_.push_back({peer, std::move(reply)});
  } else {
    drops_.count(Drop::reply_too_large);
  }
  return false;
}

void PlainServer::answer(const Asker& asker, const std::string& verb, const Reply& reply) {
  // Anyone can claim a listed address, so only this machine gets an answer.
  if (!asker.from.endpoint.host.is_loopback()) return;
  constexpr std::size_t longest_verb = 64;
  // Half of a cause or a warning is of use, and half of a list is not.
  if (reply.ok && reply.text.size() > longest_reply && find_verb(verb)->is(Verb::asks))
    return answer(asker, verb, {false, "the reply does not fit one datagram: ask with tactus ctl"});
  out_.push_back(
      {asker.from, proto::encode({reply.ok ? "/tactus/done" : "/tactus/failed",
                                  {verb.substr(0, longest_verb), reply.text.substr(0, longest_reply)}})});
}

}  // namespace tactus
