#include "daemon/app/config/output_config.hpp"

#include <fmt/format.h>

#include "daemon/app/config/mapping_config.hpp"
#include "daemon/app/config/mend_toml.hpp"
#include "daemon/app/config/presets.hpp"
#include "daemon/app/config/toml_reading.hpp"
#include "daemon/outputs/dmx_packets.hpp"
#include "lib/platform/address_text.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

constexpr std::array<std::string_view, 7> protocol_names{"osc",  "os2l", "artnet", "midi",
                                                         "link", "sacn", "artdmx"};
constexpr std::size_t most_mappings = 4096;

bool is_dmx(Protocol protocol) { return protocol == Protocol::sacn || protocol == Protocol::artdmx; }

/// Art-Net counts its universes from 0, and sACN from 1.
int first_universe(Protocol protocol) { return protocol == Protocol::sacn ? 1 : 0; }

/// Has a preset's channels follow its first universe to another.
void move_universes(OutputSettings& output, int by) {
  for (Mapping& mapping : output.mappings) {
    for (DmxChannel& channel : mapping.dmx.channels)
      channel.universe = static_cast<std::uint16_t>(channel.universe + by);
  }
}

void aim(OutputSettings& output, std::string_view place) {
  if (output.protocol == Protocol::link) throw Error("link takes no address: it finds its peers itself");
  if (output.protocol == Protocol::midi) {
    output.midi_port = place;
    return;
  }
  if (output.protocol == Protocol::sacn && take_prefix(place, "artnet://")) {
    output.protocol = Protocol::artdmx;
    move_universes(output, -1);
  }
  const std::uint16_t dmx_port = output.protocol == Protocol::sacn ? dmx::sacn_port : dmx::artnet_port;
  output.to = platform::resolve(place, is_dmx(output.protocol) ? dmx_port : output.to.port).front();
  output.discovers = false;
}

/// In a preset's own file, `to` names a protocol.
OutputSettings protocol_of(std::string_view text) {
  const std::string_view name = text.substr(0, text.find('@'));
  OutputSettings output{
      .protocol = static_cast<Protocol>(std::ranges::find(protocol_names, name) - protocol_names.begin())};
  if (name != text) aim(output, text.substr(name.size() + 1));
  return output;
}

/// False for a key that this kind of output does not have.
bool read_own_key(const std::string& key, const toml::node& node, OutputSettings& output, int universe) {
  const Protocol protocol = output.protocol;
  if (key == "fps" && (protocol == Protocol::artnet || protocol == Protocol::midi)) {
    output.timecode_rate = parse_timecode_rate(text_of(node));
  } else if (key == "signals" && protocol == Protocol::osc) {
    output.signals = Signals(words_of(node));
  } else if (key == "discover" && protocol == Protocol::os2l) {
    output.discovers = flag_of(node);
  } else if (key == "qlcplus" && protocol == Protocol::os2l) {
    output.qlcplus = flag_of(node);
  } else if (key == "message") {
    return protocol == Protocol::osc || protocol == Protocol::midi || is_dmx(protocol);
  } else {
    return protocol == Protocol::midi ? read_midi_key(key, node, output)
                                      : is_dmx(protocol) && read_dmx_key(key, node, output, universe);
  }
  return true;
}

OutputSettings read_table(const toml::table& table, OutputSettings (*read_target)(std::string_view),
                          bool& named) {
  const auto with_key = [&](std::string_view wanted, const std::function<void(const toml::node&)>& read) {
    each_key(table, "output.", [&](const std::string& key, const toml::node& node) {
      if (key == wanted) read(node);
    });
  };
  std::optional<OutputSettings> output;
  with_key("to", [&](const toml::node& node) { output = read_target(text_of(node)); });
  if (!output) throw PlacedError(table.source(), R"(an output needs a line like to = "osc@127.0.0.1:9000")");
  const bool dmx = is_dmx(output->protocol);
  int universe = first_universe(output->protocol);
  if (dmx)
    with_key("universe", [&](const toml::node& node) { universe = universe_of(node, output->protocol); });
  move_universes(*output, universe - first_universe(output->protocol));

  each_key(table, "output.", [&](const std::string& key, const toml::node& node) {
    const double longest = to_milliseconds(OutputSettings::longest_latency);
    if (key == "name") {
      output->name = text_of(node);
      named = true;
      if (output->name.empty() || output->name.size() > 64) throw Error("it must have 1 to 64 bytes");
    } else if (key == "latency_ms") {
      output->latency = from_milliseconds(number_in(text_of(node), -longest, longest));
    } else if (key == "muted") {
      output->muted = flag_of(node);
    } else if (key != "to" && !read_own_key(key, node, *output, universe)) {
      throw Error(
          is_one_of(key, {"fps", "signals", "message", "universe", "looks", "priority", "clock", "timecode"})
              ? "this kind of output has no such key"
              : "unknown key");
    }
  });
  with_key("message", [&](const toml::node& node) {
    for (const toml::node* item : items_of(node))
      output->mappings.push_back(mapping_of(table_of(*item), *output, universe));
    if (output->mappings.size() > most_mappings)
      throw Error(fmt::format("an output may have at most {}", most_mappings));
  });
  if (dmx) complete_dmx(*output, universe);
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
  if (is_dmx(output.protocol)) complete_dmx(output, first_universe(output.protocol));
  output.preset = text;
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
    throw PlacedError(table.source(), "there is an output named " + in_quotes(output.name) +
                                          " already: give this one another `name`");
  }
  warn_of_escapes(table, settings.warnings);
  output.table = settings.engine.outputs.size();
  add_output(settings, std::move(output));
}

}  // namespace tactus
