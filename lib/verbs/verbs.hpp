// The one table of verbs.
//
// Words come from the command line, from OSC, from pages and from games. Each edge hands them to
// `parse_order`, and from there on only the value travels. The help, the manual's table and the reply to
// `verbs` are made from the same rows. A new verb is a value in values.hpp, a row in table.cpp, and a case in
// whatever obeys it.
#pragma once

#include <tactus/error.hpp>

#include <span>

#include "lib/verbs/values.hpp"

namespace tactus {

struct Parameter {
  enum class Type : std::uint8_t {
    number,
    count,   ///< A whole number.
    toggle,  ///< `on`, `off`, 1 or 0.
    text,
    rest,  ///< Any more arguments, as they are.
  };

  Type type = Type::text;
  std::string_view name;     ///< As the help shows it.
  std::string_view meaning;  ///< As an error names it: "a position in seconds".
  double low = 0;
  double high = 0;
  bool optional = false;
};

class VerbArguments;

/// One form of a verb. Rows of one name differ in how many arguments they need, and the fewest come first.
struct Verb {
  enum Trait : unsigned {
    waits = 1,         ///< It can wait for a beat or a bar. Any other refuses to.
    offline = 2,       ///< An offline clock obeys it too.
    for_source = 4,    ///< The source obeys it, so it does not wait on for another source.
    follows_load = 8,  ///< Given after a `load` by the same client, it is meant for that song.
    asks = 16,         ///< It changes nothing, and its reply is JSON.
    keyless = 32,      ///< A page on another machine may send it without the key.
  };

  std::string_view name;
  std::vector<Parameter> parameters;
  unsigned traits = 0;
  std::string_view group;
  std::string_view help;
  verb::Any (*read)(const VerbArguments&) = nullptr;

  bool is(Trait trait) const { return (traits & trait) != 0; }
  std::size_t needed_arguments() const;
  /// As in `seek SECONDS`.
  std::string usage() const;
};

/// A command whose words have been read.
struct Order {
  const Verb* verb = nullptr;
  verb::Any value;
  At at = At::once;
  std::string words;         ///< To show it by.
  std::uint64_t client = 0;  ///< The same for all of a library client's commands; 0 for any other sender.
  std::uint32_t ticket = 0;  ///< That client's name for it.

  void sign(std::uint64_t sender, std::uint32_t its_ticket);
  /// For a `cancel`: whether it means that order, which has this number in the waiting list, or 0.
  bool cancels(const Order& other, std::uint64_t number = 0) const;
  /// For a `cancel` that found nothing.
  Error nothing_to_cancel() const;

  template <class Value>
  bool is() const {
    return std::holds_alternative<Value>(value);
  }
};

std::span<const Verb> verbs();
/// The form of that name that suits so many arguments. Null if there is no such verb.
const Verb* find_verb(std::string_view name, std::size_t arguments = 0);
/// Throws an `Error` that names the verb and what it needs.
Order parse_order(const Command& command);

/// The words of a player's report.
Command command_of(const PlayerReport& report);

std::string_view to_string(At at);

}  // namespace tactus
