#include "daemon/server/client_server.hpp"

#include <array>
#include <utility>

#include "lib/wire/command_codec.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;
using Outcome = proto::Answer::Outcome;

/// The waits between rounds of a push. Four rounds fit the shortest lead; pings heal what the last leaves.
constexpr std::array<Duration, 10> rests{8ms, 8ms, 12ms, 20ms, 30ms, 50ms, 80ms, 150ms, 250ms, 400ms};
constexpr std::size_t sends_at_once = 8;
constexpr std::size_t looks_at_once = 512;
constexpr std::ptrdiff_t most_updates_at_once = 16;
constexpr int most_cues_at_once = 16;
/// A datagram out and its acknowledgement in, with room for a slower machine.
constexpr Duration time_per_client = 25us;
constexpr std::size_t wanted_pings_per_second = 4000;

void send_answer(const Subscriber& to, std::uint32_t counter, Outcome outcome, std::string_view text,
                 Actions& actions) {
  text = text.substr(0, proto::chunk_bytes * proto::max_reply_parts);
  const std::size_t parts =
      std::max<std::size_t>(1, (text.size() + proto::chunk_bytes - 1) / proto::chunk_bytes);
  for (std::size_t part = 0; part < parts; ++part) {
    const std::string_view piece = text.substr(part * proto::chunk_bytes, proto::chunk_bytes);
    const proto::Answer answer{to.connection,
                               counter,
                               outcome,
                               static_cast<std::uint8_t>(part),
                               static_cast<std::uint8_t>(parts),
                               {piece.begin(), piece.end()}};
    actions.datagrams.push_back({to.peer, proto::encode_message(answer)});
  }
}

}  // namespace

ClientServer::ClientServer(std::uint64_t boot, const Schedule& schedule, Publication& publication, Gate& gate,
                           Drops& drops)
    : boot_(boot),
      schedule_(schedule),
      publication_(publication),
      gate_(gate),
      drops_(drops),
      subscribers_(gate) {}

std::optional<Order> ClientServer::receive(const proto::Message& message, const Packet& packet,
                                           DaemonTime now, Actions& actions) {
  if (const auto* ping = std::get_if<proto::Ping>(&message)) {
    on_ping(*ping, packet, now, actions);
  } else if (const auto* request = std::get_if<proto::Request>(&message)) {
    return on_request(*request, packet, actions);
  } else if (const auto* ack = std::get_if<proto::Ack>(&message)) {
    if (Subscriber* subscriber = holder_of(ack->token, packet)) note(*subscriber, ack->holdings);
  } else if (const auto* bye = std::get_if<proto::Bye>(&message)) {
    if (const Subscriber* subscriber = holder_of(bye->token, packet)) subscribers_.remove(*subscriber);
  } else if (const auto* fetch = std::get_if<proto::Fetch>(&message)) {
    auto document = publication_.document(fetch->document);
    if (!document) {
      drops_.count(Drop::unknown_document);
    } else if (Subscriber* subscriber = holder_of(fetch->token, packet)) {
      chunks_.ask(*subscriber, std::move(document), fetch->chunks);
    }
  } else {
    drops_.count(Drop::unknown_message);
  }
  return std::nullopt;
}

Subscriber* ClientServer::holder_of(std::uint64_t token, const Packet& packet) {
  Subscriber* subscriber = subscribers_.find(packet.from.endpoint);
  if (subscriber && subscriber->token == token) return subscriber;
  drops_.count(Drop::no_subscription);
  return nullptr;
}

