// The subcommands of `tactus`. Each file adds its own flags and its action to the command line.
// An action throws `Error` for bad input; `main` prints it as one line and exits with 1.
#pragma once

#include <string>

namespace CLI {
class App;
}

namespace tactus::cli {

/// Its help ends with an example, of which `arguments` is what follows its name.
CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& help,
                      const std::string& arguments);

void add_analyze_command(CLI::App& app);
void add_chart_command(CLI::App& app);
void add_ctl_command(CLI::App& app);
void add_daemon_commands(CLI::App& app);
void add_doctor_command(CLI::App& app);
void add_judge_command(CLI::App& app);
void add_watch_command(CLI::App& app);

/// Gives the exit status. Only Windows has it.
int run_double_click();

}  // namespace tactus::cli
