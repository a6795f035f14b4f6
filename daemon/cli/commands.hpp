// The subcommands of `tactus`. Each file adds its own flags and its action to the command line.
// An action throws `Error` for bad input; `main` prints it as one line and exits with 1.
#pragma once

namespace CLI {
class App;
}

namespace tactus::cli {}  // namespace tactus::cli
