#include <CLI/CLI.hpp>

#include <sstream>

#include "daemon/app/cli/commands.hpp"
#include "daemon/app/cli/print.hpp"
#include "daemon/platform/desktop.hpp"
#include "daemon/platform/process.hpp"

CLI::App& tactus::cli::add_command(CLI::App& app, const std::string& name, const std::string& help,
                                   const std::string& arguments) {
  return *app.add_subcommand(name, help)
              ->footer("Example: tactus " + name + (arguments.empty() ? "" : " ") + arguments);
}

namespace {

int run(int argc, char** argv) {
  CLI::App app("Tactus tells games, lights and visuals exactly where the music is.", "tactus");
  app.set_version_flag("--version", "tactus " TACTUS_VERSION);
  app.require_subcommand(0, 1);
  // On Windows, CLI11 would take a word that starts with a slash for an option.
  app.allow_windows_style_options(false);
  tactus::cli::add_daemon_commands(app);
  tactus::cli::add_doctor_command(app);
  tactus::cli::add_ctl_command(app);
  tactus::cli::add_watch_command(app);
  tactus::cli::add_analyze_command(app);
  tactus::cli::add_chart_command(app);
  tactus::cli::add_judge_command(app);
  app.footer("`tactus COMMAND --help` lists its flags.\n\nExample: tactus demo");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream help;
    app.exit(request, help);
    tactus::cli::print(help.str());
    return 0;
  }
  if (app.get_subcommands().empty())
    throw CLI::RequiredError("a command is needed: try `tactus demo` or `tactus --help`", 1);
  return tactus::platform::exit_status();
}

}  // namespace

int main(int argc, char** argv) {
  tactus::platform::start_process();
#ifdef _WIN32
  if (argc == 1 && tactus::platform::has_own_window()) return tactus::cli::run_double_click();
#endif
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    tactus::cli::print_warning(error.what());
    return 1;
  }
}
