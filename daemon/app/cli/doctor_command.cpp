#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include "daemon/app/cli/print.hpp"
#include "daemon/app/cli/settings_flags.hpp"
#include "daemon/app/doctor/findings.hpp"
#include "daemon/app/doctor/probe.hpp"
#include "lib/platform/disk.hpp"

namespace tactus::cli {
namespace {

/// Those that change what there is to check.
Flags doctor_flags() {
  constexpr std::array<std::string_view, 10> names{"--bind",   "--port",    "--key-file", "--media-folder",
                                                   "--no-web", "--device",  "--channel",  "--gain",
                                                   "--to",     "--division"};
  Flags flags = flags_of(listen_mode);
  std::erase_if(flags, [&](const Option& option) { return std::ranges::count(names, option.flag) == 0; });
  return flags;
}

void run_doctor(const CLI::App& command) {
  const bool listening = command.get_option("--listen")->as<bool>();
  doctor::Facts facts{.config = command.get_option("--config")->as<std::string>()};
  // First, or FFmpeg takes the addresses of a plugin that PortAudio has unloaded, and is blamed for its leak.
  facts.machine = doctor::probe_machine();
  try {
    const Settings settings = settings_of(command, doctor_flags(), listening ? listen_mode : serve_mode);
    if (platform::facts_of(settings.config_file).exists()) facts.config = settings.config_file.string();
    facts.show = doctor::probe_show(settings, listening);
  } catch (const Error& error) {
    facts.fault = error.what();
  }

  const std::vector<doctor::Finding> findings = doctor::diagnose(facts);
  print(doctor::report(findings));
  const auto problem = std::ranges::find(findings, doctor::Verdict::problem, &doctor::Finding::verdict);
  if (problem != findings.end()) throw Error("this would stop a show: " + problem->text);
}

}  // namespace

void add_doctor_command(CLI::App& app) {
  CLI::App& command = add_command(app, "doctor", "Check this machine and a configuration, and say what to do",
                                  "--listen --config show.toml");
  command.add_flag("--listen")->description("Check for `tactus listen`: the input, and not the output");
  add_flags(command, doctor_flags());
  command.callback([&command] { run_doctor(command); });
}

}  // namespace tactus::cli
