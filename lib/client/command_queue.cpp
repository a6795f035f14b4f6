#include "lib/client/command_queue.hpp"

#include "lib/platform/crypto.hpp"
#include "lib/wire/command_codec.hpp"

namespace tactus {

using namespace std::chrono_literals;

void Replies::add(Ticket ticket, Reply reply) {
  replies_[ticket] = std::move(reply);
  if (replies_.size() > kept) replies_.erase(replies_.begin());
}

std::optional<Reply> Replies::find(Ticket ticket) const {
  const auto found = replies_.find(ticket);
  return found == replies_.end() ? std::nullopt : std::optional{found->second};
}

Ticket CommandQueue::push(const Command& command, LocalTime now) {
  constexpr std::size_t longest_command = 1100;
  const Ticket ticket = replies_.next_ticket();
  proto::Bytes bytes = wire::encode_command(command);
  if (bytes.size() > longest_command) {
    replies_.add(ticket,
                 {false, "the command takes more than " + std::to_string(longest_command) + " bytes"});
  } else if (queue_.size() == Replies::kept) {
    replies_.add(ticket, {false, "too many commands are waiting to be sent"});
  } else {
    queue_.push_back({ticket, std::move(bytes), now, now + patience});
  }
  return ticket;
}

void CommandQueue::set_connection(std::uint64_t boot, std::uint64_t connection) {
  if (boot == boot_ && connection == connection_) return;
  // Sending it again on another connection could make it take effect twice.
  if (!queue_.empty() && queue_.front().counter != 0) {
    finish({false, "the connection was lost before the daemon answered"});
  }
  boot_ = boot;
  connection_ = connection;
}

void CommandQueue::receive(const proto::Answer& answer, LocalTime now) {
  if (queue_.empty() || answer.connection != connection_ || answer.counter == 0 ||
      answer.counter != queue_.front().counter || answer.part >= answer.parts) {
    return;
  }
  // The daemon is there, so the commands behind this one have not waited in vain either.
  for (Queued& queued : queue_) queued.give_up = now + patience;
  Queued& first = queue_.front();
  if (answer.outcome == proto::Answer::Outcome::working) {
    first.send_at = now + 250ms;
    return;
  }
  first.parts.emplace(answer.part, answer.text);
  if (first.parts.size() < answer.parts) return;
  Reply reply{answer.outcome == proto::Answer::Outcome::done, {}};
  for (const auto& [number, text] : first.parts) reply.text.append(text.begin(), text.end());
  finish(std::move(reply));
}

std::optional<proto::Request> CommandQueue::request(LocalTime now, const ClockSync& clock) {
  while (!queue_.empty() && now >= queue_.front().give_up) finish({false, "no daemon answered"});
  if (queue_.empty() || connection_ == 0 || now < queue_.front().send_at) return std::nullopt;
  Queued& first = queue_.front();
  if (first.counter == 0) {
    first.counter = ++counter_;
    // Not sooner: a command may be given before the daemon's clock is known.
    first.command = wire::with_time_given(first.command, clock.line().forward(first.given));
  }
  first.send_at = now + clock.round_trip() + 20ms;
  proto::Request request{boot_, connection_, first.counter, first.command};
  if (!key_.empty()) request.mac = platform::hmac_sha256(key_, request.signed_bytes());
  return request;
}

std::optional<LocalTime> CommandQueue::next_wake() const {
  if (queue_.empty()) return std::nullopt;
  const Queued& first = queue_.front();
  return connection_ == 0 ? first.give_up : std::min(first.give_up, first.send_at);
}

void CommandQueue::finish(Reply reply) {
  replies_.add(queue_.front().ticket, std::move(reply));
  queue_.pop_front();
}

}  // namespace tactus
