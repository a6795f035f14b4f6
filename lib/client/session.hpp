// A client's side of the protocol: packets and time in, packets and a view of the daemon's state out.
#pragma once

#include <array>
#include <map>

#include "lib/client/command_queue.hpp"
#include "lib/client/held_timelines.hpp"
#include "lib/client/view.hpp"

namespace tactus {

/// Pure logic: it has no socket and reads no clock. Not thread-safe.
class Session {
 public:
  /// `seed` must be unpredictable on a real network. Throws `Error` for bad divisions.
  Session(const ConnectOptions& options, std::uint64_t seed, DocumentCache cache = {});

  /// `time` is when the datagram arrived.
  void receive(proto::ByteView datagram, LocalTime time);
  /// The datagrams to send now, and without delay: a ping counts as sent at `now`.
  std::vector<proto::Bytes> advance(LocalTime now);
  /// When to call `advance`, unless a datagram or a command comes first.
  LocalTime next_wake() const;
  proto::Bytes goodbye() const;

  Ticket send(const Command& command, LocalTime now, std::optional<Ticket> label = {}) {
    return commands_.push(command, now, label);
  }
  void lead(const PlayerReport& report, LocalTime given) { commands_.push(report, given); }
  std::optional<Reply> reply(Ticket ticket) const { return commands_.replies().find(ticket); }

  /// The playhead has given that daemon's live cues up to this serial, which makes room for more.
  void forget_cues(std::uint64_t boot, std::uint32_t last);

  const View& view() const { return view_; }
  /// Rises whenever the view changes.
  std::uint64_t view_version() const { return view_version_; }
  Sync sync(LocalTime now) const;

 private:
  struct SentPing {
    std::uint64_t nonce = 0;
    LocalTime time;
  };

  void handle(const proto::Pong& pong, LocalTime time);
  void handle(const proto::TimelineUpdate& update, LocalTime time);
  void handle(const proto::Fire& fire, LocalTime time);
  void handle(const proto::Chunk& chunk, LocalTime time);
  void handle(const proto::Answer& answer, LocalTime time) { commands_.receive(answer, time); }
  /// Messages that only a daemon acts on.
  void handle(const auto& /*message*/, LocalTime /*time*/) {}

  void forget_daemon();
  void release_cues();
  void attach_documents();
  proto::Ping ping(LocalTime now);
  Duration ping_interval(LocalTime now) const;
  std::uint64_t random();

  std::uint64_t random_state_;
  std::uint64_t token_;
  proto::Cookie cookie_{};
  proto::Holdings holdings_;
  bool subscribed_ = false;
  bool owes_ack_ = false;

  ClockSync clock_;
  std::array<SentPing, 128> pings_{};  ///< A ring of the latest.
  std::size_t pings_sent_ = 0;
  int unanswered_ = 0;
  std::optional<LocalTime> silent_since_;  ///< The first ping since the last pong.
  LocalTime boot_seen_;                    ///< When the ping was sent that this daemon first answered.
  std::optional<LocalTime> first_ping_;
  LocalTime ping_at_;
  Duration pace_{};

  HeldTimelines timelines_;
  std::map<std::uint32_t, std::shared_ptr<const LiveCue>> early_cues_;
  Documents documents_;
  CommandQueue commands_;
  View view_;
  std::uint64_t view_version_ = 0;
};

}  // namespace tactus
