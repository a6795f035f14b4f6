// An output's `[[output.message]]`, and the keys that only some protocols have. All of these throw `Error`.
#pragma once

#include <toml++/toml.h>

#include <functional>

#include "daemon/outputs/output_settings.hpp"

namespace tactus {

Mapping mapping_of(const toml::table& table, const OutputSettings& output, int universe);

/// Numbers, templates and scaled values.
std::vector<Field> fields_of(const toml::node& node);
/// What a mapping carries unless it says otherwise: its signal's value, in a range up to `top` if that is a
/// share.
std::optional<Field> usual_field(const Mapping& mapping, std::optional<double> top);
/// From 0 to an hour.
Duration milliseconds_of(const toml::node& node);

/// The keys of a message that say what it sends, by their names.
using TargetKeys = std::map<std::string, const toml::node*>;
/// Calls `read` with that key's value if it is there, and removes it. Gives whether it was.
bool take_key(TargetKeys& keys, const std::string& key, const std::function<void(const toml::node&)>& read);

/// These take the keys that they know.
void read_midi_target(TargetKeys& keys, Mapping& mapping);
void read_dmx_target(TargetKeys& keys, Mapping& mapping, int universe, Protocol protocol);

/// These give false for a key that they do not know.
bool read_midi_key(const std::string& key, const toml::node& node, OutputSettings& output);
bool read_dmx_key(const std::string& key, const toml::node& node, OutputSettings& output, int universe);
int universe_of(const toml::node& node, Protocol protocol);
/// Lists the universes that are used, and has a cue set the look of its name.
void complete_dmx(OutputSettings& output, int universe);

}  // namespace tactus
