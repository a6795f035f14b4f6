#include "daemon/server/client_server.hpp"

#include <array>
#include <utility>

#include "lib/client/view.hpp"
#include "lib/verbs/verbs.hpp"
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
/// No more live cues are on their way to a client than its socket holds, or a browser's queue.
constexpr std::uint32_t cue_window = 64;
constexpr std::uint32_t most_cues_repeated = 24;
/// A datagram out and its acknowledgement in, with room for a slower machine.
constexpr Duration time_per_client = 25us;
constexpr std::size_t wanted_pings_per_second = 4000;

void send_answer(const Subscriber& to, std::uint32_t counter, Outcome outcome, std::string_view text,
                 Datagrams& out) {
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
    out.push_back({to.peer, proto::encode_message(answer)});
  }
}

}  // namespace

ClientServer::ClientServer(std::uint64_t boot, const Schedule& schedule, const SetList& songs, Gate& gate,
                           Drops& drops, Datagrams& out)
    : boot_(boot),
      schedule_(schedule),
      publication_(boot, schedule, songs),
      gate_(gate),
      drops_(drops),
      out_(out),
      subscribers_(gate) {}

std::vector<ReceivedCommand> ClientServer::receive(const proto::Message& message, const Packet& packet,
                                                   DaemonTime now) {
  if (const auto* ping = std::get_if<proto::Ping>(&message)) {
    on_ping(*ping, packet, now);
  } else if (const auto* request = std::get_if<proto::Request>(&message)) {
    return on_request(*request, packet);
  } else if (const auto* ack = std::get_if<proto::Ack>(&message)) {
    on_ack(*ack, packet, now);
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
  return {};
}

Subscriber* ClientServer::holder_of(std::uint64_t token, const Packet& packet) {
  Subscriber* subscriber = subscribers_.find(packet.from.endpoint);
  if (subscriber && subscriber->token == token) return subscriber;
  drops_.count(Drop::no_subscription);
  return nullptr;
}

void ClientServer::on_ping(const proto::Ping& ping, const Packet& packet, DaemonTime now) {
  proto::Pong pong{boot_, ping.nonce, packet.arrived.time_since_epoch().count(),
                   now.time_since_epoch().count()};
  if (was_waiting(ping, packet)) pong.owed_from = started_.time_since_epoch().count();
  pong.oldest_epoch = schedule_.history().front().epoch;
  Subscriber* subscriber = subscribe(ping, packet, now);
  if (!subscriber) {
    pong.cookie = gate_.cookie_for(packet.from.endpoint, now);
    proto::Bytes bytes = proto::encode_message(pong);
    if (bytes.size() > packet.bytes.size()) return drops_.count(Drop::reply_too_large);
    out_.push_back({packet.from, std::move(bytes)});
    return;
  }
  subscriber->peer = packet.from;
  subscriber->heard = now;
  subscriber->round_trip_us = ping.round_trip_us;
  subscriber->uncertainty_us = ping.uncertainty_us;
  note(*subscriber, ping.holdings, now);
  // What a client says that it holds outranks what it once acknowledged: it may have started afresh.
  if (ping.holdings.boot != boot_) subscriber->revision = 0;

  pong.connection = subscriber->connection;
  pong.next_cue = subscriber->next_cue;
  pong.pace_ms = static_cast<std::uint32_t>(subscribers_.size() * 1000 / wanted_pings_per_second);
  out_.push_back({packet.from, proto::encode_message(pong)});
  if (ping.wants_timeline && subscriber->revision == schedule_.revision()) {
    out_.push_back({packet.from, publication_.updates(now).back().datagram});
  }
  send_timelines(*subscriber, now);
  subscriber->repeat_cues_at = now;
  send_cues(*subscriber, now);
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
  // One that comes back after an outage is owed the cues that it missed, and so is one that was here first.
  const bool returning = ping.holdings.boot == boot_ && ping.holdings.next_cue != 0;
  subscriber->next_cue = returning || was_waiting(ping, packet) ? 1 : schedule_.next_cue_serial();
  return subscriber;
}

bool ClientServer::was_waiting(const proto::Ping& ping, const Packet& packet) const {
  const Duration uptime = packet.arrived - started_;
  return uptime < longest_wait_for_start && ping.age_ms * 1ms >= uptime;
}

void ClientServer::note(Subscriber& subscriber, const proto::Holdings& holdings, DaemonTime now) {
  const std::uint32_t next_cue = subscriber.next_cue;
  if (holdings.boot == boot_) {
    subscriber.revision = std::clamp(holdings.revision, subscriber.revision, schedule_.revision());
    subscriber.next_cue = std::clamp(holdings.next_cue, subscriber.next_cue, schedule_.next_cue_serial());
  }
  if (subscriber.revision > 0 && subscriber.revision < schedule_.forgotten_revision()) {
    subscriber.revision = schedule_.forgotten_revision();
    drops_.count(Drop::missed_changes);
  }
  if (subscriber.next_cue != next_cue) {
    subscriber.cue_repeats = 0;
    subscriber.repeat_cues_at = now + rests.front();
  }
}

void ClientServer::on_ack(const proto::Ack& ack, const Packet& packet, DaemonTime now) {
  Subscriber* subscriber = holder_of(ack.token, packet);
  if (!subscriber) return;
  const std::size_t sent = out_.size();
  const std::pair before{subscriber->revision, subscriber->next_cue};
  note(*subscriber, ack.holdings, now);
  // One that has a backlog gets more of it as fast as it takes it.
  if (subscriber->revision > before.first && subscriber->revision >= subscriber->sent_revision &&
      subscriber->revision < schedule_.urgent_revision()) {
    send_timelines(*subscriber, now);
  }
  if (subscriber->next_cue > before.second) send_cues(*subscriber, now);
  if (out_.size() == sent) return;
  round_ = std::min<std::size_t>(round_, 3);
  push_at_ = std::min(push_at_, now + rests[round_]);
}

void ClientServer::send_timelines(Subscriber& subscriber, DaemonTime now) {
  if (subscriber.revision >= schedule_.revision()) return;
  const auto updates = publication_.updates(now);
  const auto first =
      std::ranges::upper_bound(updates, subscriber.revision, {}, &Publication::Update::revision);
  // The newest goes first and always: a client that starts on an older one would start in the past.
  out_.push_back({subscriber.peer, updates.back().datagram});
  const auto last = first + std::min(updates.end() - first - 1, most_updates_at_once);
  for (auto update = first; update != last; ++update) out_.push_back({subscriber.peer, update->datagram});
  subscriber.sent_revision = (last + 1 == updates.end() ? last : last - 1)->revision;
}

void ClientServer::send_cues(Subscriber& subscriber, DaemonTime now) {
  if (subscriber.next_cue == schedule_.next_cue_serial()) return;
  const std::uint32_t oldest = schedule_.cues().front().serial;
  // Its next pong tells it to wait for them no longer.
  if (subscriber.next_cue < oldest)
    drops_.count(Drop::lost_cue, oldest - std::exchange(subscriber.next_cue, oldest));
  const auto send = [&](std::uint32_t serial) {
    out_.push_back({subscriber.peer, publication_.datagram_for(schedule_.cues()[serial - oldest])});
  };
  std::uint32_t& next = subscriber.next_cue_to_send;
  if (next <= subscriber.next_cue) {
    next = subscriber.next_cue;
    subscriber.repeat_cues_at = now + rests.front();
  } else if (now >= subscriber.repeat_cues_at) {
    for (std::uint32_t serial = subscriber.next_cue;
         serial < std::min(next, subscriber.next_cue + most_cues_repeated); ++serial)
      send(serial);
    subscriber.repeat_cues_at =
        now + rests[std::min<std::size_t>(++subscriber.cue_repeats, rests.size() - 1)];
  }
  while (next < std::min(schedule_.next_cue_serial(), subscriber.next_cue + cue_window)) send(next++);
}

std::vector<ReceivedCommand> ClientServer::on_request(const proto::Request& request, const Packet& packet) {
  std::vector<ReceivedCommand> ready;
  Subscriber* subscriber = subscribers_.find(packet.from.endpoint);
  if (!subscriber || request.boot != boot_ || request.connection != subscriber->connection) {
    drops_.count(Drop::no_subscription);
    return ready;
  }
  if (!subscriber->commands) subscriber->commands = std::make_unique<CommandLog>();
  auto sent = wire::decode_command(request.command);
  const std::uint32_t oldest = sent ? sent->oldest_untaken.value_or(request.counter) : 0;
  const auto refusal = gate_.refusal(packet.from.endpoint.host, request);
  // Over UDP every verb needs the key: a forged one could use up the client's counter, or flood it.
  const Verb* verb = sent && packet.from.endpoint.stream != 0 ? find_verb(sent->command.verb) : nullptr;
  if (refusal && !(verb && verb->is(Verb::keyless))) {
    drops_.count(Drop::not_allowed);
    send_answer(*subscriber, request.counter, Outcome::failed, *refusal, out_);
  } else if (const CommandLog::Entry* entry = subscriber->commands->find(request.counter)) {
    send_answer(*subscriber, request.counter, entry->outcome, entry->text, out_);
  } else if (!subscriber->commands->is_new(request.counter)) {
    drops_.count(Drop::stale_command);
  } else if (oldest == 0 || request.counter - oldest >= proto::command_window) {
    drops_.count(Drop::malformed);
  } else {
    const Asker asker{packet.from, request.connection, request.counter, !refusal};
    const DaemonTime given = sent->given.value_or(packet.arrived);
    subscriber->commands->add({std::move(sent->command), asker, given, sent->ticket}, oldest, ready);
  }
  return ready;
}

void ClientServer::answer(const Asker& asker, const std::optional<Reply>& reply) {
  Subscriber* subscriber = subscribers_.find(asker.from.endpoint);
  if (!subscriber || subscriber->connection != asker.connection) return;
  CommandLog::Entry* entry = subscriber->commands->find(asker.counter);
  if (!entry) return;
  entry->slow = entry->slow || !reply;
  if (reply) *entry = {asker.counter, reply->ok ? Outcome::done : Outcome::failed, reply->text, entry->slow};
  send_answer(*subscriber, asker.counter, entry->outcome, entry->text, out_);
}

void ClientServer::hang_up(const proto::Endpoint& endpoint) {
  if (const Subscriber* subscriber = subscribers_.find(endpoint)) subscribers_.remove(*subscriber);
}

void ClientServer::advance(DaemonTime now) {
  if (const std::pair news{schedule_.urgent_revision(), schedule_.next_cue_serial()}; news != pushed_) {
    pushed_ = news;
    round_ = 0;
    left_in_round_ = subscribers_.size();
    push_at_ = now;
  }
  if (now >= push_at_) push(now);
  chunks_.advance(subscribers_, now, out_);
  if (now >= expire_at_) expire(now);
}

void ClientServer::push(DaemonTime now) {
  const std::size_t enough = out_.size() + sends_at_once;
  left_in_round_ = std::min(left_in_round_, subscribers_.size());
  for (std::size_t looks = 0; left_in_round_ > 0; ++looks, --left_in_round_) {
    if (looks == looks_at_once || out_.size() >= enough) return;
    push_place_ = (push_place_ + 1) % subscribers_.size();
    Subscriber& subscriber = subscribers_[push_place_];
    if (subscriber.revision >= pushed_.first && subscriber.next_cue >= pushed_.second) continue;
    send_timelines(subscriber, now);
    send_cues(subscriber, now);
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
