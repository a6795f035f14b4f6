// What `tactus doctor` has seen of a machine and a configuration, before anything is made of it.
#pragma once

#include <tactus/time.hpp>

#include <optional>
#include <string>
#include <vector>

namespace tactus::doctor {

struct MachineFacts {
  bool realtime_priority = false;
  Duration timer_lateness{};  ///< The 99th percentile.
  std::string decoder_fault;  ///< Empty if FFmpeg loads.
};

struct DeviceFacts {
  enum class Outcome : std::uint8_t { ran, silent_clock, no_default, no_match, refused, stalled, raced };

  Outcome outcome = Outcome::ran;
  bool input = false;
  bool named = false;  ///< By the settings. The daemon does not start without such a device.
  std::string name;
  std::string fault;                ///< Why it was `refused`.
  std::vector<std::string> others;  ///< The devices that go the same way.
  bool goes_other_way = false;      ///< The name has `no_match`, but for a device that goes the other way.
  int rate = 0;
  Duration latency{};
  int xruns = 0;
  float peak = 0;  ///< Of an input, after the gain; 1 is full scale.
};

enum class PortState : std::uint8_t { free, taken, foreign_address, forbidden };

struct RunningDaemon {
  std::int64_t xruns = 0;
};

struct NetworkFacts {
  std::string address;  ///< `ADDRESS:PORT`
  PortState udp = PortState::free;
  std::optional<PortState> tcp;  ///< Nothing with the web page off.
  std::optional<RunningDaemon> daemon;
  bool loopback = true;
  bool key = false;
  bool control_from = false;
};

struct OutputFacts {
  enum class Reach : std::uint8_t {
    connected,
    listened_to,  ///< A program on this machine holds the port.
    routed,       ///< It is another machine's, and UDP does not say who listens there.
    untried,      ///< Trying would disturb what is running.
    nobody,
    no_route,
    no_midi,
    own_port,
  };

  std::string name;
  std::string place;  ///< `ADDRESS:PORT`, or part of a MIDI port's name.
  Reach reach = Reach::untried;
};

struct MidiInputFacts {
  std::string name;              ///< Part of a port's name.
  std::optional<bool> connects;  ///< Nothing where trying would disturb what is running.
};

struct FolderFacts {
  std::string path;
  bool readable = true;
  bool empty = false;
  bool is_library = false;
};

struct SongFacts {
  std::string file;
  std::string fault;  ///< Empty if it loads.
  std::vector<std::string> warnings;
};

struct ShowFacts {
  std::vector<DeviceFacts> devices;
  NetworkFacts network;
  std::vector<OutputFacts> outputs;
  std::vector<MidiInputFacts> midi_inputs;
  std::vector<FolderFacts> folders;
  std::optional<SongFacts> song;
  std::optional<std::string> unwritable_trims;
  std::vector<std::string> warnings;  ///< Those of the settings.
};

struct Facts {
  std::string config;  ///< The file; empty for none.
  std::string fault;   ///< What is wrong with it or the flags. Then there is no `show`.
  std::optional<ShowFacts> show;
  MachineFacts machine;
};

}  // namespace tactus::doctor
