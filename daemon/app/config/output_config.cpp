#include "daemon/app/config/output_config.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "daemon/app/config/mend_toml.hpp"
#include "daemon/app/config/presets.hpp"
#include "daemon/app/config/toml_reading.hpp"
#include "lib/platform/address_text.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

constexpr std::array<std::string_view, 5> protocol_names{"osc", "os2l", "artnet", "midi", "link"};
constexpr std::array<std::string_view, 12> trigger_names{
    "beat", "bar", "division", "cue", "state", "jump", "end", "media", "phrase", "resync", "bpm", "onset"};
constexpr std::size_t most_mappings = 4096;

Scaled::Range range_of(const toml::node& node) {
  const auto ends = items_of(node);
  if (ends.size() != 2) throw Error("it must be two numbers, like [0, 255]");
  return {number_in(text_of(*ends[0]), -1e9, 1e9), number_in(text_of(*ends[1]), -1e9, 1e9)};
}

Scaled scaled_of(const toml::table& table) {
  Scaled scaled;
  bool has_value = false;
  each_key(table, "args.", [&](const std::string& key, const toml::node& node) {
    if (key == "value") {
      scaled.value = value_named(text_of(node));
      has_value = true;
    } else if (key == "from") {
      scaled.from = range_of(node);
      if (scaled.from->low == scaled.from->high) throw Error("its two ends must differ");
    } else if (key == "to") {
      scaled.to = range_of(node);
    } else if (key == "type" && (text_of(node) == "int" || text_of(node) == "float")) {
      scaled.whole = text_of(node) == "int";
    } else {
      throw Error(key == "type" ? R"(it must be "int" or "float")" : "unknown key");
    }
  });
  if (!has_value) throw Error(R"(a scaled argument needs a value, like { value = "bass", to = [0, 255] })");
  return scaled;
}

std::vector<Field> fields_of(const toml::node& node) {
  std::vector<Field> fields;
  for (const toml::node* item : items_of(node)) {
    if (item->is_table()) {
      fields.emplace_back(scaled_of(*item->as_table()));
    } else if (item->is_integer()) {
      fields.emplace_back(static_cast<std::int32_t>(number_in(text_of(*item), INT32_MIN, INT32_MAX)));
    } else if (item->is_floating_point()) {
      fields.emplace_back(static_cast<float>(number_in(text_of(*item), -1e30, 1e30)));
    } else {
      fields.emplace_back(Template(text_of(*item)));
    }
  }
  return fields;
}

/// Sets what it is sent on, and gives the value that it carries unless it says otherwise.
std::optional<Value> set_signal(Mapping& mapping, const std::string& name) {
  const auto ramps =
      std::span(value_names)
          .subspan(static_cast<std::size_t>(Value::position),
                   static_cast<std::size_t>(Value::arg1) - static_cast<std::size_t>(Value::position));
  if (const auto* trigger = std::ranges::find(trigger_names, name); trigger != trigger_names.end()) {
    mapping.on = static_cast<Mapping::On>(trigger - trigger_names.begin());
    return name == "bpm" || name == "state" ? std::optional{value_named(name)} : std::nullopt;
  }
  if (const auto signal = signal_named(name); signal && signal != MusicSignal::energy) {
    mapping.on = Mapping::On::music;
    mapping.signal = *signal;
    return std::nullopt;
  }
  if (std::ranges::find(ramps, name) == ramps.end()) {
    throw Error(fmt::format("{} is not one of {}, song, break, build, drop, section, {}", in_quotes(name),
                            fmt::join(trigger_names, ", "), fmt::join(ramps, ", ")));
  }
  mapping.on = Mapping::On::ramp;
  return mapping.ramp = value_named(name);
}

Mapping mapping_of(const toml::table& table) {
  Mapping mapping;
  std::optional<std::vector<Field>> arguments;
  std::optional<Value> carried;
  int needed = 2;
  each_key(table, "output.message.", [&](const std::string& key, const toml::node& node) {
    if (key == "on") {
      carried = set_signal(mapping, lower_case(text_of(node)));
      --needed;
    } else if (key == "address") {
      if (!text_of(node).starts_with('/')) throw Error("it must start with /");
      mapping.address = Template(text_of(node));
      --needed;
    } else if (key == "name") {
      mapping.name = text_of(node);
    } else if (key == "args") {
      arguments = fields_of(node);
    } else if (key == "release") {
      mapping.release = fields_of(node);
    } else if (key == "release_ms") {
      mapping.held_for = from_milliseconds(number_in(text_of(node), 1, 3'600'000));
    } else if (key == "rate") {
      mapping.rate = number_in(text_of(node), 0.1, 240);
    } else if (key == "beats") {
      mapping.phrase_beats = whole_in(text_of(node), 1, 1024);
    } else {
      throw Error("unknown key");
    }
  });
  if (needed > 0)
    throw PlacedError(table.source(), R"(a message needs lines like on = "beat" and address = "/beat")");
  if (carried == Value::division_phase && mapping.name.empty())
    throw PlacedError(table.source(), "division_phase needs a division's name");
  const Field usual =
      carried ? Field{Template(fmt::format("{{{}}}", value_names[static_cast<std::size_t>(*carried)]))}
              : 1.0F;
  mapping.arguments = arguments.value_or(std::vector{usual});
  return mapping;
}

