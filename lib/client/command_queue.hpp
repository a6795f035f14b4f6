// Gets commands to the daemon once each and in order, and collects the replies.
#pragma once

#include <tactus/client.hpp>

#include <deque>
#include <functional>
#include <map>

#include "lib/client/clock_sync.hpp"
#include "proto/messages.hpp"

namespace tactus {

/// The replies to the latest commands.
class Replies {
 public:
  static constexpr std::size_t kept = 256;
  /// All of a player's reports share this one, so they push out no command's reply.
  static constexpr Ticket of_reports{0};

  Ticket next_ticket() { return Ticket{++issued_}; }
  void add(Ticket ticket, Reply reply);
  std::optional<Reply> find(Ticket ticket) const;

 private:
  std::uint64_t issued_ = 0;
  std::map<Ticket, Reply> replies_;
  std::deque<Ticket> order_;  ///< As they came: a load's reply can come long after those of later commands.
};

/// Sends commands without waiting for the answers to those before, and repeats each until it is answered. The
/// daemon takes them in the order of their counters. Pure logic: it reads no clock.
class CommandQueue {
 public:
  static constexpr Duration patience = std::chrono::seconds{5};

  explicit CommandQueue(std::string key) : key_(std::move(key)) {}

  /// A `cancel` names it by `label`, or with none by its ticket here.
  Ticket push(const Command& command, LocalTime now, std::optional<Ticket> label = {});
  /// Passes over a report that adds little to the last, or that could not be sent at once.
  void push(const PlayerReport& report, LocalTime given);
  const Replies& replies() const { return replies_; }

  /// Names the subscription that commands go through; a connection of 0 for none.
  void set_connection(std::uint64_t boot, std::uint64_t connection);
  void receive(const proto::Answer& answer, LocalTime now);
  /// The requests to send now.
  std::vector<proto::Request> requests(LocalTime now, const ClockSync& clock);
  std::optional<LocalTime> next_wake() const;

 private:
  struct Queued {
    Ticket ticket;
    Ticket label;
    proto::Bytes command;
    LocalTime given;
    LocalTime give_up;
    std::uint32_t counter = 0;  ///< 0 until it is first sent.
    bool working = false;       ///< The daemon has taken it, and its answer will be a while.
    LocalTime send_at;
    std::map<int, proto::Bytes> parts;
  };

  /// The lowest counter that the daemon has not been heard to take.
  std::uint32_t oldest_untaken() const;
  bool may_send(const Queued& queued, std::uint32_t oldest) const;
  /// Gives those that pass `test` this failure.
  void fail_if(const std::function<bool(const Queued&)>& test, const char* cause);

  std::string key_;
  std::uint64_t boot_ = 0;
  std::uint64_t connection_ = 0;
  std::uint32_t counter_ = 0;
  std::deque<Queued> queue_;
  Replies replies_;
  Position reported_;
  std::optional<LocalTime> reported_at_;
};

}  // namespace tactus