void ClientServer::on_ping(const proto::Ping& ping, const Packet& packet, DaemonTime now, Actions& actions) {
  proto::Pong pong{boot_, ping.nonce, packet.arrived.time_since_epoch().count(),
                   now.time_since_epoch().count()};
  Subscriber* subscriber = subscribe(ping, packet, now);
  if (!subscriber) {
    pong.cookie = gate_.cookie_for(packet.from.endpoint, now);
    proto::Bytes bytes = proto::encode_message(pong);
    if (bytes.size() > packet.bytes.size()) return drops_.count(Drop::reply_too_large);
    actions.datagrams.push_back({packet.from, std::move(bytes)});
    return;
  }
  subscriber->peer = packet.from;
  subscriber->heard = now;
  subscriber->round_trip_us = ping.round_trip_us;
  subscriber->uncertainty_us = ping.uncertainty_us;
  note(*subscriber, ping.holdings);
  // What a client says that it holds outranks what it once acknowledged: it may have started afresh.
  if (ping.holdings.boot != boot_) subscriber->revision = 0;

  pong.connection = subscriber->connection;
  pong.next_cue = subscriber->next_cue;
  pong.pace_ms = static_cast<std::uint32_t>(subscribers_.size() * 1000 / wanted_pings_per_second);
  actions.datagrams.push_back({packet.from, proto::encode_message(pong)});
  if (ping.wants_timeline && subscriber->revision == schedule_.revision()) {
    actions.datagrams.push_back({packet.from, publication_.updates(schedule_, now).back().datagram});
  }
  bring_up_to_date(*subscriber, now, actions);
}

Subscriber* ClientServer::subscribe(const proto::Ping& ping, const Packet& packet, DaemonTime now) {
  Subscriber* subscriber = subscribers_.find(packet.from.endpoint);
  if (subscriber && subscriber->token == ping.token) return subscriber;
  if (!gate_.is_proven(packet.from.endpoint, ping.cookie, now)) {
    drops_.count(Drop::no_cookie);
    return nullptr;
  }
  // Another program has the port now.
  if (subscriber) subscribers_.remove(*subscriber);
  subscriber = subscribers_.add(packet.from);
  if (!subscriber) {
    drops_.count(Drop::table_full);
    return nullptr;
  }
  subscriber->token = ping.token;
  subscriber->connection = ++connections_;
  // One that comes back after an outage is owed the cues that it missed.
  const bool returning = ping.holdings.boot == boot_ && ping.holdings.next_cue != 0;
  subscriber->next_cue = returning ? 1 : schedule_.next_cue_serial();
  return subscriber;
}

void ClientServer::note(Subscriber& subscriber, const proto::Holdings& holdings) const {
  if (holdings.boot == boot_) {
    subscriber.revision = std::clamp(holdings.revision, subscriber.revision, schedule_.revision());
    subscriber.next_cue = std::clamp(holdings.next_cue, subscriber.next_cue, schedule_.next_cue_serial());
  }
  if (!schedule_.cues().empty())
    subscriber.next_cue = std::max(subscriber.next_cue, schedule_.cues().front().serial);
}

void ClientServer::bring_up_to_date(const Subscriber& subscriber, DaemonTime now, Actions& actions) {
  if (subscriber.revision < schedule_.revision()) {
    const auto updates = publication_.updates(schedule_, now);
    const auto first =
        std::ranges::upper_bound(updates, subscriber.revision, {}, &Publication::Update::revision);
    // The newest goes first and always: a client that starts on an older one would start in the past.
    actions.datagrams.push_back({subscriber.peer, updates.back().datagram});
    const auto last = first + std::min(updates.end() - first - 1, most_updates_at_once);
    for (auto update = first; update != last; ++update)
      actions.datagrams.push_back({subscriber.peer, update->datagram});
  }
  auto cue = std::ranges::lower_bound(schedule_.cues(), subscriber.next_cue, {}, &LiveCue::serial);
  for (int count = 0; count < most_cues_at_once && cue != schedule_.cues().end(); ++count, ++cue) {
    actions.datagrams.push_back({subscriber.peer, publication_.datagram_for(*cue)});
  }
}

