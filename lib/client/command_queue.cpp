#include "lib/client/command_queue.hpp"

#include <algorithm>

#include "lib/platform/crypto.hpp"
#include "lib/verbs/verbs.hpp"
#include "lib/wire/command_codec.hpp"

namespace tactus {

using namespace std::chrono_literals;

void Replies::add(Ticket ticket, Reply reply) {
  replies_[ticket] = std::move(reply);
  if (ticket != of_reports) order_.push_back(ticket);
  if (order_.size() <= kept) return;
  replies_.erase(order_.front());
  order_.pop_front();
}

std::optional<Reply> Replies::find(Ticket ticket) const {
  const auto found = replies_.find(ticket);
  return found == replies_.end() ? std::nullopt : std::optional{found->second};
}

Ticket CommandQueue::push(const Command& command, LocalTime now, std::optional<Ticket> label) {
  constexpr std::size_t longest_command = 1100;
  const Ticket ticket = replies_.next_ticket();
  proto::Bytes bytes = wire::encode_command(command);
  if (bytes.size() > longest_command) {
    replies_.add(ticket,
                 {false, "the command takes more than " + std::to_string(longest_command) + " bytes"});
  } else if (queue_.size() >= Replies::kept) {
    replies_.add(ticket, {false, "too many commands are waiting to be sent"});
  } else {
    queue_.push_back({ticket, label.value_or(ticket), std::move(bytes), now, now + patience});
  }
  return ticket;
}

void CommandQueue::push(const PlayerReport& report, LocalTime given) {
  constexpr std::ptrdiff_t most_under_way = 16;
  if (connection_ == 0) return replies_.add(Replies::of_reports, {false, "no daemon answered"});
  const Duration spacing = report.position == reported_ ? 20ms : 8ms;
  if ((reported_at_ && given - *reported_at_ < spacing) ||
      std::ranges::count(queue_, Replies::of_reports, &Queued::ticket) == most_under_way)
    return;
  reported_ = report.position;
  reported_at_ = given;
  queue_.push_back({Replies::of_reports, Replies::of_reports, wire::encode_command(command_of(report)), given,
                    given + patience});
}

void CommandQueue::set_connection(std::uint64_t boot, std::uint64_t connection) {
  if (boot == boot_ && connection == connection_) return;
  // Sending it again on another connection could make it take effect twice.
  fail_if([](const Queued& queued) { return queued.counter != 0; },
          "the connection was lost before the daemon answered");
  boot_ = boot;
  connection_ = connection;
}

void CommandQueue::receive(const proto::Answer& answer, LocalTime now) {
  const auto asked = std::ranges::find(queue_, answer.counter, &Queued::counter);
  if (answer.connection != connection_ || answer.counter == 0 || asked == queue_.end() ||
      answer.part >= answer.parts)
    return;
  // The daemon is there, so the commands behind this one have not waited in vain either.
  for (auto queued = asked; queued != queue_.end(); ++queued) queued->give_up = now + patience;
  if (answer.outcome == proto::Answer::Outcome::working) {
    asked->working = true;
    asked->send_at = now + 250ms;
    return;
  }
  asked->parts.emplace(answer.part, answer.text);
  if (asked->parts.size() < answer.parts) return;
  Reply reply{answer.outcome == proto::Answer::Outcome::done, {}};
  for (const auto& [number, text] : asked->parts) reply.text.append(text.begin(), text.end());
  replies_.add(asked->ticket, std::move(reply));
  queue_.erase(asked);
}

std::vector<proto::Request> CommandQueue::requests(LocalTime now, const ClockSync& clock) {
  fail_if([now](const Queued& queued) { return now >= queued.give_up; }, "no daemon answered");
  std::vector<proto::Request> requests;
  const std::uint32_t oldest = oldest_untaken();
  for (Queued& queued : queue_) {
    if (!may_send(queued, oldest) || now < queued.send_at) continue;
    if (queued.counter == 0) queued.counter = ++counter_;
    queued.send_at = now + clock.round_trip() + 20ms;
    // Not sooner: a command may be given before the daemon's clock is known.
    proto::Request& request = requests.emplace_back(
        proto::Request{boot_, connection_, queued.counter,
                       wire::as_sent(queued.command, clock.line().forward(queued.given), oldest,
                                     static_cast<std::uint32_t>(queued.label))});
    if (!key_.empty()) request.mac = platform::hmac_sha256(key_, request.signed_bytes());
  }
  return requests;
}

std::optional<LocalTime> CommandQueue::next_wake() const {
  if (queue_.empty()) return std::nullopt;
  LocalTime wake = LocalTime::max();
  const std::uint32_t oldest = oldest_untaken();
  for (const Queued& queued : queue_)
    wake = std::min({wake, queued.give_up, may_send(queued, oldest) ? queued.send_at : wake});
  return wake;
}

std::uint32_t CommandQueue::oldest_untaken() const {
  const auto oldest = std::ranges::find(queue_, false, &Queued::working);
  return oldest == queue_.end() || oldest->counter == 0 ? counter_ + 1 : oldest->counter;
}

bool CommandQueue::may_send(const Queued& queued, std::uint32_t oldest) const {
  return connection_ != 0 && (queued.counter != 0 || counter_ + 1 < oldest + proto::command_window);
}

void CommandQueue::fail_if(const std::function<bool(const Queued&)>& test, const char* cause) {
  std::erase_if(queue_, [&](const Queued& queued) {
    if (!test(queued)) return false;
    replies_.add(queued.ticket, {false, cause});
    return true;
  });
}

}  // namespace tactus
