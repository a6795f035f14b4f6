#include "daemon/server/plain_server.hpp"

#include <fmt/format.h>

#include "lib/time/text.hpp"
#include "lib/transport/arguments.hpp"

namespace tactus {
namespace {

constexpr std::string_view control_prefix = "/tactus/ctl/";
constexpr std::array<std::string_view, 13> buttons{"play",   "pause",  "stop", "reset",    "tap",
                                                   "phrase", "reload", "save", "downbeat", "double",
                                                   "halve",  "shift",  "auto"};

Command command_of(std::string_view verb, const proto::OscMessage& message) {
  Command command{std::string(verb), {}};
  for (const proto::OscArgument& argument : message.arguments) {
    if (const auto* whole = std::get_if<std::int32_t>(&argument)) command.arguments.emplace_back(*whole);
    if (const auto* text = std::get_if<std::string>(&argument)) command.arguments.emplace_back(*text);
    // The decimal that the sender typed: 0.1, and not the float nearest to it, which is after a beat there.
    if (const auto* real = std::get_if<float>(&argument)) {
      command.arguments.emplace_back(parse_number(fmt::format("{}", *real)).value_or(*real));
    }
  }
  return command;
}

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

std::optional<Order> PlainServer::receive(const proto::OscMessage& message, const Packet& packet,
                                          DaemonTime now, Actions& actions) {
  std::string_view address = message.address;
  if (address == "/tactus/subscribe" || address == "/tactus/unsubscribe") {
    const Command request = command_of(address.substr(address.rfind('/') + 1), message);
    try {
      subscribe(request, packet, now, actions);
    } catch (const Error& error) {
      drops_.count(Drop::malformed);
      if (gate_.is_trusted(packet.from.endpoint.host))
        answer({request, packet.from}, {false, error.what()}, actions);
    }
    return std::nullopt;
  }
  if (!address.starts_with(control_prefix)) {
    drops_.count(Drop::unknown_message);
    return std::nullopt;
  }
  if (!gate_.is_trusted(packet.from.endpoint.host)) {
    drops_.count(Drop::not_allowed);
    return std::nullopt;
  }
  address.remove_prefix(control_prefix.size());
  const At at = address.ends_with("/beat") ? At::beat : address.ends_with("/bar") ? At::bar : At::once;
  Command command = command_of(at == At::once ? address : address.substr(0, address.rfind('/')), message);
  command.at = at;
  // A desk's button sends 1 when it is pressed and 0 when it is let go.
  if (command.arguments.size() == 1 && to_number(command.arguments[0]) == 0.0 &&
      std::ranges::find(buttons, command.verb) != buttons.end()) {
    return std::nullopt;
  }
  return Order{std::move(command), packet.from};
}

void PlainServer::subscribe(const Command& request, const Packet& packet, DaemonTime now, Actions& actions) {
  const std::size_t given = request.arguments.size();
  Peer peer = packet.from;
  if (const double port = given > 0 ? number_argument(request, 0, "a port", 0, UINT16_MAX) : 0; port >= 1) {
    peer.endpoint.port = static_cast<std::uint16_t>(port);
  }
  if (request.verb == "unsubscribe") {
    if (proves(peer, request, 1, packet, now, actions)) outputs_.unsubscribe(peer.endpoint);
    return;
  }
  const Signals signals = given > 1 ? Signals(to_text(request.arguments[1])) : Signals();
  const double ahead_ms = given > 2 ? number_argument(request, 2, "a time ahead in ms", 0,
                                                      to_milliseconds(OutputSettings::longest_latency))
                                    : 0;
  if (proves(peer, request, 3, packet, now, actions)) {
    outputs_.subscribe(peer, signals, from_milliseconds(ahead_ms), now);
  }
}

bool PlainServer::proves(const Peer& peer, const Command& request, std::size_t index, const Packet& packet,
                         DaemonTime now, Actions& actions) {
  const std::string shown = index < request.arguments.size() ? to_text(request.arguments[index]) : "";
  if (gate_.is_proven(peer.endpoint, read_cookie(shown), now)) return true;
  drops_.count(Drop::no_cookie);
  proto::Bytes reply = proto::encode({"/tactus/cookie", {spelled(gate_.cookie_for(peer.endpoint, now))}});
  // The requests in a bundle could each claim its whole size, so they get no cookie.
  const bool alone = packet.bytes.front() == '/';
  if (alone && reply.size() <= packet.bytes.size()) {
    actions.datagrams.push_back({peer, std::move(reply)});
  } else {
    drops_.count(Drop::reply_too_large);
  }
  return false;
}

void PlainServer::answer(const Order& order, const Reply& reply, Actions& actions) {
  if (!reply.ok) actions.warnings.push_back("an OSC command failed: " + reply.text);
  // Anyone can claim a listed address, so only this machine gets an answer.
  if (!order.from.endpoint.host.is_loopback()) return;
  constexpr std::size_t longest_verb = 64;
  constexpr std::size_t longest_text = 1090;
  // Half of a cause is of use, and half of a list is not.
  if (reply.ok && reply.text.size() > longest_text)
    return answer(order, {false, "the reply does not fit one datagram: ask with tactus ctl"}, actions);
  actions.datagrams.push_back({order.from, proto::encode({reply.ok ? "/tactus/done" : "/tactus/failed",
                                                          {order.command.verb.substr(0, longest_verb),
                                                           reply.text.substr(0, longest_text)}})});
}

}  // namespace tactus
