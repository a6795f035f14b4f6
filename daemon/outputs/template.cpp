#include "daemon/outputs/template.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <limits>
#include <utility>

#include "lib/time/text.hpp"
#include "lib/verbs/arguments.hpp"

namespace tactus {
namespace {

/// Desks differ in what is special to them, so only what is special to none passes.
std::string harmless(std::string text, bool quoted) {
  const auto passes = [&](unsigned char byte) {
    return byte >= 0x80 || (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') ||
           byte == '.' ||
           (quoted && std::string_view(" -+,:!?()").find(static_cast<char>(byte)) != std::string_view::npos);
  };
  std::ranges::replace_if(text, [&](char byte) { return !passes(static_cast<unsigned char>(byte)); }, '_');
  return text;
}

proto::OscArgument scaled_value(const Scaled& field, const Values& values) {
  double value = to_number(values[field.value]).value_or(0);
  if (field.from || field.to) {
    const Scaled::Range from = field.from.value_or(Scaled::Range{});
    const Scaled::Range to = field.to.value_or(Scaled::Range{});
    value = std::lerp(to.low, to.high, std::clamp((value - from.low) / (from.high - from.low), 0.0, 1.0));
  }
  if (!field.whole) return to_osc(value);
  return static_cast<std::int32_t>(std::llround(std::clamp<double>(value, INT32_MIN, INT32_MAX)));
}

}  // namespace

Value value_named(std::string_view name) {
  const auto* found = std::ranges::find(value_names, name);
  if (found == value_names.end())
    throw Error(fmt::format("{} is not one of {}", in_quotes(name), fmt::join(value_names, ", ")));
  return static_cast<Value>(found - value_names.begin());
}

void Values::set_cue_arguments(std::span<const Argument> arguments) {
  constexpr std::size_t named_arguments = 4;
  cue_arguments = arguments;
  std::copy_n(arguments.begin(), std::min(arguments.size(), named_arguments), &(*this)[Value::arg1]);
}

Template::Template(std::string_view text) {
  bool quoted = false;
  while (!text.empty()) {
    if (!text.starts_with('{') || text.starts_with("{{")) {
      tail_ += text.front();
      quoted = quoted != (text.front() == '"');
      text.remove_prefix(text.starts_with("{{") || text.starts_with("}}") ? 2 : 1);
      continue;
    }
    const std::size_t end = text.find('}');
    if (end == std::string_view::npos) throw Error("a { is not closed; write {{ for the brace itself");
    const std::string_view inside = text.substr(1, end - 1);
    const std::string_view name = inside.substr(0, inside.find(':'));
    const std::string_view format = inside.substr(name.size());
    Piece piece{std::exchange(tail_, {}), value_named(name), {}, format == ":json", quoted};
    if (format.size() == 4 && format.starts_with(":.") && format.ends_with('f') && format[2] >= '0' &&
        format[2] <= '9') {
      piece.decimals = format[2] - '0';
    } else if (!format.empty() && !piece.json) {
      throw Error(in_quotes(format) + " is not a format, like :.1f or :json");
    }
    pieces_.push_back(std::move(piece));
    text.remove_prefix(end + 1);
  }
}

std::optional<Value> Template::sole_value() const {
  if (pieces_.size() != 1 || !tail_.empty()) return std::nullopt;
  const Piece& piece = pieces_.front();
  return piece.before.empty() && !piece.decimals && !piece.json ? std::optional{piece.value} : std::nullopt;
}

std::string Template::text(const Values& values) const {
  std::string text;
  for (const Piece& piece : pieces_) {
    text += piece.before;
    const auto items = values.items(piece.value);
    for (const Argument& item : items) {
      if (&item != items.data()) text += ' ';
      if (const auto number = to_number(item); number && piece.decimals) {
        text += fmt::format("{:.{}f}", *number, *piece.decimals);
      } else if (const auto* words = std::get_if<std::string>(&item)) {
        // An argument such as +5 or -1.10 is text only to keep its spelling.
        const bool is_number = number && piece.value != Value::id && piece.value != Value::title &&
                               piece.value != Value::standby_title && trimmed(*words) == *words;
        text += piece.json ? json_escaped(*words) : is_number ? *words : harmless(*words, piece.quoted);
      } else if (const auto* real = std::get_if<double>(&item)) {
        text += fmt::format("{}", *real);
      } else {
        text += to_text(item);
      }
    }
  }
  return text + tail_;
}

std::vector<Value> Template::folded_names() const {
  std::vector<Value> names;
  if (sole_value()) return names;
  for (const Piece& piece : pieces_) {
    if (piece.value == Value::index) return {};
    const bool is_argument = piece.value >= Value::arg1 && piece.value <= Value::arguments;
    if (piece.value == Value::id || (is_argument && !piece.decimals)) names.push_back(piece.value);
  }
  return names;
}

proto::OscArgument to_osc(const Argument& argument) {
  constexpr double largest = std::numeric_limits<float>::max();
  if (const auto* whole = std::get_if<std::int32_t>(&argument)) return *whole;
  if (const auto* real = std::get_if<double>(&argument))
    return static_cast<float>(std::clamp(*real, -largest, largest));
  return std::get<std::string>(argument);
}

std::vector<proto::OscArgument> fill(std::span<const Field> fields, const Values& values) {
  std::vector<proto::OscArgument> arguments;
  for (const Field& field : fields) {
    if (const auto* whole = std::get_if<std::int32_t>(&field)) {
      arguments.emplace_back(*whole);
    } else if (const auto* real = std::get_if<float>(&field)) {
      arguments.emplace_back(*real);
    } else if (const auto* range = std::get_if<Scaled>(&field)) {
      arguments.push_back(scaled_value(*range, values));
    } else if (const auto sole = std::get<Template>(field).sole_value(); sole == Value::arguments) {
      for (const Argument& argument : values.cue_arguments) arguments.push_back(to_osc(argument));
    } else {
      arguments.push_back(sole ? to_osc(values[*sole]) : std::get<Template>(field).text(values));
    }
  }
  return arguments;
}

std::string text_of(const Field& field, const Values& values) {
  const std::vector<proto::OscArgument> arguments = fill(std::span(&field, 1), values);
  if (arguments.empty()) return {};
  if (const auto* whole = std::get_if<std::int32_t>(&arguments.front())) return std::to_string(*whole);
  if (const auto* real = std::get_if<float>(&arguments.front())) return fmt::format("{}", *real);
  return std::get<std::string>(arguments.front());
}

std::string json_escaped(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    // Braces too: a receiver may find the end of an object by looking for one.
    const bool special = static_cast<unsigned char>(byte) < 0x20 ||
                         std::string_view("\"\\{}").find(byte) != std::string_view::npos;
    escaped += special ? fmt::format("\\u{:04x}", static_cast<int>(byte)) : std::string(1, byte);
  }
  return escaped;
}

}  // namespace tactus
