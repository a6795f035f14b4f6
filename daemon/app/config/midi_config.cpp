// What a MIDI output and its messages send.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "daemon/app/config/mapping_config.hpp"
#include "daemon/app/config/settings.hpp"
#include "daemon/app/config/toml_reading.hpp"
#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

using Node = const toml::node&;
using Codes = std::map<std::string, std::uint8_t>;

// MIDI Show Control's commands that take a cue, and its general kinds of device.
const Codes show_commands{{"go", 1},      {"stop", 2},    {"resume", 3}, {"load", 5},
                          {"all_off", 8}, {"restore", 9}, {"reset", 10}, {"go_off", 11}};
const Codes show_formats{{"lighting", 1},      {"sound", 0x10},   {"machinery", 0x20}, {"video", 0x30},
                         {"projection", 0x40}, {"process", 0x50}, {"all", 0x7f}};

std::uint8_t code_of(Node node, const Codes& codes) {
  if (const auto found = codes.find(lower_case(text_of(node))); found != codes.end()) return found->second;
  std::vector<std::string_view> names;
  for (const auto& [name, code] : codes) names.push_back(name);
  throw Error(fmt::format("{} is not one of {}", in_quotes(text_of(node)), fmt::join(names, ", ")));
}

Field data_of(Node node) {
  if (node.is_array()) throw Error("it must be one value");
  return node.is_number() ? Field{whole_in(text_of(node), 0, 127)} : fields_of(node).front();
}

void read_show_control(TargetKeys& keys, Mapping& mapping) {
  MidiTarget& target = mapping.midi;
  target.kind = MidiTarget::Kind::show_control;
  take_key(keys, "format", [&](Node node) { target.format = code_of(node, show_formats); });
  take_key(keys, "device",
           [&](Node node) { target.device = static_cast<std::uint8_t>(whole_in(text_of(node), 0, 127)); });
  const auto add_number = [&](Node node) {
    if (node.is_floating_point()) throw Error(R"(put it in quotes, since "1.10" is not "1.1")");
    mapping.arguments.emplace_back(Template(text_of(node)));
  };
  if (take_key(keys, "cue", add_number)) take_key(keys, "list", add_number);
}

}  // namespace

void read_midi_target(TargetKeys& keys, Mapping& mapping) {
  using Kind = MidiTarget::Kind;
  const auto kinds = std::ranges::count_if(std::array{"note", "cc", "program", "msc"},
                                           [&](const char* key) { return keys.contains(key); });
  if (kinds != 1)
    throw Error(R"(a MIDI message needs one line like note = 60, cc = 7, program = 3 or msc = "go")");
  if (take_key(keys, "msc", [&](Node node) { mapping.midi.command = code_of(node, show_commands); }))
    return read_show_control(keys, mapping);

  take_key(keys, "channel", [&](Node node) {
    mapping.midi.channel = static_cast<std::uint8_t>(whole_in(text_of(node), 1, 16) - 1);
  });
  const auto first = [&](Node node) { mapping.arguments = {data_of(node)}; };
  const auto second = [&](Node node) { mapping.arguments.back() = data_of(node); };
  if (take_key(keys, "program", first)) {
    mapping.midi.kind = Kind::program;
    return;
  }
  const bool is_note = take_key(keys, "note", first);
  mapping.midi.kind = is_note ? Kind::note : Kind::controller;
  take_key(keys, "cc", first);
  mapping.arguments.push_back(usual_field(mapping, 127).value_or(127));
  take_key(keys, is_note ? "velocity" : "value", second);
  if (is_note) {
    mapping.release = {Field{0}};
  } else {
    take_key(keys, "release", [&](Node node) { mapping.release = {data_of(node)}; });
  }
}

bool read_midi_key(const std::string& key, const toml::node& node, OutputSettings& output) {
  const std::map<std::string_view, bool MidiSettings::*> flags{{"clock", &MidiSettings::clock},
                                                               {"idle_clock", &MidiSettings::idle_clock},
                                                               {"song_select", &MidiSettings::song_select},
                                                               {"timecode", &MidiSettings::timecode}};
  const auto flag = flags.find(key);
  if (flag != flags.end()) output.midi.*flag->second = flag_of(node);
  return flag != flags.end();
}

}  // namespace tactus