void aim(OutputSettings& output, std::string_view place) {
  if (output.protocol == Protocol::link) throw Error("link takes no address: it finds its peers itself");
  if (output.protocol == Protocol::midi) {
    output.midi_port = place;
  } else {
    output.to = platform::resolve(place, output.to.port).front();
  }
}

/// In a preset's own file, `to` names a protocol.
OutputSettings protocol_of(std::string_view text) {
  const std::string_view name = text.substr(0, text.find('@'));
  OutputSettings output{
      .protocol = static_cast<Protocol>(std::ranges::find(protocol_names, name) - protocol_names.begin())};
  if (name != text) aim(output, text.substr(name.size() + 1));
  return output;
}

OutputSettings read_table(const toml::table& table, OutputSettings (*read_target)(std::string_view),
                          bool& named) {
  std::optional<OutputSettings> output;
  each_key(table, "output.", [&](const std::string& key, const toml::node& node) {
    if (key == "to") output = read_target(text_of(node));
  });
  if (!output) throw PlacedError(table.source(), R"(an output needs a line like to = "osc@127.0.0.1:9000")");
  each_key(table, "output.", [&](const std::string& key, const toml::node& node) {
    const double longest = to_milliseconds(OutputSettings::longest_latency);
    const bool osc = output->protocol == Protocol::osc;
    if (key == "name") {
      output->name = text_of(node);
      named = true;
      if (output->name.empty() || output->name.size() > 64) throw Error("it must have 1 to 64 bytes");
    } else if (key == "latency_ms") {
      output->latency = from_milliseconds(number_in(text_of(node), -longest, longest));
    } else if (key == "muted") {
      output->muted = flag_of(node);
    } else if (key == "fps" && output->protocol == Protocol::artnet) {
      output->fps = number_in(text_of(node), 24, 30);
      if (output->fps != 24 && output->fps != 25 && output->fps != 29.97 && output->fps != 30)
        throw Error("it must be 24, 25, 29.97 or 30");
    } else if (key == "signals" && osc) {
      std::string names;
      for (const toml::node* item : items_of(node)) names += text_of(*item) + " ";
      output->signals = Signals(names);
    } else if (key == "message" && osc) {
      for (const toml::node* item : items_of(node)) output->mappings.push_back(mapping_of(table_of(*item)));
      if (output->mappings.size() > most_mappings)
        throw Error(fmt::format("an output may have at most {}", most_mappings));
    } else if (key != "to") {
      throw Error(key == "fps" || key == "signals" || key == "message" ? "this kind of output has no such key"
                                                                       : "unknown key");
    }
  });
  return *output;
}

/// `"Media\new"` is sound TOML with a line end in it, and others mean just that.
void warn_of_escapes(const toml::node& node, std::vector<std::string>& warnings) {
  if (const auto* table = node.as_table()) {
    for (const auto& [key, value] : *table) warn_of_escapes(value, warnings);
  } else if (const auto* list = node.as_array()) {
    for (const toml::node& item : *list) warn_of_escapes(item, warnings);
  } else if (const auto* string = node.as_string();
             string && node.source().begin.line == node.source().end.line) {
    const std::string& text = string->get();
    const auto inside_a_word = [](char a, char b) { return a > 0 && a < ' ' && b >= 'a' && b <= 'z'; };
    if (std::ranges::adjacent_find(text, inside_a_word) == text.end()) return;
    const std::string cause = in_quotes(with_backslashes(text)) +
                              " is sent with a line end, a tab or the like in it; to send its backslashes, "
                              "put it in single quotes";
    warnings.emplace_back(PlacedError(node.source(), cause).what());
  }
}

}  // namespace

OutputSettings parse_output(std::string_view text) {
  const std::size_t sign = text.find('@');
  const Preset& preset = preset_named(trimmed(text.substr(0, sign)));
  const toml::table file = parse_toml(preset.text, std::string(preset.name));
  bool named = false;
  OutputSettings output = read_table(table_of(*items_of(*file.get("output")).front()), protocol_of, named);
  if (sign != std::string_view::npos) aim(output, trimmed(text.substr(sign + 1)));
  return output;
}

std::string tool_of(const OutputSettings& output) {
  const std::string place = output.to.port != 0 ? platform::to_string(output.to) : output.midi_port;
  return fmt::format("{}{}{}", protocol_names.at(static_cast<std::size_t>(output.protocol)),
                     place.empty() ? "" : "@", place);
}

void read_output(const toml::table& table, Settings& settings) {
  bool named = false;
  OutputSettings output = read_table(table, parse_output, named);
  if (named && std::ranges::count(settings.engine.outputs, output.name, &OutputSettings::name) > 0) {
    throw PlacedError(table.source(), "there is an output named " + in_quotes(output.name) + " already");
  }
  warn_of_escapes(table, settings.warnings);
  add_output(settings, std::move(output));
}

}  // namespace tactus
