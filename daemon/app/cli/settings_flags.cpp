#include "daemon/app/cli/settings_flags.hpp"

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "daemon/app/config/config_file.hpp"
#include "daemon/app/config/trims.hpp"

namespace tactus::cli {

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

Settings settings_of(const CLI::App& command, const Flags& flags, Mode mode) {
  Settings settings;
  const auto config = command.get_option("--config")->as<std::string>();
  if (*command.get_option("--config")) read_config(config, settings);
  if ((mode == listen_mode || mode == follow_mode) && *command.get_option("--device"))
    settings.input_device.clear();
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
  if (*command.get_option("--to")) settings.engine.outputs.clear();
  for (const Option& option : flags) {
    const CLI::Option& given = *command.get_option(std::string(option.flag));
    if (given && follows_link && option.key.starts_with("song."))
      throw Error(
          fmt::format("{} is for `follow position`, timecode or MIDI: Link has no song", option.flag));
    try {
      for (const std::string& value : given.results()) {
        option.set(settings, option.type != Option::Type::flag ? value : given.as<bool>() ? "true" : "false");
      }
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", option.flag, error.what()));
    }
  }
  complete(settings);
  settings.config_file = config;
  settings.trims_file = trims_file_for(config);
  for (const std::string& line : read_trims(settings.trims_file, settings.engine.outputs)) {
    settings.warnings.push_back(line);
  }
  return settings;
}

}  // namespace tactus::cli
