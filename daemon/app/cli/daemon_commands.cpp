// demo, play, metronome, listen, follow and serve; and the lists of devices and outputs.
#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "daemon/app/cli/print.hpp"
#include "daemon/app/cli/settings_flags.hpp"
#include "daemon/app/config/presets.hpp"
#include "daemon/app/daemon.hpp"
#include "lib/time/text.hpp"

namespace tactus::cli {
namespace {

void add_daemon(CLI::App& app, Mode mode, const std::string& name, const std::string& help,
                const std::string& example) {
  CLI::App& command = add_command(app, name, help, example);
  if (mode == play_mode)
    command.add_option("FILE", "Audio, a chart that names its audio, a folder of stems, or an M3U set list");
  if (mode == follow_mode) {
    command.add_option("WHAT", "Link, the position that a game or a player reports, timecode, or MIDI clock")
        ->required()
        ->check(CLI::IsMember({"link", "position", "ltc", "mtc", "midi"}));
    command.add_option("FILE", "The song, chart or set list whose cues to run");
  }
  add_flags(command, flags_of(mode));
  command.callback([&command, mode] {
    run_daemon(mode, [&command, mode](const Overrule& overrule) {
      return settings_of(command, flags_of(mode), mode, overrule);
    });
  });
}

void list_devices() {
  const Devices devices;
  print(fmt::format("{:<12}{:>4}{:>5}{:>8}  {}\n", "system", "in", "out", "rate", "name"));
  for (const DeviceInfo& device : devices.all()) {
    print(fmt::format("{:<12}{:>4}{:>5}{:>8}  {}{}{}\n", device.system.substr(0, device.system.find(' ')),
                      device.inputs, device.outputs, device.rate, printable(device.name),
                      device.default_input ? "  (default input)" : "",
                      device.default_output ? "  (default output)" : ""));
  }
  print(fmt::format("{:<12}{:>4}{:>5}{:>8}  {}  (a silent clock)\n", "none", 0, 0, "-",
                    DeviceSettings::silent));
}

void list_outputs(const std::string& name) {
  if (!name.empty()) {
    print(preset_named(name).text);
    return;
  }
  for (const Preset& preset : presets()) {
    const std::uint16_t port = parse_output(preset.name).to.port;
    print(
        fmt::format("{:<15}{:>5}  {}\n", preset.name, port == 0 ? "" : std::to_string(port), preset.about()));
  }
}

}  // namespace

void add_daemon_commands(CLI::App& app) {
  add_daemon(app, demo_mode, "demo", "Play a built-in song and chart", "--loop");
  add_daemon(app, play_mode, "play", "Play an audio file, a chart or a set list",
             "song.ogg --bpm 128 --to osc@127.0.0.1:9000");
  add_daemon(app, metronome_mode, "metronome", "Keep a tempo", "--bpm 96 --meter 3/4 --click");
  add_daemon(app, listen_mode, "listen", "Follow live audio", "--bpm-range 100-150 --to osc@127.0.0.1:9000");
  add_daemon(app, follow_mode, "follow", "Follow Ableton Link peers, timecode, MIDI clock or another player",
             "position --chart cues.csv --to qlcplus");
  add_daemon(app, serve_mode, "serve", "Wait for a client to load a song", "--port 0 --exit-with-parent");
  CLI::App& outputs =
      add_command(app, "outputs", "List the presets for --to, or print one to copy", "qlcplus >> show.toml");
  const CLI::Option* name = outputs.add_option("PRESET", "The one to print");
  outputs.callback([name] { list_outputs(name->as<std::string>()); });
  add_command(app, "devices", "List audio devices", "").callback(list_devices);
}

}  // namespace tactus::cli
