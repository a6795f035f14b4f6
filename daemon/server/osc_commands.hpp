// What a plain OSC message asks for.
#pragma once

#include <tactus/command.hpp>

#include "proto/osc.hpp"

namespace tactus {

/// Where a player that leads says where it is.
inline constexpr std::string_view position_address = "/tactus/position";

/// The message's arguments, under that name.
Command command_of(std::string_view verb, const proto::OscMessage& message);

/// The commands of the addresses under /tactus/ctl/ that the message names or matches, in the order of the
/// table of verbs. Nothing if there is no such address; and none for a button that is let go.
std::optional<std::vector<Command>> control_commands(const proto::OscMessage& message);

}  // namespace tactus
