// Real programs, for end-to-end tests and benchmarks. Failures throw `std::runtime_error`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/support/scratch.hpp"
#include "tests/support/waiting.hpp"

namespace tactus::test {

using Words = std::vector<std::string>;

/// A child process, which is ended with this object. Its output waits in a pipe until it is read.
class Process {
 public:
  /// `environment` holds `NAME=VALUE` words to add.
  explicit Process(const Words& command, const Words& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  int id() const { return id_; }
  void signal(int number) const;
  /// The next line of standard output; nothing at its end, or after `limit`.
  std::optional<std::string> read_line(Duration limit = patience);
  /// Reads on to the first line that holds `text`.
  std::string await_line(const std::string& text);
  /// Standard error so far.
  std::string errors() const;
  void await_error(const std::string& text) const;
  /// The exit status, or 128 and the signal.
  int wait();

 private:
  Scratch scratch_;
  int id_ = -1;
  int output_ = -1;
  std::string unread_;
  std::optional<int> status_;
};

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
};

Outcome run(const Words& command, const Words& environment = {});

/// The built program, or the one that the variable `TACTUS_PROGRAM` names, followed by `arguments`.
Words tactus_command(const Words& arguments);

/// A running `tactus`, on a free port unless the arguments name one. `--bind` does not make it announce
/// itself.
class Daemon : public Process {
 public:
  explicit Daemon(const Words& arguments, const Words& environment = {});

  std::string server() const { return "127.0.0.1:" + port_; }
  const std::string& port() const { return port_; }
  /// Runs `tactus ctl`.
  Outcome ctl(const Words& arguments) const;
  /// Ends it with SIGTERM, and throws unless it exits with 0, as it does not after a sanitizer's report.
  void stop();

 private:
  std::string port_;
};

}  // namespace tactus::test
