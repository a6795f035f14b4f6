// What `tactus.exe` does when it is started from its icon: `serve`, with a configuration that is kept for it.
#include <CLI/CLI.hpp>

#include <iostream>

#include "daemon/app/cli/commands.hpp"
#include "daemon/app/cli/print.hpp"
#include "daemon/app/cli/settings_flags.hpp"
#include "daemon/app/daemon.hpp"
#include "daemon/platform/desktop.hpp"
#include "daemon/platform/folders.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/disk.hpp"

namespace tactus::cli {
namespace {

namespace fs = std::filesystem;

/// The console lists only what is in a media folder. One of its own shows other users none of this user's
/// music.
void write_first_config(const fs::path& file) {
  std::string text =
      "# Tactus reads this file when it is started by a double click. See config/tactus.toml.\n";
  if (const fs::path music = platform::user_music_folder(); !music.empty()) {
    const fs::path songs = music / "Tactus";
    platform::make_folders(songs);
    // No name on Windows holds a double quote.
    if (platform::facts_of(songs).is_folder())
      text += "\n[network]\nmedia_folders = [\"" + songs.generic_string() + "\"]\n";
  }
  platform::make_folders(file.parent_path());
  replace_file(file, text);
}

void serve_with(const fs::path& config) {
  if (platform::facts_of(config).kind == platform::FileFacts::Kind::missing) write_first_config(config);
  CLI::App command;
  const Flags flags = flags_of(serve_mode);
  add_flags(command, flags);
  const auto read_settings = [&](const Overrule& overrule) {
    return settings_of(command, flags, serve_mode, overrule, config);
  };
  for (const fs::path& folder : read_settings({}).media_folders)
    print("songs: " + printable(folder.string()) + "\n");
  print("Close this window to end Tactus.\n");
  run_daemon(serve_mode, read_settings, platform::show_in_browser);
}

}  // namespace

int run_double_click() {
  try {
    serve_with(platform::user_settings_folder() / "tactus.toml");
    return platform::exit_status();
  } catch (const std::exception& error) {
    print_warning(error.what());
    print_warning("press Enter to close this window");
    std::cin.get();
    return 1;
  }
}

}  // namespace tactus::cli
