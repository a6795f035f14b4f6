// The messages between the daemon and library clients. docs/protocol.md is their standard.
// Times are nanoseconds on the daemon's monotonic clock.
#pragma once

#include <array>

#include "proto/osc.hpp"

namespace tactus::proto {

inline constexpr std::int32_t version = 1;
inline constexpr std::uint16_t default_port = 7440;
inline constexpr std::size_t chunk_bytes = 1024;
inline constexpr std::size_t max_fetch_chunks = 64;
inline constexpr std::size_t max_document_bytes = std::size_t{128} << 20;
inline constexpr std::size_t max_reply_parts = 32;
/// A client's commands may run this far ahead of the oldest whose answer it lacks.
inline constexpr std::uint32_t command_window = 32;

using Cookie = std::array<std::uint8_t, 8>;
using Mac = std::array<std::uint8_t, 32>;

/// What a client holds of the daemon's state. It counts only while `boot` is the daemon's.
struct Holdings {
  std::uint64_t boot = 0;
  std::uint32_t revision = 0;  ///< It has every timeline up to this revision.
  std::uint32_t next_cue = 0;  ///< The first live cue that it lacks; 0 until it has been told where to start.
};

/// Asks for the time, and subscribes or renews the lease.
struct Ping {
  static constexpr std::string_view address = "/tactus/ping";
  std::uint64_t token = 0;  ///< Chosen by the client, once.
  std::uint64_t nonce = 0;
  Cookie cookie{};
  Holdings holdings;
  bool wants_timeline = false;  ///< It has only an excerpt of the tempo map, and needs a fresh one.
  std::uint32_t round_trip_us = 0;
  std::uint32_t uncertainty_us = 0;
  std::uint32_t age_ms = 0;  ///< Since the client's first ping. It may be left out.
};

struct Pong {
  static constexpr std::string_view address = "/tactus/pong";
  std::uint64_t boot = 0;
  std::uint64_t nonce = 0;
  std::int64_t received = 0;
  std::int64_t sent = 0;
  Cookie cookie{};
  std::uint64_t connection = 0;    ///< Chosen by the daemon for each subscription; 0 if there is none.
  std::uint32_t next_cue = 0;      ///< No live cue before this one will be sent.
  std::uint32_t pace_ms = 0;       ///< A busy daemon asks locked clients on good links to ping no more often.
  std::uint32_t oldest_epoch = 0;  ///< No earlier timeline will be sent, nor its documents.
  std::int64_t owed_from = 0;      ///< The daemon's start, for a client that was waiting for it; otherwise 0.
};

struct Ack {
  static constexpr std::string_view address = "/tactus/ack";
  std::uint64_t token = 0;
  Holdings holdings;
};

struct Bye {
  static constexpr std::string_view address = "/tactus/bye";
  std::uint64_t token = 0;
};

struct TimelineUpdate {
  static constexpr std::string_view address = "/tactus/timeline";
  std::uint64_t boot = 0;
  std::uint32_t prior = 0;  ///< The next lower revision among the daemon's timelines, or 0.
  Bytes timeline;
};

struct Fire {
  static constexpr std::string_view address = "/tactus/fire";
  std::uint64_t boot = 0;
  std::uint32_t serial = 0;
  Bytes cue;
};

struct Fetch {
  static constexpr std::string_view address = "/tactus/fetch";
  std::uint64_t token = 0;
  std::uint64_t document = 0;
  std::vector<std::uint32_t> chunks;
};

struct Chunk {
  static constexpr std::string_view address = "/tactus/chunk";
  std::uint64_t document = 0;
  std::uint32_t document_size = 0;
  std::uint32_t index = 0;
  std::uint64_t hash = 0;  ///< Of `bytes`.
  Bytes bytes;
};

struct Request {
  static constexpr std::string_view address = "/tactus/command";
  std::uint64_t boot = 0;
  std::uint64_t connection = 0;
  std::uint32_t counter = 0;
  Bytes command;
  Mac mac{};

  /// What `mac` covers: all the other fields.
  Bytes signed_bytes() const;
};

struct Answer {
  static constexpr std::string_view address = "/tactus/reply";
  enum class Outcome : std::uint8_t { done, failed, working };
  std::uint64_t connection = 0;
  std::uint32_t counter = 0;
  Outcome outcome = Outcome::done;
  std::uint8_t part = 0;
  std::uint8_t parts = 1;
  Bytes text;
};

using Message = std::variant<Ping, Pong, Ack, Bye, TimelineUpdate, Fire, Fetch, Chunk, Request, Answer>;

enum class Unread { unknown_address, other_version, malformed };

Bytes encode_message(const Message& message);
std::variant<Message, Unread> decode_message(const OscMessage& osc);

}  // namespace tactus::proto