std::optional<Order> ClientServer::on_request(const proto::Request& request, const Packet& packet,
                                              Actions& actions) {
  Subscriber* subscriber = subscribers_.find(packet.from.endpoint);
  if (!subscriber || request.boot != boot_ || request.connection != subscriber->connection) {
    drops_.count(Drop::no_subscription);
    return std::nullopt;
  }
  auto sent = wire::decode_command(request.command);
  const auto refusal = gate_.refusal(packet.from.endpoint.host, request);
  // Over UDP even this needs the key: a forged one could use up the client's counter, or flood it.
  const bool only_looks = packet.from.endpoint.stream != 0 && sent && sent->command.verb == "status";
  if (refusal && !only_looks) {
    drops_.count(Drop::not_allowed);
    send_answer(*subscriber, request.counter, Outcome::failed, *refusal, actions);
  } else if (request.counter == 0 || request.counter < subscriber->counter) {
    drops_.count(Drop::stale_command);
  } else if (request.counter == subscriber->counter) {
    send_answer(*subscriber, request.counter, subscriber->outcome, subscriber->answer, actions);
  } else if (sent) {
    subscriber->counter = request.counter;
    return Order{std::move(sent->command), packet.from, request.connection,
                 request.counter,          !refusal,    sent->given};
  } else {
    drops_.count(Drop::malformed);
  }
  return std::nullopt;
}

Subscriber* ClientServer::sender_of(const Order& order) {
  Subscriber* subscriber = subscribers_.find(order.from.endpoint);
  return subscriber && subscriber->connection == order.connection && subscriber->counter == order.counter
             ? subscriber
             : nullptr;
}

void ClientServer::answer(const Order& order, const Reply& reply, Actions& actions) {
  Subscriber* subscriber = sender_of(order);
  if (!subscriber) return;
  subscriber->outcome = reply.ok ? Outcome::done : Outcome::failed;
  subscriber->answer = reply.text;
  send_answer(*subscriber, order.counter, subscriber->outcome, reply.text, actions);
}

void ClientServer::put_off(const Order& order, Actions& actions) {
  Subscriber* subscriber = sender_of(order);
  if (!subscriber) return;
  subscriber->outcome = Outcome::working;
  subscriber->answer.clear();
  send_answer(*subscriber, order.counter, Outcome::working, {}, actions);
}

void ClientServer::hang_up(const proto::Endpoint& endpoint) {
  if (const Subscriber* subscriber = subscribers_.find(endpoint)) subscribers_.remove(*subscriber);
}

void ClientServer::advance(DaemonTime now, Actions& actions) {
  if (const std::pair news{schedule_.urgent_revision(), schedule_.next_cue_serial()}; news != pushed_) {
    pushed_ = news;
    round_ = 0;
    left_in_round_ = subscribers_.size();
    push_at_ = now;
  }
  if (now >= push_at_) push(now, actions);
  chunks_.advance(subscribers_, now, actions);
  if (now >= expire_at_) expire(now);
}

void ClientServer::push(DaemonTime now, Actions& actions) {
  const std::size_t enough = actions.datagrams.size() + sends_at_once;
  left_in_round_ = std::min(left_in_round_, subscribers_.size());
  for (std::size_t looks = 0; left_in_round_ > 0; ++looks, --left_in_round_) {
    if (looks == looks_at_once || actions.datagrams.size() >= enough) return;
    push_place_ = (push_place_ + 1) % subscribers_.size();
    const Subscriber& subscriber = subscribers_[push_place_];
    if (subscriber.revision >= pushed_.first && subscriber.next_cue >= pushed_.second) continue;
    bring_up_to_date(subscriber, now, actions);
    round_found_work_ = true;
  }
  const bool again = std::exchange(round_found_work_, false) && round_ < rests.size();
  push_at_ = again ? now + rests[round_++] + time_to_tell_all() / 4 : DaemonTime::max();
  left_in_round_ = subscribers_.size();
}

void ClientServer::expire(DaemonTime now) {
  expire_at_ = now + 20ms;
  for (std::size_t looks = std::min(looks_at_once, subscribers_.size()); looks > 0; --looks) {
    expiry_place_ = (expiry_place_ + 1) % subscribers_.size();
    if (now - subscribers_[expiry_place_].heard <= lease) continue;
    subscribers_.remove(subscribers_[expiry_place_]);
    drops_.count(Drop::lease_expired);
  }
}

DaemonTime ClientServer::next_wake() const { return std::min(push_at_, chunks_.next_wake()); }

Duration ClientServer::time_to_tell_all() const {
  return time_per_client * static_cast<std::int64_t>(subscribers_.size());
}

}  // namespace tactus
