#include "lib/verbs/verbs.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/text/text.hpp"
#include "lib/verbs/verb_arguments.hpp"

namespace tactus {

double VerbArguments::number(std::size_t index) const {
  const Parameter& parameter = verb_.parameters[index];
  const double value = number_argument(command_, index, parameter.meaning, parameter.low, parameter.high);
  if (parameter.type == Parameter::Type::count && value != std::floor(value)) {
    throw Error(std::string(verb_.name) + " needs " + std::string(parameter.meaning) +
                " as a whole number, not " + in_quotes(text(index)));
  }
  return value;
}

std::size_t Verb::needed_arguments() const {
  return static_cast<std::size_t>(std::ranges::count(parameters, false, &Parameter::optional));
}

std::string Verb::usage() const {
  std::string text(name);
  for (const Parameter& parameter : parameters) {
    text.append(parameter.optional ? " [" : " ").append(parameter.name);
    text.append(parameter.type == Parameter::Type::rest ? "..." : "").append(parameter.optional ? "]" : "");
  }
  return text;
}

const Verb* find_verb(std::string_view name, std::size_t arguments) {
  const Verb* found = nullptr;
  for (const Verb& verb : verbs()) {
    if (verb.name == name && (!found || verb.needed_arguments() <= arguments)) found = &verb;
  }
  return found;
}

Order parse_order(const Command& command) {
  const Verb* verb = find_verb(command.verb, command.arguments.size());
  if (!verb) throw Error("there is no command " + in_quotes(command.verb));
  if (command.at != At::once && !verb->is(Verb::waits))
    throw Error(command.verb + " cannot wait for a " + std::string(to_string(command.at)));
  const std::size_t most = verb->parameters.size();
  if (command.arguments.size() > most &&
      (most == 0 || verb->parameters.back().type != Parameter::Type::rest)) {
    throw Error(in_quotes(to_text(command.arguments[most])) + " is one argument too many for " +
                verb->usage());
  }
  Order order{verb, verb->read(VerbArguments(*verb, command)), command.at, command.verb};
  for (const Argument& argument : command.arguments) order.words += " " + to_text(argument);
  return order;
}

void Order::sign(std::uint64_t sender, std::uint32_t its_ticket) {
  client = sender;
  ticket = its_ticket;
  if (auto* report = std::get_if<verb::ReportPosition>(&value)) report->client = sender;
}

bool Order::cancels(const Order& other, std::uint64_t number) const {
  const auto& cancel = std::get<verb::Cancel>(value);
  if (cancel.ticket != 0) return other.client == client && other.ticket == cancel.ticket;
  if (cancel.number != 0) return number == cancel.number;
  return cancel.verb.empty() || cancel.verb == other.verb->name;
}

Error Order::nothing_to_cancel() const {
  const auto& cancel = std::get<verb::Cancel>(value);
  if (cancel.ticket != 0 || cancel.number != 0)
    return Error("that command is not waiting, so it cannot be cancelled");
  return Error(cancel.verb.empty() ? "there is nothing to cancel"
                                   : "there is no " + cancel.verb + " to cancel");
}

Command command_of(const PlayerReport& report) {
  Command command{"position", {to_seconds(report.position)}};
  if (report.speed) command.arguments.emplace_back(*report.speed);
  return command;
}

std::string_view to_string(At at) {
  constexpr std::array names{"once", "beat", "bar"};
  return names.at(static_cast<std::size_t>(at));
}

}  // namespace tactus
