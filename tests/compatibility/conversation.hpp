// Each side of a recorded conversation, played to today's other side. A recording is sent byte for byte, but
// for what it must echo: the daemon's cookie, and the nonce and times of the client's pings.
#pragma once

#include "lib/client/session.hpp"
#include "lib/platform/crypto.hpp"
#include "tests/compatibility/pins.hpp"

namespace tactus::pins {

struct Recorded {
  bool from_client = false;
  Duration time{};
  proto::Bytes bytes;
  proto::Message message;
};

inline std::vector<Recorded> conversation(const std::string& version) {
  std::vector<Recorded> all;
  for (const Packet& packet : packets(version + "/conversation.txt")) {
    const std::chrono::milliseconds time{std::stoi(packet.label.substr(packet.label.find(' ')))};
    all.push_back({packet.label.starts_with("client"), time, packet.bytes, message_in(packet.bytes)});
  }
  return all;
}

/// Sends what the client sent up to `end`, each at its time, and gives what the engine sent back.
inline std::vector<proto::Message> play_client(std::span<const Recorded> recording, Engine& engine,
                                               Duration end) {
  constexpr std::size_t cookie_at = 48;
  std::vector<proto::Message> answers;
  proto::Cookie cookie{};
  auto next = recording.begin();
  for (Duration time{}; time <= end; time += 1ms) {
    for (; next != recording.end() && next->time == time; ++next) {
      if (!next->from_client) continue;
      proto::Bytes bytes = next->bytes;
      if (std::holds_alternative<proto::Ping>(next->message)) std::ranges::copy(cookie, &bytes.at(cookie_at));
      engine.receive({bytes, remote, daemon_start + time}, daemon_start + time);
    }
    for (const proto::Bytes& datagram : turn(engine, daemon_start + time)) {
      const auto* pong = std::get_if<proto::Pong>(&answers.emplace_back(message_in(datagram)));
      if (pong && pong->connection == 0) cookie = pong->cookie;
    }
  }
  return answers;
}

/// Pushes timelines and live cues when the daemon did, and answers each request as the daemon answered it.
class RecordedDaemon {
 public:
  explicit RecordedDaemon(std::vector<Recorded> recording) : recording_(std::move(recording)) {}

  /// Call it for each millisecond in turn.
  void serve(Session& session, Duration time) {
    for (const proto::Bytes& datagram : session.advance(client_start + time)) {
      std::visit([&](const auto& request) { answer(request, session, time); }, message_in(datagram));
    }
    // As a daemon would, it keeps a push until the client has subscribed.
    for (; subscribed_ && pushed_ < recording_.size() && recording_[pushed_].time <= time; ++pushed_) {
      const Recorded& one = recording_[pushed_];
      if (std::holds_alternative<proto::TimelineUpdate>(one.message) ||
          std::holds_alternative<proto::Fire>(one.message)) {
        session.receive(one.bytes, client_start + time);
      }
    }
  }

 private:
  template <class Type, class Match>
  std::vector<proto::Bytes> those(Match match) const {
    std::vector<proto::Bytes> found;
    for (const Recorded& one : recording_) {
      if (const auto* message = std::get_if<Type>(&one.message); message && match(*message))
        found.push_back(one.bytes);
    }
    return found;
  }

  void answer(const proto::Ping& ping, Session& session, Duration time) {
    constexpr std::size_t nonce_at = 36;
    subscribed_ = !those<proto::Pong>([&](const auto& pong) {
                     return pong.connection == 0 && pong.cookie == ping.cookie;
                   }).empty();
    proto::Bytes bytes =
        those<proto::Pong>([&](const auto& pong) { return (pong.connection != 0) == subscribed_; }).at(0);
    const std::int64_t now = (daemon_start + time).time_since_epoch().count();
    std::ranges::copy(proto::Writer().u64(ping.nonce).i64(now).i64(now).take(), &bytes.at(nonce_at));
    session.receive(bytes, client_start + time);
  }

  void answer(const proto::Fetch& fetch, Session& session, Duration time) const {
    for (const auto& bytes :
         those<proto::Chunk>([&](const auto& chunk) { return chunk.document == fetch.document; })) {
      session.receive(bytes, client_start + time);
    }
  }

  /// Only a rightly signed command that begins as the recorded one gets its reply. Fields may follow it.
  void answer(const proto::Request& request, Session& session, Duration time) const {
    const auto is_repeated = [&](const proto::Request& old) {
      return old.boot == request.boot && old.connection == request.connection &&
             old.counter == request.counter &&
             std::ranges::mismatch(old.command, request.command).in1 == old.command.end();
    };
    if (request.mac != platform::hmac_sha256(key, request.signed_bytes())) return;
    if (those<proto::Request>(is_repeated).empty()) return;
    for (const auto& bytes :
         those<proto::Answer>([&](const auto& reply) { return reply.counter == request.counter; })) {
      session.receive(bytes, client_start + time);
    }
  }

  void answer(const auto& /*request*/, Session& /*session*/, Duration /*time*/) const {}

  std::vector<Recorded> recording_;
  std::size_t pushed_ = 0;
  bool subscribed_ = false;
};

}  // namespace tactus::pins
