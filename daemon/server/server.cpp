#include "daemon/server/server.hpp"

#include <utility>

#include "daemon/server/reports.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"
#include "lib/verbs/limits.hpp"

namespace tactus {
namespace {

/// A command that says that it is older counts as this old.
constexpr Duration oldest_command = std::chrono::seconds{2};

}  // namespace

Server::Server(Engine& engine, const AccessSettings& access, const Identity& identity)
    : engine_(engine),
      gate_(access, identity.secret),
      clients_(identity.boot, engine.schedule(), engine.songs(), gate_, engine.drops(), datagrams_),
      plain_(engine.outputs(), gate_, engine.drops(), datagrams_) {}

void Server::start(DaemonTime now) {
  engine_.start(now);
  clients_.start(now);
}

void Server::receive(const Packet& packet, DaemonTime now) {
  const proto::Endpoint& from = packet.from.endpoint;
  if (!gate_.within_rate(from.host, clients_.is_subscribed(from), now))
    return engine_.drops().count(Drop::rate_limit);
  const std::vector<proto::OscMessage> messages = proto::decode_packet(packet.bytes);
  if (messages.empty()) engine_.drops().count(Drop::malformed);
  for (const proto::OscMessage& message : messages) {
    for (const ReceivedCommand& received : commands_in(message, packet, now)) take(received, now);
  }
}

void Server::take(const ReceivedCommand& received, DaemonTime now) {
  std::optional<Reply> reply;
  try {
    reply = obey(received, now);
  } catch (const Error& error) {
    reply = {false, error.what()};
  }
  answer(received.asker, received.command.verb, reply, now);
  take_from_engine(now);
}

void Server::hear_midi(proto::ByteView message, DaemonTime time, DaemonTime now) {
  constexpr std::size_t most_named = 32;
  engine_.read_midi(message, time, now);
  Switches::Heard heard = switches_.hear(message);
  if (is_learning(now)) {
    if (!heard.name.empty()) learnt_ = heard.name;
    return;
  }
  // So a user learns what a pedal sends.
  if (!heard.name.empty() && !heard.is_mapped && unmapped_.size() < most_named &&
      unmapped_.insert(heard.name).second)
    engine_.actions().lines.push_back("MIDI " + heard.name + " came, and no switch is set for it");
  for (Command& command : heard.commands) take({std::move(command), {{.is_daemon = true}}, time}, now);
}

const std::string& Server::learn_switch(DaemonTime until, DaemonTime now) {
  if (!is_learning(now)) learnt_.clear();
  learning_until_ = until;
  return learnt_;
}

std::vector<ReceivedCommand> Server::commands_in(const proto::OscMessage& message, const Packet& packet,
                                                 DaemonTime now) {
  const auto decoded = proto::decode_message(message);
  Drop drop = Drop::malformed;
  if (const auto* known = std::get_if<proto::Message>(&decoded)) {
    // A bundle of pings would draw many replies for one packet of the allowance.
    if (packet.bytes.front() == '/') return clients_.receive(*known, packet, now);
  } else if (const auto why = std::get<proto::Unread>(decoded); why == proto::Unread::unknown_address) {
    // A WebSocket carries the library's protocol alone.
    if (packet.from.endpoint.stream == 0) return plain_.receive(message, packet, now);
    drop = Drop::unknown_message;
  } else if (why == proto::Unread::other_version) {
    drop = Drop::other_version;
  }
  engine_.drops().count(drop);
  return {};
}

std::optional<std::string> Server::report(const Order& order, const Asker& asker, DaemonTime now) const {
  if (order.is<verb::AskStatus>())
    return status(now, asker.may_control, asker.connection == 0 ? PlainServer::longest_reply : SIZE_MAX);
  if (order.is<verb::AskClients>()) return report_clients(clients_.clients(), asker.from.endpoint, now);
  if (order.is<verb::AskVerbs>()) return report_verbs();
  if (order.is<verb::AskPads>()) return report_pads(pads());
  if (const auto* list = std::get_if<verb::AskSetList>(&order.value))
    return report_set_list(engine_.songs(), list->from);
  if (!order.is<verb::AskSections>()) return std::nullopt;
  const Song* song = engine_.songs().song_with(engine_.schedule().newest().chart);
  return report_sections(song ? *song : engine_.songs().playing().song);
}

Command Server::command_of_pad(const Order& order) const {
  const std::string& name = std::get<verb::PressPad>(order.value).name;
  const std::vector<Pad> all = pads();
  auto pad = std::ranges::find(all, name, &Pad::name);
  if (pad == all.end())
    pad = std::ranges::find_if(all, [&](const Pad& one) { return same_word(one.name, name); });
  if (pad == all.end()) throw Error("there is no pad " + in_quotes(name) + "; `tactus ctl pads` lists them");
  Command command = pad->command;
  if (order.at != At::once) command.at = order.at;
  return command;
}

std::optional<Reply> Server::obey(const ReceivedCommand& received, DaemonTime now) {
  Order order = parse_order(received.command);
  const Asker& asker = received.asker;
  Peer peer = asker.from;
  if (order.is<verb::PressPad>()) {
    order = parse_order(command_of_pad(order));
    // The settings name its files.
    peer.is_daemon = true;
  }
  order.sign(asker.connection, received.ticket);
  if (auto text = report(order, asker, now)) return Reply{true, std::move(*text)};
  if (const auto* lock = std::get_if<verb::LockShow>(&order.value)) {
    locked_ = lock->on;
    learning_until_ = {};
    return Reply{true, {}};
  }

  const bool is_task = order.is<verb::AnnouncePost>() || order.is<verb::AskSongs>() ||
                       order.is<verb::AskDifficulties>() || order.is<verb::SaveTrims>() ||
                       order.is<verb::ReloadSettings>();
  const std::uint64_t request = ++last_request_;
  if (is_task) {
    const auto tasks =
        std::ranges::count_if(unanswered_, [](const auto& entry) { return entry.second.is_task; });
    if (static_cast<std::size_t>(tasks) == max_tasks) throw Error("too many files are being worked on");
    tasks_.push_back({request, order.value, asker.from});
  } else {
    engine_.set_extra_lead(clients_.time_to_tell_all());
    // A player may say when its position will reach the speaker.
    const Duration ahead = order.is<verb::ReportPosition>() ? limits::longest_latency : Duration{};
    const Duration age = now - std::clamp(received.given, now - oldest_command, now + ahead);
    if (auto reply = engine_.obey(order, {request, asker.connection, peer}, age, now)) return reply;
  }
  unanswered_.emplace(request, Unanswered{asker, received.command.verb, is_task});
  return std::nullopt;
}

void Server::answer(const Asker& asker, const std::string& verb, const std::optional<Reply>& reply,
                    DaemonTime now) {
  if (asker.connection != 0) return clients_.answer(asker, reply);
  if (!reply) return;
  // A player reports many times a second. It is told only of a failure, and only now and then.
  if (verb == "position") {
    if (reply->ok || now < tell_player_at_) return;
    tell_player_at_ = now + std::chrono::seconds{5};
  }
  // A desk shows no answer.
  if (!reply->ok)
    engine_.warn((asker.from.is_daemon ? "a MIDI switch failed: " : "an OSC command failed: ") + reply->text,
                 now);
  if (!asker.from.is_daemon) plain_.answer(asker, verb, *reply);
}

void Server::finished(std::uint64_t request, const Reply& reply, DaemonTime now) {
  if (const auto entry = unanswered_.extract(request))
    answer(entry.mapped().asker, entry.mapped().verb, reply, now);
}

void Server::take_from_engine(DaemonTime now) {
  Actions& actions = engine_.actions();
  for (auto& [subscriber, bytes] : actions.for_subscribers) plain_.send(subscriber, std::move(bytes));
  actions.for_subscribers.clear();
  for (const auto& [request, reply] : std::exchange(actions.replies, {})) finished(request, reply, now);
}

void Server::advance(DaemonTime now) {
  plain_.expire(now);
  engine_.set_extra_lead(clients_.time_to_tell_all());
  engine_.advance(now);
  take_from_engine(now);
  clients_.advance(now);
}

void Server::close(DaemonTime now) {
  engine_.outputs().close(now);
  take_from_engine(now);
}

std::string Server::status(DaemonTime now, bool may_control, std::size_t room) const {
  return report_status(engine_, {clients_.clients(), plain_.subscribers(), may_control, locked_}, now, room);
}

}  // namespace tactus
