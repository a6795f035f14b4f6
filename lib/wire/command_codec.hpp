// Commands, live cues and their arguments inside blobs.
#pragma once

#include "lib/timeline/live_cue.hpp"
#include "proto/bytes.hpp"

namespace tactus::wire {

void write_arguments(proto::Writer& out, std::span<const Argument> arguments);
std::vector<Argument> read_arguments(proto::Reader& in);

proto::Bytes encode_command(const Command& command);
std::optional<Command> decode_command(proto::ByteView bytes);

/// The serial travels beside these bytes.
proto::Bytes encode_cue(const LiveCue& cue);
std::optional<LiveCue> decode_cue(std::uint32_t serial, proto::ByteView bytes);

}  // namespace tactus::wire
