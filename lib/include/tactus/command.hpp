#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace tactus {

/// An argument of a cue or a command.
using Argument = std::variant<std::int32_t, double, std::string>;

/// When a command takes effect.
enum class At : std::uint8_t { once, beat, bar };

/// What `tactus ctl` would send: `{"seek", {12.5}}`, or `{"cue", {"strobe"}, At::bar}`.
/// A number may be given as text.
struct Command {
  std::string verb;
  std::vector<Argument> arguments;
  At at = At::once;
};

}  // namespace tactus
