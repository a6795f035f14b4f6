// ctl and watch, the two commands that are clients of a daemon.
#include <fmt/core.h>
#include <CLI/CLI.hpp>
#include <tactus/client.hpp>

#include <filesystem>

#include "daemon/app/cli/commands.hpp"
#include "daemon/app/cli/print.hpp"
#include "daemon/app/cli/reach.hpp"
#include "daemon/app/cli/watch.hpp"
#include "daemon/app/config/text_file.hpp"
#include "lib/time/text.hpp"
#include "lib/transport/arguments.hpp"

namespace tactus::cli {
namespace {

constexpr const char* verbs = R"(Verbs:
  status                      Print the daemon's state as JSON
  clients                     Print who follows, as JSON
  songs [FILTER]              Print the songs that can be loaded, as JSON
  load FILE [NAME=VALUE...]   The names are chart, bpm, first-beat, meter, difficulty, medium and seed
  play, pause, stop           stop also goes back to the start
  reset                       Go back to the start and keep playing
  seek SECONDS                Go there in the song
  loop [on|off]               Repeat the song
  loop START END              Repeat a range, in seconds
  speed FACTOR                From 0.5 to 2; the pitch follows
  volume GAIN                 From 0 to 2
  click [on|off]              Sound a click on each beat
  cue ID [ARGUMENT...]        Fire a cue
  source NAME                 Change to song, metronome, listen or link

Verbs for the beat:
  bpm N                       Set the tempo
  meter 3/4                   Set the metronome's metre, from the next bar
  tap                         Send it on each beat, to give tempo and phase
  downbeat [BEATS]            Make the nearest beat the first of its bar
  nudge MS                    Move the beats later, or if negative earlier

Verbs while listening:
  double, halve               Change the tempo by an octave
  shift                       Move the beats by half a beat
  hold [on|off]               Keep the tempo, whatever is heard
  range LOW-HIGH              Keep the tempo in this range
  auto                        Undo every correction but the range

Verbs for outputs:
  test NAME                   Send a beat and its other messages
  mute NAME [on|off]          Stop an output's messages
  unmute NAME                 Send them again
  latency NAME MS             Send this much early
  trim NAME MS                Add to that latency
  save                        Keep the trims for the next start
  reload                      Read the configuration again
  phrase                      Start counting phrases afresh

)";

struct CtlOptions {
  ConnectOptions connect;
  std::string key_file;
  std::string at;
  std::vector<std::string> words;
};

/// A cue's numbers reach its receivers as numbers.
Argument typed(const std::string& word) {
  const auto number = parse_number(word);
  if (!number) return word;
  const bool whole = word.find_first_of(".eE") == std::string::npos && std::abs(*number) <= INT32_MAX;
  return whole ? Argument{static_cast<std::int32_t>(*number)} : Argument{*number};
}

/// A daemon on this machine may have been started in another folder.
std::string path_for_daemon(const std::string& path) {
  std::error_code fault;
  return std::filesystem::exists(path, fault) ? std::filesystem::absolute(path).string() : path;
}

Command command_of(const CtlOptions& options) {
  Command command{options.words.front(),
                  {},
                  options.at == "bar"    ? At::bar
                  : options.at == "beat" ? At::beat
                                         : At::once};
  const bool local_load = command.verb == "load" && is_local(options.connect.server);
  constexpr std::string_view chart = "chart=";
  for (std::size_t i = 1; i < options.words.size(); ++i) {
    std::string word = options.words[i];
    if (local_load && i == 1) word = path_for_daemon(word);
    if (local_load && i > 1 && word.starts_with(chart))
      word = std::string(chart) + path_for_daemon(word.substr(chart.size()));
    command.arguments.push_back(command.verb == "cue" && i > 1 ? typed(word) : word);
  }
  return command;
}

void run_ctl(CtlOptions options) {
  if (!options.key_file.empty()) options.connect.key = read_key_file(options.key_file);
  Client client = Client::connect(options.connect);
  const Reply reply = client.reply(client.send(command_of(options)), Duration::max()).value();
  if (!reply.ok && client.sync().boot == 0)
    throw Error(reply.text + " at " + options.connect.server + reach_advice(options.connect.server));
  if (!reply.ok && options.connect.key.empty() && reply.text.starts_with("the key is missing"))
    throw Error(reply.text + ": give --key-file FILE, or set TACTUS_KEY");
  if (!reply.ok) throw Error(reply.text);
  if (!reply.text.empty()) print(fmt::format("{}\n", printable(reply.text)));
}

}  // namespace

void add_ctl_command(CLI::App& app) {
  auto options = std::make_shared<CtlOptions>();
  CLI::App& command = add_command(app, "ctl", "Send a command to a running daemon", "seek 30 --at bar");
  command.footer(verbs + command.get_footer());
  command.add_option("VERB", options->words, "What to do, and its arguments");
  command.add_option("--server", options->connect.server, "The daemon (127.0.0.1:7440)")
      ->type_name("HOST:PORT");
  command.add_option("--at", options->at, "Wait for the next beat or bar")
      ->check(CLI::IsMember({"beat", "bar"}));
  command
      .add_option("--key-file", options->key_file,
                  "The daemon's key, from another machine; or set TACTUS_KEY")
      ->type_name("FILE");
  command.callback([options] {
    if (options->words.empty()) throw Error("ctl needs a verb: `tactus ctl --help` lists them");
    if (options->words.front() == "help") throw CLI::CallForHelp();
    if (const char* key = std::getenv("TACTUS_KEY")) options->connect.key = key;
    run_ctl(*options);
  });
}

void add_watch_command(CLI::App& app) {
  auto options = std::make_shared<WatchOptions>();
  CLI::App& command =
      add_command(app, "watch", "Follow a running daemon as a game would", "--json --duration 10");
  command.add_option("--server", options->connect.server, "The daemon (127.0.0.1:7440)")
      ->type_name("HOST:PORT");
  command.add_flag("--json", options->json, "Print a line of JSON as each event falls due");
  command.add_flag("--verbose", options->verbose, "Print every event, with jumps and the song's end");
  command.add_option("--fps", "Poll this many times a second (1000)")->type_name("N");
  command.add_option("--duration", "End after this long")->type_name("SECONDS");
  command.callback([options, &command] {
    const auto number = [&](const std::string& flag, double low, double high) -> std::optional<double> {
      const CLI::Option& given = *command.get_option(flag);
      if (!given) return std::nullopt;
      return number_argument({flag, {given.as<std::string>()}}, 0, "a number", low, high);
    };
    options->fps = number("--fps", 0.01, 10'000).value_or(options->fps);
    if (const auto seconds = number("--duration", 0, 1e9)) options->duration = from_seconds(*seconds);
    watch(*options);
  });
}

}  // namespace tactus::cli
