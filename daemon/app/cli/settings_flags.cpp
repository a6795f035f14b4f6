#include "daemon/app/cli/settings_flags.hpp"

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <utility>

#include "daemon/app/config/config_file.hpp"
#include "daemon/app/config/trims.hpp"
#include "daemon/platform/folders.hpp"
#include "lib/platform/disk.hpp"
#include "lib/text/text.hpp"

namespace tactus::cli {
namespace {

/// Where the console keeps its changes if no file is named. Each port has its own, or two daemons would both
/// drive the same lights. A daemon that a game has started takes nothing from the operator's.
std::filesystem::path own_config(const CLI::App& command) {
  const CLI::Option* parent = command.get_option_no_throw("--exit-with-parent");
  const CLI::Option* given = command.get_option_no_throw("--port");
  const double port =
      given && *given ? parse_number(given->results().back()).value_or(0) : proto::default_port;
  const std::filesystem::path folder = platform::user_settings_folder();
  if (folder.empty() || port == 0 || (parent && *parent)) return {};
  return folder / (port == proto::default_port ? "console.toml" : fmt::format("console-{}.toml", port));
}

bool is_overruled(const Overrule& overrule, const Option& option, const std::string& value) {
  const std::string flag(option.flag);
  return overrule.flags.contains(flag) || overrule.flags.contains(flag + "=" + value);
}

/// `--to` takes the place of a named file's outputs, and adds to those that the console keeps.
void make_room_for_flags(Settings& settings, const Overrule& overrule) {
  if (settings.has_own_config) return;
  std::erase_if(settings.engine.outputs,
                [&](const OutputSettings& output) { return !overrule.outputs.contains(output.name); });
}

/// A flag's output that was then edited in the console is in the file too.
void drop_doubles(std::vector<OutputSettings>& outputs) {
  const std::vector<OutputSettings> all = outputs;
  std::erase_if(outputs, [&](const OutputSettings& output) {
    return !output.table && std::ranges::any_of(all, [&](const OutputSettings& other) {
      return other.table && other.preset == output.preset;
    });
  });
}

}  // namespace

Flags flags_of(Mode mode) {
  Flags flags;
  for (const Option& option : options()) {
    if (!option.flag.empty() && (option.modes & mode) != 0) flags.push_back(option);
  }
  return flags;
}

void add_flags(CLI::App& command, const Flags& flags) {
  command.add_option("--config", "Read settings from this TOML file; flags override it")->type_name("FILE");
  for (const Option& option : flags) {
    const std::string flag(option.flag);
    const std::string description(option.help);
    if (option.type == Option::Type::flag) {
      command.add_flag(flag, description);
    } else {
      command.add_option(flag, description)->type_name(std::string(option.value_name))->take_all();
    }
  }
}

Settings settings_of(const CLI::App& command, const Flags& flags, Mode mode, const Overrule& overrule,
                     const std::filesystem::path& kept) {
  Settings settings;
  const auto config = command.get_option("--config")->as<std::string>();
  settings.has_own_config = !*command.get_option("--config");
  settings.config_file = !settings.has_own_config ? std::filesystem::path(config)
                         : kept.empty()           ? own_config(command)
                                                  : kept;
  if (!settings.has_own_config || overrule.text || platform::facts_of(settings.config_file).exists())
    read_config(settings.config_file, settings, overrule.text);
  const bool names_device = *command.get_option("--device") && !overrule.flags.contains("--device");
  settings.device.may_be_missing =
      settings.has_own_config && !names_device && !(settings.device.name + settings.input_device).empty();
  if ((mode == listen_mode || mode == follow_mode) && names_device) settings.input_device.clear();
  if (mode == follow_mode) {
    const auto* kind = std::ranges::find(source_names, command.get_option("WHAT")->as<std::string>());
    settings.engine.sources.first = static_cast<SourceKind>(kind - source_names.begin());
  }
  const bool follows_link = settings.engine.sources.first == SourceKind::link;
  const bool names_song = (mode == play_mode || mode == follow_mode) && *command.get_option("FILE");
  if (names_song && follows_link) throw Error("follow link takes no file: Link has no song");
  if (names_song || (mode == follow_mode && !follows_link && *command.get_option("--chart"))) {
    // What the file says of its own song does not fit another.
    if (!settings.song.file.empty() || mode == follow_mode) settings.song = {};
    settings.set_list.clear();
    settings.song.file = command.get_option("FILE")->as<std::string>();
  }
  if (*command.get_option("--to")) make_room_for_flags(settings, overrule);
  for (const Option& option : flags) {
    const CLI::Option& given = *command.get_option(std::string(option.flag));
    if (given && follows_link && option.key.starts_with("song."))
      throw Error(
          fmt::format("{} is for `follow position`, timecode or MIDI: Link has no song", option.flag));
    try {
      for (const std::string& value : given.results()) {
        if (is_overruled(overrule, option, value)) continue;
        // A folder that a flag names must be there.
        const bool forgives = std::exchange(settings.has_own_config, false);
        option.set(settings, option.type != Option::Type::flag ? value : given.as<bool>() ? "true" : "false");
        settings.has_own_config = forgives;
      }
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", option.flag, error.what()));
    }
  }
  drop_doubles(settings.engine.outputs);
  complete(settings);
  settings.trims_file = trims_file_for(kept.empty() ? std::filesystem::path(config) : kept);
  for (const std::string& line : read_trims(settings.trims_file, settings.engine.outputs)) {
    settings.warnings.push_back(line);
  }
  return settings;
}

}  // namespace tactus::cli
