// What each form of the set-up changes in the configuration. Where a flag says otherwise, the form overrules
// it.
#include <fmt/core.h>

#include <algorithm>

#include "daemon/console/setup.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/file_url.hpp"
#include "lib/text/words.hpp"

namespace tactus::console {
namespace {

namespace fs = std::filesystem;
using Value = ConfigText::Value;

/// As one line, without the spaces around it. Empty if it is missing.
std::string text_in(const Json& request, const char* key) {
  const std::string text(trimmed(request.value(key, std::string())));
  if (printable(text) != text) throw Error(fmt::format("the {} has a control character in it", key));
  return text;
}

std::optional<Value> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional<Value>{text};
}

void check_device(DeviceSettings wanted, bool input, std::span<const DeviceInfo> devices) {
  wanted.input = input;
  const auto device = std::ranges::find_if(devices, [&](const DeviceInfo& one) {
    if ((input ? one.inputs : one.outputs) == 0) return false;
    return wanted.name.empty() ? (input ? one.default_input : one.default_output) : one.name == wanted.name;
  });
  // One that is not there may be plugged in later.
  if (device != devices.end())
    channels_to_open(wanted, device->name, input ? device->inputs : device->outputs);
}

void set_routes(Setup::Draft& draft, const Json& routes, const Routes& before) {
  for (const auto& [name, channels] : before.all()) {
    if (!routes.contains(name)) draft.text.set({"routes"}, name, std::nullopt);
  }
  for (const auto& [name, given] : routes.items()) {
    const auto numbers = given.get<std::vector<int>>();
    const auto old = before.all().find(lower_case(name));
    if (old == before.all().end() ||
        !std::ranges::equal(numbers, old->second, {}, {}, [](int channel) { return channel + 1; }))
      draft.text.set({"routes"}, name, numbers.empty() ? Value{"off"} : Value{numbers});
  }
}

/// A switch or a pad opens files with the daemon's own rights.
void check_rights(const Command& command, bool is_owner) {
  if (opens_files(command) && !is_owner)
    throw Error(command.verb +
                " opens files, so only the daemon's own user can set it, on the daemon's machine");
}

}  // namespace

void set_sound(Setup::Draft& draft, const Json& request, std::span<const DeviceInfo> devices) {
  draft.overrule.flags.insert({"--device", "--channel", "--route"});
  const Settings before = draft.settings();
  const std::string output = text_in(request, "output");
  const std::string input = text_in(request, "input");
  const Json& channel = request.at("channel");
  if (output != before.device.name) draft.text.set({"audio"}, "device", unless_empty(output));
  if (input != before.input_device) draft.text.set({"listen"}, "device", unless_empty(input));
  if (channel.is_null()) draft.text.set({"listen"}, "channel", std::nullopt);
  if (!channel.is_null() && channel.get<int>() != before.device.input_channel)
    draft.text.set({"listen"}, "channel", channel.get<double>());
  set_routes(draft, request.at("routes"), before.engine.routes);

  DeviceSettings device = draft.settings().device;
  check_device(device, false, devices);
  if (!input.empty()) device.name = input;
  check_device(device, true, devices);
}

void set_output(Setup::Draft& draft, const Json& request) {
  const std::vector<OutputSettings> outputs = draft.settings().engine.outputs;
  const auto old = std::ranges::find(outputs, text_in(request, "was"), &OutputSettings::name);
  if (old == outputs.end() && request.contains("was"))
    throw Error("there is no longer an output " + in_quotes(text_in(request, "was")));
  if (old != outputs.end()) draft.overrule.flags.insert("--to=" + old->preset);
  const std::optional<std::size_t> table = old == outputs.end() ? std::nullopt : old->table;
  if (!request.contains("preset")) {
    if (table) draft.text.remove({"output", table});
    return;
  }

  const std::string name = text_in(request, "name");
  const std::string address = text_in(request, "address");
  const std::string to = text_in(request, "preset") + (address.empty() ? "" : "@" + address);
  // Said here, these name no line of the file.
  const OutputSettings output = parse_output(to);
  if (name.empty()) throw Error("an output needs a name");
  if (const auto other = std::ranges::find(outputs, name, &OutputSettings::name);
      other != outputs.end() && other != old)
    throw Error("there is an output named " + in_quotes(name) + " already");

  draft.overrule.outputs.insert(name);
  ConfigText::Entries entries;
  if (!table || name != old->name) entries.emplace_back("name", name);
  if (!table || to != old->preset) entries.emplace_back("to", to);
  const std::vector<std::uint16_t>& universes = (table ? *old : output).dmx.universes;
  if (request.contains("universe") && !universes.empty() && request["universe"] != universes.front())
    entries.emplace_back("universe", request["universe"].get<double>());
  if (!table) return draft.text.append("output", entries);
  for (const auto& [key, value] : entries) draft.text.set({"output", table}, key, value);
}

