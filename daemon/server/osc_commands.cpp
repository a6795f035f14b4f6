#include "daemon/server/osc_commands.hpp"

#include <fmt/format.h>

#include "lib/text/text.hpp"
#include "lib/verbs/arguments.hpp"
#include "lib/verbs/verbs.hpp"
#include "proto/osc_pattern.hpp"

namespace tactus {
namespace {

constexpr std::string_view control_prefix = "/tactus/ctl/";

/// A desk's button adds a number: 1, 127 or the like when it is pressed, and 0 when it is let go.
/// Gives the command without it, or with it as on or off; nothing for a release that means nothing.
std::optional<Command> as_from_button(Command command) {
  const Verb* verb = find_verb(command.verb, command.arguments.size());
  if (!verb || command.arguments.size() != verb->needed_arguments() + 1) return command;
  const std::size_t last = command.arguments.size() - 1;
  const auto value = to_number(command.arguments[last]);
  const Parameter* parameter = last < verb->parameters.size() ? &verb->parameters[last] : nullptr;
  // Text is meant, and so is a number that follows the arguments of a verb which takes any number of them.
  if (!value || (parameter && std::holds_alternative<std::string>(command.arguments[last]))) return command;
  if (parameter && parameter->type == Parameter::Type::toggle) {
    command.arguments[last] = *value != 0 ? "on" : "off";
    return command;
  }
  if (parameter && last > 0) return command;
  if (*value == 0) return std::nullopt;
  const bool counts =
      parameter && parameter->type == Parameter::Type::count && *value >= 2 && *value <= parameter->high;
  if (!counts) command.arguments.pop_back();
  return command;
}

}  // namespace

Command command_of(std::string_view verb, const proto::OscMessage& message) {
  Command command{std::string(verb), {}};
  for (const proto::OscArgument& argument : message.arguments) {
    if (const auto* whole = std::get_if<std::int32_t>(&argument)) command.arguments.emplace_back(*whole);
    if (const auto* text = std::get_if<std::string>(&argument)) command.arguments.emplace_back(*text);
    if (const auto* precise = std::get_if<double>(&argument)) command.arguments.emplace_back(*precise);
    // The decimal that the sender typed: 0.1, and not the float nearest to it, which is after a beat there.
    if (const auto* real = std::get_if<float>(&argument)) {
      command.arguments.emplace_back(parse_number(fmt::format("{}", *real)).value_or(*real));
    }
  }
  return command;
}

std::optional<std::vector<Command>> control_commands(const proto::OscMessage& message) {
  std::optional<std::vector<Command>> commands;
  const auto add = [&](std::string_view verb, At at) {
    if (!commands) commands.emplace();
    Command command = command_of(verb, message);
    command.at = at;
    if (auto meant = as_from_button(std::move(command))) commands->push_back(std::move(*meant));
  };

  std::string_view address = message.address;
  if (address == position_address) return std::vector{command_of("position", message)};
  if (!proto::is_pattern(address)) {
    if (!address.starts_with(control_prefix)) return commands;
    address.remove_prefix(control_prefix.size());
    const At at = address.ends_with("/beat") ? At::beat : address.ends_with("/bar") ? At::bar : At::once;
    add(at == At::once ? address : address.substr(0, address.rfind('/')), at);
    return commands;
  }
  for (const Verb& verb : verbs()) {
    if (&verb != find_verb(verb.name)) continue;
    for (const At at : {At::once, At::beat, At::bar}) {
      const std::string own = fmt::format("{}{}{}{}", control_prefix, verb.name, at == At::once ? "" : "/",
                                          at == At::once ? "" : to_string(at));
      if ((at == At::once || verb.is(Verb::waits)) && proto::matches(address, own)) add(verb.name, at);
    }
  }
  return commands;
}

}  // namespace tactus
