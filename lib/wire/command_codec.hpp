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
};

proto::Bytes encode_command(const Command& command);
/// An encoded command, with the time at which it was given.
proto::Bytes with_time_given(proto::ByteView command, DaemonTime given);
std::optional<SentCommand> decode_command(proto::ByteView bytes);

/// The serial travels beside these bytes.
proto::Bytes encode_cue(const LiveCue& cue);
std::optional<LiveCue> decode_cue(std::uint32_t serial, proto::ByteView bytes);

}  // namespace tactus::wire
