// MIDI clock, as JACK's own recorder sees it.
#include <csignal>
#include <sstream>
#include <utility>

#include "tests/interop/setup.hpp"
#include "tests/support/sound_server.hpp"
#include "tests/support/takes.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

constexpr int bpm = 240;
/// Half of the time between two clocks.
constexpr Duration short_by = 5ms;

class Recorder {
 public:
  static constexpr const char* name = "recorder";

  explicit Recorder(const JackServer& server) : program_({"jack_midi_dump", name}, server.environment()) {}

  /// The next message, in hexadecimal. An xrun can lose any, so a long silence gives an empty one.
  std::string next() {
    const std::string line = program_.read_line(10s).value_or("");
    std::istringstream words(line.substr(line.find(':') + 1));
    std::string message;
    // A description may follow the bytes.
    for (std::string word; words >> word && word.size() == 2;) message += word;
    return message;
  }

  void skip_past(const std::string& wanted) {
    for (std::string message = next(); !message.empty() && message != wanted;) message = next();
  }

  /// The messages up to the next stop. A run of clocks is given as their number, unless the receiver is
  /// stopped.
  Words until_stop() {
    Words messages;
    for (int clocks = 0; messages.empty() || !(messages.back() == "fc" || messages.back().empty());) {
      const std::string message = next();
      if (message == "f8") {
        ++clocks;
        continue;
      }
      if (const int count = std::exchange(clocks, 0); count > 0 && message == "fc")
        messages.push_back(std::to_string(count) + " clocks");
      messages.push_back(message);
    }
    return messages;
  }

 private:
  Process program_;
};

/// The daemon would prefer an ALSA sequencer, on a machine that has one.
Words jack_only(const JackServer& server, const Scratch& folder) {
  Words environment = server.environment();
  environment.push_back(without_alsa(folder));
  return environment;
}

}  // namespace

TEST_CASE("the virtual MIDI port gives a start, 24 clocks a quarter note and a stop") {
  const JackServer server;
  const Words expected{"fa", std::to_string(8 * 24) + " clocks", "fc"};
  const Words messages = best_take(
      [&] {
        const Scratch folder;
        Recorder recorder(server);
        Daemon daemon(paused_song(folder, 8, bpm, short_by, {"--to", "midi"}), jack_only(server, folder));
        REQUIRE(eventually([&] {
          const std::string port = run({"jack_lsp", "Tactus"}, server.environment()).output;
          const Words connect{"jack_connect", port.substr(0, port.find('\n')),
                              Recorder::name + std::string(":input")};
          return !port.empty() && run(connect, server.environment()).status == 0;
        }));
        command(daemon, {"play"});
        Words heard = recorder.until_stop();
        daemon.stop();
        return heard;
      },
      [&](const Words& take) { return take == expected; });
  CHECK(messages == expected);
}

TEST_CASE("a MIDI port that appears later is found, and is told the song position after a seek") {
  const JackServer server;
  // A sixteenth is 62.5 ms, so the next after 38.53 s is number 617, which is 4 * 128 + 0x69.
  // The song has 640, of 6 clocks each.
  const Words expected{"f26904", "fb", std::to_string((640 - 617) * 6) + " clocks", "fc"};
  const Words messages = best_take(
      [&] {
        const Scratch folder;
        Daemon daemon(
            paused_song(folder, 160, bpm, short_by, {"--to", std::string("midi@") + Recorder::name}),
            jack_only(server, folder));
        Recorder recorder(server);
        daemon.await_error("connected");
        command(daemon, {"play"});
        recorder.skip_past("fa");
        command(daemon, {"seek", "38.53"});
        recorder.skip_past("fc");
        Words heard = recorder.until_stop();
        daemon.stop();
        return heard;
      },
      [&](const Words& take) { return take == expected; });
  CHECK(messages == expected);
}

TEST_CASE("when JACK dies and returns, a MIDI port is found again and is told where the song has got to") {
  JackServer server;
  const int signal = GENERATE(SIGKILL, SIGTERM);
  const Words expected{"a later position", "fb", "f8", "fc"};
  const Words messages = best_take(
      [&] {
        const Scratch folder;
        Daemon daemon(
            paused_song(folder, 480, bpm, short_by, {"--to", std::string("midi@") + Recorder::name}),
            jack_only(server, folder));
        command(daemon, {"play"});
        {
          Recorder earlier(server);
          earlier.skip_past("f8");
          server.end(signal);
        }
        daemon.await_error("lost the MIDI port");
        server.start();
        Recorder recorder(server);
        std::string first = recorder.next();
        for (int skipped = 0; skipped < 24 && (first == "f8" || first == "fc"); ++skipped)
          first = recorder.next();
        std::string second = recorder.next();
        for (int skipped = 0; skipped < 24 && second == "f8"; ++skipped) second = recorder.next();
        Words heard{first.starts_with("f2") && first != "f20000" ? expected.front() : first, second,
                    recorder.next()};
        daemon.stop();
        heard.push_back(recorder.until_stop().back());
        return heard;
      },
      [&](const Words& take) { return take == expected; });
  CHECK(messages == expected);
}

TEST_CASE("a foot switch that is plugged in later taps the tempo, at the times of its own notes") {
  const JackServer server;
  const Scratch folder;
  Daemon daemon({"metronome", "--device", "null", "--midi-in", "pedal", "--switch", "note 60=tap"},
                jack_only(server, folder));
  daemon.await_error("no MIDI port has 'pedal'");
  // A note each 20,000 frames, which is no whole number of periods, and one that has no switch.
  const Process pedal({"jack_midiseq", "pedal", "20000", "0", "60", "2000", "5000", "61", "2000"},
                      server.environment());
  daemon.await_error("MIDI note 61 channel 1 came, and no switch is set for it");
  CHECK(eventually([&] {
    const std::string status = daemon.ctl({"status"}).output;
    return std::abs(std::stod(status.substr(status.find("\"bpm\":") + 6)) - 144) < 0.05;
  }));
  daemon.stop();
}
