// Everything that flags and the configuration file can set, and the one table that both go through.
#pragma once

#include <filesystem>
#include <set>

#include "daemon/audio/devices.hpp"
#include "daemon/engine/engine.hpp"
#include "daemon/server/gate.hpp"
#include "daemon/server/pads.hpp"
#include "daemon/server/switches.hpp"

namespace tactus {

/// The commands that run a daemon, as bits.
enum Mode : unsigned {
  demo_mode = 1,
  play_mode = 2,
  metronome_mode = 4,
  listen_mode = 8,
  serve_mode = 16,
  follow_mode = 32
};

struct Settings {
  proto::Endpoint bind{proto::Host::v4(127, 0, 0, 1), proto::default_port};
  std::vector<std::filesystem::path> media_folders;
  std::vector<std::filesystem::path> library;
  bool web = true;
  std::vector<std::string> origins;  ///< Of other sites whose pages may connect.
  DeviceSettings device;
  bool rate_is_chosen = false;
  EngineSettings engine;
  AccessSettings access;
  SongRequest song;                   ///< With a set list, what its songs have unless they state their own.
  std::vector<SongRequest> set_list;  ///< Of the configuration's own.
  bool starts_unasked = false;        ///< A set list or a resumed song does not wait for `go`.
  bool resumes = false;
  bool announces = true;
  bool link_start_stop = false;
  std::vector<std::string> midi_inputs;
  std::vector<Switch> switches;
  std::vector<Pad> pads;
  std::string input_device;           ///< If it is not the one that plays.
  std::filesystem::path config_file;  ///< It may be yet to be made. Empty if changes cannot be kept.
  /// Nobody has named that file, and its user may know only the console. So a device or a folder that is
  /// missing must not keep the console from starting.
  bool has_own_config = false;
  std::filesystem::path trims_file;
  std::string input_file;
  std::optional<Duration> duration;
  bool exit_with_parent = false;
  bool verbose = false;
  std::vector<std::string> warnings;  ///< What the user should know of how these were read.
};

/// How the console's changes bear on the next reading of the settings.
struct Overrule {
  std::set<std::string> flags;    ///< That no longer hold: whole, as `--device`, or one value, as `--to=osc`.
  std::set<std::string> outputs;  ///< The names of those in the file that `--to` does not set aside.
  std::optional<std::string> text;  ///< In place of what the file holds.
};

/// Reads the configuration, and the flags over it. It belongs on a worker. Throws `Error`.
using ReadSettings = std::function<Settings(const Overrule&)>;

struct Option {
  /// What a configuration file must give. A path there is relative to that file. Lists are of text or paths.
  enum class Type { flag, number, text, path, texts, paths };

  std::string_view key;   ///< `section.name`; empty if it is only a flag.
  std::string_view flag;  ///< Empty if it is only in the file.
  Type type;
  unsigned modes;  ///< The commands that take the flag.
  std::string_view value_name;
  std::string_view help;
  /// Takes one value as text: `true` or `false` for a flag, and each item of a list. Throws `Error`.
  void (*set)(Settings& settings, const std::string& value);
};

std::span<const Option> options();

/// `PRESET[@HOST:PORT]`. Throws `Error`.
OutputSettings parse_output(std::string_view text);
/// Its protocol and address, like `osc@127.0.0.1:7700`, `midi@USB` or `link`.
std::string tool_of(const OutputSettings& output);
/// Numbers its name if that is taken. Throws `Error`.
void add_output(Settings& settings, OutputSettings output);
/// Once the file and the flags are both read: fills in what follows from them, and throws `Error` for what is
/// wrong.
void complete(Settings& settings);
/// Gives a running daemon's settings those of `fresh` that can change while it runs.
void take_live_settings(Settings& settings, const Settings& fresh);
/// Throws `Error` for what is neither a folder nor XML.
void add_library(Settings& settings, const std::string& text);
/// `name` goes to the outputs that `text` lists, from 1. Throws `Error`.
void add_route(Settings& settings, std::string_view name, std::string_view text);
/// A message such as `note 60`, and the command that it stands for. Throws `Error`.
Switch parse_switch(std::string_view message, const std::string& command);
/// Throws `Error`.
Pad parse_pad(const std::string& name, const std::string& command);
inline bool opens_files(const Command& command) { return command.verb == "load" || command.verb == "sound"; }
/// Numbers from `low` to `high`, as in `1,2` or `1-8 12`. Throws `Error`.
std::vector<int> numbers_in(std::string_view text, int low, int high);
/// Each replaces one of the same name. Throws `Error`.
void add_division(Settings& settings, const Division& division);
/// A number from `low` to `high`. Throws `Error`.
double number_in(std::string_view text, double low, double high);
int whole_in(std::string_view text, int low, int high);

}  // namespace tactus
