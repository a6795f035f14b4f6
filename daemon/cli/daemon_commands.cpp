// demo, play, metronome, listen follow and serve; and the lists of devices and outputs.
#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "daemon/cli/commands.hpp"
#include "daemon/config/config_file.hpp"
#include "daemon/config/presets.hpp"
#include "daemon/config/trims.hpp"
#include "daemon/shell/daemon.hpp"
#include "lib/time/text.hpp"

namespace tactus::cli {
namespace {

/// The file first, and then the flags over it.
Settings settings_of(const CLI::App& command, Mode mode) {
  Settings settings;
  const auto config = command.get_option("--config")->as<std::string>();
  if (*command.get_option("--config")) read_config(config, settings);
  if (mode == listen_mode && *command.get_option("--device")) settings.input_device.clear();
  if (mode == play_mode && *command.get_option("FILE")) {
    // What the file says of its own song does not fit another.
    if (!settings.song.file.empty()) settings.song = {};
    settings.song.file = command.get_option("FILE")->as<std::string>();
  }
  if (*command.get_option("--to")) settings.engine.outputs.clear();
  for (const Option& option : options()) {
    if (option.flag.empty() || (option.modes & mode) == 0) continue;
    const CLI::Option& given = *command.get_option(std::string(option.flag));
    try {
      for (const std::string& value : given.results()) {
        option.set(settings, option.type != Option::Type::flag ? value : given.as<bool>() ? "true" : "false");
      }
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", option.flag, error.what()));
    }
  }
  check(settings);
  settings.trims_file = trims_file_for(config);
  read_trims(settings.trims_file, settings.engine.outputs);
  return settings;
}

void add_daemon(CLI::App& app, Mode mode, const std::string& name, const std::string& help,
                const std::string& example) {
  CLI::App& command = *app.add_subcommand(name, help)->footer("Example: tactus " + name + " " + example);
  if (mode == play_mode) command.add_option("FILE", "Audio, or a chart that names its audio");
  if (mode == follow_mode) command.add_option("WHAT", "link")->required()->check(CLI::IsMember({"link"}));
  command.add_option("--config", "Read settings from this TOML file; flags override it")->type_name("FILE");
  for (const Option& option : options()) {
    if (option.flag.empty() || (option.modes & mode) == 0) continue;
    const std::string flag(option.flag);
    const std::string description(option.help);
    if (option.type == Option::Type::flag) {
      command.add_flag(flag, description);
    } else {
      command.add_option(flag, description)->type_name(std::string(option.value_name))->take_all();
    }
  }
  command.callback(
      [&command, mode] { run_daemon(mode, [&command, mode] { return settings_of(command, mode); }); });
}

void list_devices() {
  const PortAudio library;
  fmt::print("{:<12}{:>4}{:>5}{:>8}  {}\n", "system", "in", "out", "rate", "name");
  for (const DeviceInfo& device : library.devices()) {
    fmt::print("{:<12}{:>4}{:>5}{:>8}  {}{}{}\n", device.system.substr(0, device.system.find(' ')),
               device.inputs, device.outputs, device.rate, printable(device.name),
               device.default_input ? "  (default input)" : "",
               device.default_output ? "  (default output)" : "");
  }
  fmt::print("{:<12}{:>4}{:>5}{:>8}  {}  (a silent clock)\n", "none", 0, 0, "-", DeviceSettings::silent);
}

void list_outputs(const std::string& name) {
  if (!name.empty()) return fmt::print("{}", preset_named(name).text);
  for (const Preset& preset : presets()) {
    const std::uint16_t port = parse_output(preset.name).to.port;
    fmt::print("{:<15}{:>5}  {}\n", preset.name, port == 0 ? "" : std::to_string(port), preset.about());
  }
}

}  // namespace

void add_daemon_commands(CLI::App& app) {
  add_daemon(app, demo_mode, "demo", "Play a built-in song and chart", "--loop");
  add_daemon(app, play_mode, "play", "Play an audio file or a chart",
             "song.ogg --bpm 128 --to osc@127.0.0.1:9000");
  add_daemon(app, metronome_mode, "metronome", "Keep a tempo", "--bpm 96 --meter 3/4 --click");
  add_daemon(app, listen_mode, "listen", "Follow live audio", "--bpm-range 100-150 --to osc@127.0.0.1:9000");
  add_daemon(app, follow_mode, "follow", "Take tempo and phase from Ableton Link peers", "link --to qlcplus");
  add_daemon(app, serve_mode, "serve", "Wait for a client to load a song", "--port 0 --exit-with-parent");
  CLI::App& outputs = *app.add_subcommand("outputs", "List the presets for --to, or print one to copy");
  const CLI::Option* name = outputs.footer("Example: tactus outputs qlcplus >> show.toml")
                                ->add_option("PRESET", "The one to print");
  outputs.callback([name] { list_outputs(name->as<std::string>()); });
  app.add_subcommand("devices", "List audio devices")
      ->footer("Example: tactus devices")
      ->callback(list_devices);
}

}  // namespace tactus::cli
