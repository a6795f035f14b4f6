// The channels, levels and looks of a DMX output.
#include <fmt/core.h>

#include <set>

#include "daemon/app/config/mapping_config.hpp"
#include "daemon/app/config/settings.hpp"
#include "daemon/app/config/toml_reading.hpp"
#include "lib/platform/address_text.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

using Node = const toml::node&;

int universe_in(std::string_view text, Protocol protocol) {
  return protocol == Protocol::sacn ? whole_in(text, 1, 63'999) : whole_in(text, 0, 32'767);
}

/// `1-3,7`, or in another universe `2/1-3,7`.
void add_channels(std::vector<DmxChannel>& channels, std::string_view text, int universe, Protocol protocol) {
  if (text.find('/') != std::string_view::npos) universe = universe_in(take_until(text, '/'), protocol);
  const std::vector<int> numbers = numbers_in(text, 1, DmxChannel::in_universe);
  if (numbers.empty()) throw Error("it names no channel");
  for (const int number : numbers)
    channels.push_back({static_cast<std::uint16_t>(universe), static_cast<std::uint16_t>(number - 1)});
  if (channels.size() > DmxSettings::most_universes * DmxChannel::in_universe)
    throw Error("it names too many channels");
}

Look look_of(const toml::table& table, int universe, Protocol protocol) {
  Look look;
  each_key(table, "output.looks.", [&](const std::string& key, Node node) {
    if (key == "fade_ms") {
      look.fade = milliseconds_of(node);
      return;
    }
    std::vector<DmxChannel> channels;
    add_channels(channels, key, universe, protocol);
    const std::vector<const toml::node*> levels = items_of(node);
    if (levels.empty()) throw Error("it needs a level");
    for (std::size_t i = 0; i < channels.size(); ++i)
      look.levels.emplace_back(channels[i], whole_in(text_of(*levels[i % levels.size()]), 0, 255));
  });
  return look;
}

}  // namespace

int universe_of(const toml::node& node, Protocol protocol) { return universe_in(text_of(node), protocol); }

void read_dmx_target(TargetKeys& keys, Mapping& mapping, int universe, Protocol protocol) {
  DmxTarget& target = mapping.dmx;
  // Any of them can be held.
  mapping.release.emplace();
  take_key(keys, "fade_ms", [&](Node node) { target.fade = milliseconds_of(node); });
  if (take_key(keys, "look", [&](Node node) { target.look = Template(text_of(node)); })) return;

  take_key(keys, "universe", [&](Node node) { universe = universe_of(node, protocol); });
  take_key(keys, "channels", [&](Node node) {
    for (const toml::node* item : items_of(node))
      add_channels(target.channels, text_of(*item), universe, protocol);
  });
  if (target.channels.empty())
    throw Error(R"(a DMX message needs a line like channels = "1-3" or look = "warm")");
  mapping.arguments = {usual_field(mapping, 255).value_or(255)};
  take_key(keys, "levels", [&](Node node) {
    for (const toml::node* item : items_of(node)) {
      if (item->is_number()) whole_in(text_of(*item), 0, 255);
    }
    mapping.arguments = fields_of(node);
    if (mapping.arguments.empty()) throw Error("it needs a level");
  });
  const bool by_time = take_key(keys, "decay_ms", [&](Node node) { target.decay = milliseconds_of(node); });
  const bool by_beats = take_key(keys, "decay_beats",
                                 [&](Node node) { target.decay_beats = number_in(text_of(node), 0, 1024); });
  if (by_time || by_beats) mapping.held_for = {};
}

bool read_dmx_key(const std::string& key, const toml::node& node, OutputSettings& output, int universe) {
  const bool sacn = output.protocol == Protocol::sacn;
  if (key == "rate") {
    output.dmx.rate = number_in(text_of(node), 1, 44);
  } else if (key == "priority" && sacn) {
    output.dmx.priority = static_cast<std::uint8_t>(whole_in(text_of(node), 0, 200));
  } else if (key == "interface" && sacn) {
    output.interface_address = platform::parse_subnet(text_of(node)).base;
    if (!output.interface_address->is_v4()) throw Error("it must be an IPv4 address of this machine");
  } else if (key == "looks") {
    each_key(
        table_of(node), "output.looks.",
        [&](const std::string& name, Node look) {
          output.dmx.looks[name] = look_of(table_of(look), universe, output.protocol);
        },
        true);
  } else {
    return key == "universe";
  }
  return true;
}

void complete_dmx(OutputSettings& output, int universe) {
  std::set<std::uint16_t> universes;
  for (const Mapping& mapping : output.mappings) {
    for (const DmxChannel& channel : mapping.dmx.channels) universes.insert(channel.universe);
    const auto& look = mapping.dmx.look;
    if (const std::string name = look && look->is_fixed() ? look->text({}) : "";
        !name.empty() && !output.dmx.looks.contains(name))
      throw Error("there is no look " + in_quotes(name));
  }
  for (const auto& [name, look] : output.dmx.looks) {
    for (const auto& [channel, level] : look.levels) universes.insert(channel.universe);
    const bool is_mapped = std::ranges::any_of(output.mappings, [&, &id = name](const Mapping& mapping) {
      return mapping.on == Mapping::On::cue && mapping.name == id && mapping.dmx.look;
    });
    if (!is_mapped)
      output.mappings.push_back({.on = Mapping::On::cue,
                                 .name = name,
                                 .release = std::vector<Field>{},
                                 .dmx = {.look = Template("{id}")}});
  }
  if (universes.empty()) universes.insert(static_cast<std::uint16_t>(universe));
  if (universes.size() > DmxSettings::most_universes)
    throw Error(fmt::format("an output may have at most {} universes", DmxSettings::most_universes));
  output.dmx.universes.assign(universes.begin(), universes.end());
}

}  // namespace tactus
