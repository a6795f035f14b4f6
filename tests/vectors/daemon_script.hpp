#pragma once

#include <map>

#include "proto/messages.hpp"
#include "tests/vectors/values.hpp"

namespace tactus::test {

/// Makes the datagrams that a session's case describes, with the daemon's own encoders.
class DaemonScript {
 public:
  explicit DaemonScript(const Json& documents);

  /// Notes a datagram from the client. True if it is a ping.
  bool hear(proto::ByteView datagram, LocalTime now);
  proto::Bytes datagram(const Json& given) const;

 private:
  struct Document {
    proto::Bytes bytes;
    std::shared_ptr<const Chart> chart;
  };

  proto::Message message(const Json& given) const;
  proto::Pong pong(const Json& given) const;
  proto::TimelineUpdate timeline(const Json& given) const;
  proto::Chunk chunk(const Json& given) const;

  std::map<std::string, Document> documents_;
  std::vector<std::pair<std::uint64_t, LocalTime>> pings_;  ///< The nonce of each, and when it left.
};

}  // namespace tactus::test
