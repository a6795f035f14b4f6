#include "daemon/app/config/mapping_config.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "daemon/app/config/settings.hpp"
#include "daemon/app/config/toml_reading.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

constexpr std::array<std::string_view, 14> trigger_names{"beat", "bar",   "division", "cue",    "state",
                                                         "jump", "end",   "media",    "phrase", "resync",
                                                         "bpm",  "onset", "track",    "standby"};

void set_signal(Mapping& mapping, const std::string& name) {
  const auto ramps =
      std::span(value_names)
          .subspan(static_cast<std::size_t>(Value::position),
                   static_cast<std::size_t>(Value::arg1) - static_cast<std::size_t>(Value::position));
  if (const auto* trigger = std::ranges::find(trigger_names, name); trigger != trigger_names.end()) {
    mapping.on = static_cast<Mapping::On>(trigger - trigger_names.begin());
    return;
  }
  if (const auto signal = signal_named(name); signal && signal != MusicSignal::energy) {
    mapping.on = Mapping::On::music;
    mapping.signal = *signal;
    return;
  }
  if (std::ranges::find(ramps, name) == ramps.end()) {
    throw Error(fmt::format("{} is not one of {}, song, break, build, drop, section, {}", in_quotes(name),
                            fmt::join(trigger_names, ", "), fmt::join(ramps, ", ")));
  }
  mapping.on = Mapping::On::ramp;
  mapping.ramp = value_named(name);
}

void read_osc_target(TargetKeys& keys, Mapping& mapping) {
  const bool has_address = take_key(keys, "address", [&](const toml::node& node) {
    if (!text_of(node).starts_with('/')) throw Error("it must start with /");
    mapping.address = Template(text_of(node));
  });
  mapping.arguments = {usual_field(mapping, {}).value_or(1.0F)};
  take_key(keys, "args", [&](const toml::node& node) { mapping.arguments = fields_of(node); });
  take_key(keys, "release", [&](const toml::node& node) { mapping.release = fields_of(node); });
  if (!has_address) throw Error(R"(a message needs lines like on = "beat" and address = "/beat")");
}

}  // namespace

Duration milliseconds_of(const toml::node& node) {
  return from_milliseconds(number_in(text_of(node), 0, 3'600'000));
}

bool take_key(TargetKeys& keys, const std::string& key, const std::function<void(const toml::node&)>& read) {
  const auto entry = keys.extract(key);
  try {
    if (entry) read(*entry.mapped());
  } catch (const PlacedError&) {
    throw;
  } catch (const Error& error) {
    throw PlacedError(entry.mapped()->source(), "output.message." + key + ": " + error.what());
  }
  return !entry.empty();
}

Mapping mapping_of(const toml::table& table, const OutputSettings& output, int universe) {
  Mapping mapping;
  TargetKeys keys;
  each_key(table, "output.message.",
           [&](const std::string& key, const toml::node& node) { keys[key] = &node; });
  using Node = const toml::node&;
  const bool has_signal =
      take_key(keys, "on", [&](Node node) { set_signal(mapping, lower_case(text_of(node))); });
  take_key(keys, "name", [&](Node node) { mapping.name = text_of(node); });
  take_key(keys, "prefix", [&](Node node) { mapping.prefix = text_of(node); });
  take_key(keys, "beats", [&](Node node) { mapping.phrase_beats = whole_in(text_of(node), 1, 1024); });
  try {
    if (output.protocol == Protocol::osc) {
      read_osc_target(keys, mapping);
    } else if (output.protocol == Protocol::midi) {
      read_midi_target(keys, mapping);
    } else {
      mapping.rate = output.dmx.rate;
      read_dmx_target(keys, mapping, universe, output.protocol);
    }
    if (!has_signal) throw Error(R"(a message needs a line like on = "beat")");
    if (mapping.on == Mapping::On::ramp && mapping.ramp == Value::division_phase && mapping.name.empty())
      throw Error("division_phase needs a division's name");
  } catch (const PlacedError&) {
    throw;
  } catch (const Error& error) {
    throw PlacedError(table.source(), error.what());
  }
  take_key(keys, "rate", [&](Node node) { mapping.rate = number_in(text_of(node), 0.1, 240); });
  take_key(keys, "repeat", [&](Node node) { mapping.repeats = flag_of(node); });
  take_key(keys, "release_ms",
           [&](Node node) { mapping.held_for = from_milliseconds(number_in(text_of(node), 1, 3'600'000)); });
  if (!keys.empty())
    throw PlacedError(keys.begin()->second->source(),
                      printable("output.message." + keys.begin()->first) + ": unknown key");
  return mapping;
}

}  // namespace tactus