void set_midi_input(Setup::Draft& draft, const Json& request) {
  draft.overrule.flags.insert("--midi-in");
  draft.text.set({"midi"}, "from", unless_empty(text_in(request, "port")));
}

void set_switch(Setup::Draft& draft, const Json& request, bool is_owner) {
  const std::string message = text_in(request, "message");
  const std::string command = text_in(request, "command");
  const Switch wanted = parse_switch(message, command.empty() ? "go" : command);
  check_rights(wanted.command, is_owner);
  for (const Switch& old : draft.settings().switches) {
    if (command.empty() ? old.message != message : !old.overlaps(wanted)) continue;
    draft.overrule.flags.insert("--switch=" + old.message + "=" + old.words);
    if (command.empty() || old.message != message) draft.text.set({"switches"}, old.message, std::nullopt);
  }
  if (!command.empty()) draft.text.set({"switches"}, message, command);
}

void set_pad(Setup::Draft& draft, const Json& request, bool is_owner) {
  const std::string was = text_in(request, "was");
  const std::string name = text_in(request, "name");
  if (!was.empty() && was != name) draft.text.set({"pads"}, was, std::nullopt);
  if (!request.contains("command")) return;
  const Pad pad = parse_pad(name, text_in(request, "command"));
  check_rights(pad.command, is_owner);
  if (was != name && std::ranges::any_of(draft.settings().pads,
                                         [&](const Pad& other) { return same_word(other.name, name); }))
    throw Error("there is a pad named " + in_quotes(name) + " already");
  draft.text.set({"pads"}, name, pad.words);
}

void set_folder(Setup::Draft& draft, const Json& request) {
  const bool is_library = request.at("list") == "library";
  const bool adds = request.contains("add");
  const std::string flag = is_library ? "--library" : "--media-folder";
  const fs::path folder = platform::path_from_utf8(path_of_url(text_in(request, adds ? "add" : "remove")));
  const auto is_it = [&](const fs::path& other) {
    return platform::absolute_path(other).lexically_normal() == folder || platform::same_file(other, folder);
  };
  const Settings now = draft.settings();
  const std::vector<fs::path>& all = is_library ? now.library : now.media_folders;
  if (adds && !platform::facts_of(folder).is_folder())
    throw Error(in_quotes(platform::utf8_of(folder)) + " is not a folder");
  if (adds && std::ranges::any_of(all, is_it)) return;

  const ConfigText::Table table{is_library ? "listen" : "network"};
  const std::string key = is_library ? "library" : "media_folders";
  std::vector<std::string> listed = draft.text.items(table, key);
  std::erase_if(listed, [&](std::string name) {
    std::ranges::replace(name, '\\', '/');
    return is_it(platform::path_in(now.config_file.parent_path(), platform::path_from_utf8(name)));
  });
  if (adds) listed.push_back(platform::utf8_of(platform::absolute_path(folder)));
  for (const fs::path& other : all) {
    if (!adds && is_it(other)) draft.overrule.flags.insert(flag + "=" + platform::utf8_of(other));
  }
  draft.text.set(table, key, listed.empty() ? std::nullopt : std::optional<Value>{listed});
}

}  // namespace tactus::console
