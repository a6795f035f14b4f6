// Commands, live cues and their arguments inside blobs.
#pragma once

#include "lib/timeline/live_cue.hpp"
#include "proto/bytes.hpp"

namespace tactus::wire {

void write_arguments(proto::Writer& out, std::span<const Argument> arguments);
std::vector<Argument> read_arguments(proto::Reader& in);

struct SentCommand {
  Command command;
  std::optional<DaemonTime> given;  ///< When the user gave it, if the client says.
  /// The oldest of the client's commands that the daemon has not been heard to take. Absent from a client
  /// that has one under way at a time.
  std::optional<std::uint32_t> oldest_untaken;
  std::uint32_t ticket = 0;  ///< By which its client can cancel it; 0 if it cannot.
};

proto::Bytes encode_command(const Command& command);
/// An encoded command, with the other fields of `SentCommand`.
proto::Bytes as_sent(proto::ByteView command, DaemonTime given, std::uint32_t oldest_untaken,
                     std::uint32_t ticket = 0);
std::optional<SentCommand> decode_command(proto::ByteView bytes);

/// The serial travels beside these bytes.
proto::Bytes encode_cue(const LiveCue& cue);
std::optional<LiveCue> decode_cue(std::uint32_t serial, proto::ByteView bytes);

}  // namespace tactus::wire
