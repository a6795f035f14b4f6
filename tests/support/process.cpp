#include "tests/support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

namespace tactus::test {
namespace {

using namespace std::chrono_literals;

std::vector<char*> pointers_to(const Words& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// Of two variables with one name, `getenv` takes the first and a shell the last.
Words without_repeats(Words variables) {
  std::set<std::string> names;
  std::erase_if(variables, [&](const std::string& variable) {
    return !names.insert(variable.substr(0, variable.find('='))).second;
  });
  return variables;
}

Words on_free_port(Words arguments) {
  if (std::ranges::find(arguments, "--port") == arguments.end())
    arguments.insert(arguments.end(), {"--port", "0"});
  if (std::ranges::count(arguments, "--bind") > 0) arguments.emplace_back("--no-announce");
  arguments.emplace_back("--exit-with-parent");
  return tactus_command(arguments);
}

}  // namespace

Process::Process(const Words& command, const Words& environment) {
  // No test may start a sound server by accident, or use the user's cache.
  Words variables = environment;
  variables.insert(variables.end(), {"JACK_NO_START_SERVER=1", "XDG_CACHE_HOME=" + scratch_.path(),
                                     "XDG_CONFIG_HOME=" + scratch_.path()});
  for (char** variable = environ; *variable; ++variable) variables.emplace_back(*variable);

  std::array<int, 2> pipe{};
  if (pipe2(pipe.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot open a pipe");
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, pipe[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, scratch_.path("errors").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  const int fault = posix_spawnp(&id_, command.front().c_str(), &files, nullptr, pointers_to(command).data(),
                                 pointers_to(without_repeats(variables)).data());
  posix_spawn_file_actions_destroy(&files);
  close(pipe[1]);
  output_ = pipe[0];
  if (fault != 0) throw std::runtime_error("cannot run " + command.front());
}

Process::~Process() {
  if (!status_) {
    signal(SIGTERM);
    signal(SIGCONT);
    if (!eventually([&] { return waitpid(id_, nullptr, WNOHANG) != 0; }, 2ms, 5s)) {
      signal(SIGKILL);
      waitpid(id_, nullptr, 0);
    }
  }
  close(output_);
}

void Process::signal(int number) const {
  if (!status_) kill(id_, number);
}

std::optional<std::string> Process::read_line(Duration limit) {
  for (const LocalTime end = now() + limit;;) {
    if (const std::size_t newline = unread_.find('\n'); newline != std::string::npos) {
      std::string line = unread_.substr(0, newline);
      unread_.erase(0, newline + 1);
      return line;
    }
    pollfd source{output_, POLLIN, 0};
    if (poll(&source, 1, static_cast<int>(std::max(to_milliseconds(end - now()), 0.0))) <= 0)
      return std::nullopt;
    std::array<char, 4096> bytes{};
    const ssize_t count = read(output_, bytes.data(), bytes.size());
    if (count <= 0 && unread_.empty()) return std::nullopt;
    unread_ += count > 0 ? std::string(bytes.data(), count) : "\n";
  }
}

std::string Process::await_line(const std::string& text) {
  for (const LocalTime end = now() + patience; auto line = read_line(end - now());) {
    if (line->find(text) != std::string::npos) return *line;
  }
  throw std::runtime_error("no line with '" + text + "' came; standard error has: " + errors());
}

std::string Process::errors() const {
  std::ostringstream text;
  text << std::ifstream(scratch_.path("errors")).rdbuf();
  return text.str();
}

void Process::await_error(const std::string& text) const {
  if (!eventually([&] { return errors().find(text) != std::string::npos; }))
    throw std::runtime_error("no error with '" + text + "' came, but: " + errors());
}

int Process::wait() {
  if (status_) return *status_;
  int status = 0;
  if (!eventually([&] { return waitpid(id_, &status, WNOHANG) == id_; }, 1ms))
    throw std::runtime_error("the process did not end; standard error has: " + errors());
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return *status_;
}

Outcome run(const Words& command, const Words& environment) {
  Process process(command, environment);
  Outcome outcome;
  while (const auto line = process.read_line()) outcome.output += *line + "\n";
  outcome.status = process.wait();
  outcome.errors = process.errors();
  return outcome;
}

Words tactus_command(const Words& arguments) {
  const char* other = std::getenv("TACTUS_PROGRAM");
  Words command{other ? other : TACTUS_PROGRAM};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

Daemon::Daemon(const Words& arguments, const Words& environment)
    : Process(on_free_port(arguments), environment) {
  const std::string line = await_line("listening on ");
  port_ = line.substr(line.rfind(':') + 1);
}

Outcome Daemon::ctl(const Words& arguments) const {
  Words command = tactus_command({"ctl", "--server", server()});
  command.insert(command.end(), arguments.begin(), arguments.end());
  return run(command);
}

void Daemon::stop() {
  // Windows has no SIGTERM, and Wine turns SIGINT into Ctrl-C.
  signal(std::getenv("TACTUS_WINDOWS_FOLDER") ? SIGINT : SIGTERM);
  if (wait() != 0)
    throw std::runtime_error("the daemon ended with " + std::to_string(wait()) + ": " + errors());
}

}  // namespace tactus::test
