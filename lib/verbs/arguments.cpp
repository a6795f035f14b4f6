#include "lib/verbs/arguments.hpp"

#include <tactus/error.hpp>

#include "lib/time/text.hpp"

namespace tactus {
namespace {

/// The shortest text for ten million has an exponent.
std::string limit_text(double limit) {
  return limit == std::round(limit) ? std::to_string(std::llround(limit)) : number_text(limit);
}

}  // namespace

std::string to_text(const Argument& argument) {
  if (const auto* text = std::get_if<std::string>(&argument)) return *text;
  if (const auto* whole = std::get_if<std::int32_t>(&argument)) return std::to_string(*whole);
  return number_text(std::get<double>(argument));
}

std::optional<double> to_number(const Argument& argument) {
  if (const auto* text = std::get_if<std::string>(&argument)) return parse_number(*text);
  if (const auto* whole = std::get_if<std::int32_t>(&argument)) return *whole;
  return std::get<double>(argument);
}

std::string text_argument(const Command& command, std::size_t index, std::string_view what) {
  if (index >= command.arguments.size()) throw Error(printable(command.verb) + " needs " + std::string(what));
  return to_text(command.arguments[index]);
}

double number_argument(const Command& command, std::size_t index, std::string_view what, double low,
                       double high) {
  const std::string text = text_argument(command, index, what);
  const auto value = to_number(command.arguments[index]);
  if (!value || !(*value >= low && *value <= high)) {
    throw Error(printable(command.verb) + " needs " + std::string(what) + " from " + limit_text(low) +
                " to " + limit_text(high) + ", not " + in_quotes(text));
  }
  return *value;
}

bool switch_argument(const Command& command, std::size_t index) {
  if (index >= command.arguments.size()) return true;
  const std::string text = to_text(command.arguments[index]);
  if (text == "on" || text == "1") return true;
  if (text == "off" || text == "0") return false;
  throw Error(printable(command.verb) + " needs on or off, not " + in_quotes(text));
}

Bpm checked_bpm(double value) {
  if (!(value >= 1 && value <= 1000))
    throw Error("the BPM must be from 1 to 1000, not " + number_text(value));
  return {value};
}

}  // namespace tactus
