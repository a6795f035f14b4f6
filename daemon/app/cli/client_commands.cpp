// ctl and watch, the two commands that are clients of a daemon.
#include <fmt/core.h>
#include <CLI/CLI.hpp>
#include <tactus/client.hpp>

#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "daemon/analysis/progress_line.hpp"
#include "daemon/app/cli/commands.hpp"
#include "daemon/app/cli/print.hpp"
#include "daemon/app/cli/reach.hpp"
#include "daemon/app/cli/watch.hpp"
#include "daemon/app/config/text_file.hpp"
#include "daemon/discovery/browse.hpp"
#include "daemon/platform/process.hpp"
#include "lib/import/typed_argument.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/time/text.hpp"
#include "lib/verbs/arguments.hpp"
#include "lib/verbs/verbs.hpp"

namespace tactus::cli {
namespace {

using namespace std::chrono_literals;

std::string verbs_help() {
  std::string text;
  std::string_view group;
  for (const Verb& verb : verbs()) {
    if (std::exchange(group, verb.group) != verb.group)
      text += fmt::format("{}{}:\n", text.empty() ? "" : "\n", group);
    text += fmt::format("  {:<27} {}{}\n", verb.usage(), verb.help, verb.is(Verb::waits) ? " *" : "");
  }
  return text + fmt::format("  {:<28}{}\n", "daemons", "Those that announce themselves on the network") +
         "\n* Takes --at.\n\n";
}

struct CtlOptions {
  ConnectOptions connect;
  std::string key_file;
  std::string at;
  std::vector<std::string> words;
};

/// A daemon on this machine may have been started in another folder.
std::string path_for_daemon(const std::string& path) {
  return platform::facts_of(path).exists() ? platform::utf8_of(platform::absolute_path(path)) : path;
}

/// Throws `Error` for words that no daemon would take.
Command command_of(const CtlOptions& options) {
  Command command{options.words.front(),
                  {options.words.begin() + 1, options.words.end()},
                  options.at == "bar"    ? At::bar
                  : options.at == "beat" ? At::beat
                                         : At::once};
  const Order order = parse_order(command);
  const bool names_files =
      order.is<verb::Load>() || order.is<verb::AskDifficulties>() || order.is<verb::PlaySound>();
  const bool local_files = names_files && is_local(options.connect.server);
  for (std::size_t i = 0; i < command.arguments.size(); ++i) {
    const std::string& word = options.words[i + 1];
    if (order.is<verb::FireCue>() && i > 0) command.arguments[i] = typed_argument(word);
    if (local_files && i == 0) command.arguments[i] = path_for_daemon(word);
    for (const std::string option : {"chart=", "stem="}) {
      if (local_files && i > 0 && word.starts_with(option))
        command.arguments[i] = option + path_for_daemon(word.substr(option.size()));
    }
  }
  return command;
}

/// Waits for the reply to a load, and shows how far the daemon has got with it.
Reply follow_load(Client& client, Ticket ticket, const std::string& file) {
  std::string step;
  Progress progress;
  for (;;) {
    if (auto reply = client.reply(ticket, 250ms)) return *reply;
    const Reply status = client.reply(client.send({"status"}), Duration::max()).value();
    const auto json = nlohmann::json::parse(status.text, nullptr, false);
    if (!status.ok || !json.contains("loading") || !json["loading"].is_object()) continue;
    const std::string now = printable(json["loading"].value("step", ""));
    if (std::exchange(step, now) != now) progress = progress_line(step, file, true);
    progress(json["loading"].value("progress", 0.0));
  }
}

void list_daemons() {
  auto list = nlohmann::ordered_json::array();
  for (const dns::Found& daemon : dns::browse(dns::tactus_service, 1500ms))
    list.push_back({{"name", daemon.name}, {"server", platform::to_string(daemon.endpoint)}});
  const nlohmann::ordered_json reply{{"daemons", std::move(list)}};
  print(printable_json(reply.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) + "\n");
}

void run_ctl(CtlOptions options) {
  if (!options.key_file.empty()) options.connect.key = read_key_file(options.key_file);
  const Command command = command_of(options);
  const Order order = parse_order(command);
  const auto* load = std::get_if<verb::Load>(&order.value);
  Client client = Client::connect(options.connect);
  const Ticket ticket = client.send(command);
  const Reply reply =
      load ? follow_load(client, ticket, load->request.file) : client.reply(ticket, Duration::max()).value();
  if (!reply.ok && client.sync().boot == 0)
    throw Error(reply.text + " at " + options.connect.server + reach_advice(options.connect.server));
  if (!reply.ok && options.connect.key.empty() && reply.text.starts_with("the key is missing"))
    throw Error(reply.text + ": give --key-file FILE, or set TACTUS_KEY");
  if (!reply.ok) throw Error(reply.text);
  std::istringstream lines(reply.text);
  for (std::string line; std::getline(lines, line);) {
    if (load || order.is<verb::ReloadSettings>()) {
      print_warning(line);
    } else {
      print((order.verb->is(Verb::asks) ? printable_json(line) : printable(line)) + "\n");
    }
  }
}

}  // namespace

void add_ctl_command(CLI::App& app) {
  auto options = std::make_shared<CtlOptions>();
  CLI::App& command = add_command(app, "ctl", "Send a command to a running daemon", "seek 30 --at bar");
  command.footer(verbs_help() + command.get_footer());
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
    if (options->words == std::vector<std::string>{"daemons"}) return list_daemons();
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
