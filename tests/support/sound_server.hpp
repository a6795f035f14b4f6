// Real sound servers with no sound card, each private to the object that starts it.
#pragma once

#include <atomic>
#include <memory>

#include "tests/support/process.hpp"

struct _jack_client;  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming): JACK's name.
struct _jack_port;    // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)

namespace tactus::test {

inline constexpr int server_rate = 48'000;

/// An entry for a program's environment, with which ALSA has none of the machine's cards and no sequencer.
/// PortAudio aborts unless ALSA has some device that does not open.
inline std::string without_alsa(const Scratch& folder, const std::string& own_devices = "") {
  return "ALSA_CONFIG_PATH=" + folder.write("alsa.conf", "pcm.none.type none\n" + own_devices);
}

/// JACK's dummy driver. Its device is called `system`.
class JackServer {
 public:
  explicit JackServer(int outputs = 2);

  const std::string& name() const { return name_; }
  /// What a program needs to find this server.
  Words environment() const { return {"JACK_DEFAULT_SERVER=" + name_}; }
  /// After its end, under the same name.
  void start(int rate = server_rate, int period = 1024);
  /// Gives it a signal, if any, and then SIGTERM, and waits for its end.
  void end(int signal = 0);
  void signal(int number) const { process_->signal(number); }

 private:
  bool is_running() const;
  bool starts(int rate, int period);

  int outputs_;
  std::string name_;
  std::unique_ptr<Process> process_;
};

/// A JACK client that records what the daemon plays, or plays into what it records, and knows when.
class JackProbe {
 public:
  /// It stops after `longest`. `to_play` is mono, at the server's rate. It records the first `channels`.
  JackProbe(const JackServer& server, Duration longest, std::vector<float> to_play = {},
            std::size_t channels = 1);
  JackProbe(const JackProbe&) = delete;
  JackProbe& operator=(const JackProbe&) = delete;
  ~JackProbe();

  /// Joins the running daemon's channels, out or in. Frame 0 is the first after that.
  void connect();
  std::size_t frames() const { return frames_; }
  void await_frames(std::size_t count) const;
  /// Call this before any below.
  void stop();

  const std::vector<float>& recording(std::size_t channel = 0) const { return recordings_.at(channel); }
  /// When a recorded frame is at the speaker, or a played one was at the microphone: the lower envelope of
  /// the probe's own wake-up times, and the port's latency.
  LocalTime time_of(double frame) const;
  Duration latency() const { return latency_; }
  /// Whether the server reported an xrun within a second of that frame.
  bool is_near_xrun(double frame) const;

 private:
  struct Cycle {
    std::size_t frame = 0;
    LocalTime woke;
    int xruns = 0;
  };

  int process(std::uint32_t count);
  /// The earliest that any cycle between two frames says that frame 0 was processed.
  LocalTime envelope(double from, double to) const;

  _jack_client* client_ = nullptr;
  std::vector<_jack_port*> ports_;
  std::vector<float> to_play_;
  std::vector<std::vector<float>> recordings_;
  std::vector<Cycle> cycles_;
  Duration latency_{};
  std::atomic<bool> running_ = false;
  std::atomic<std::size_t> frames_ = 0;
  std::atomic<int> xruns_ = 0;
};

/// PulseAudio with a null sink, which PortAudio reaches through ALSA as the device `pulse`.
class PulseServer {
 public:
  PulseServer() { start(); }

  Words environment() const;
  void start();
  void end() { process_.reset(); }

 private:
  Scratch home_;
  std::unique_ptr<Process> process_;
};

}  // namespace tactus::test
