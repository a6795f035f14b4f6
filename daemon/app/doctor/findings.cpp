#include "daemon/app/doctor/findings.hpp"

#include <fmt/core.h>

#include "daemon/platform/advice.hpp"
#include "lib/text/text.hpp"

namespace tactus::doctor {
namespace {

using namespace std::chrono_literals;
using enum Verdict;
using platform::advice;
using Findings = std::vector<Finding>;

/// Timing allows for any latency, but from here on an operator feels it in each command.
constexpr Duration sluggish_output = 250ms;
/// Beats are predicted across an input's latency, but onsets and levels cannot be.
constexpr Duration sluggish_input = 60ms;
/// Half of the 10 ms that people notice.
constexpr Duration late_timer = 5ms;
/// -60 dB.
constexpr float silence = 0.001F;

Finding of_config(const Facts& facts) {
  if (!facts.fault.empty()) {
    return {problem, "configuration", facts.fault,
            "Mend that and run doctor again: devices, ports and outputs were not checked."};
  }
  return {ok, "configuration",
          facts.config.empty() ? "no file; --config FILE checks one" : facts.config + " has no fault"};
}

std::string choose_another(const DeviceFacts& device) {
  if (device.others.empty()) return advice.no_device;
  std::string names;
  for (const std::string& name : device.others) names += (names.empty() ? "" : ", ") + in_quotes(name);
  return "Give --device part of one of these names: " + names + ".";
}

Finding of_device(const DeviceFacts& device, bool daemon_runs) {
  using enum DeviceFacts::Outcome;
  const std::string topic = device.input ? "sound input" : "sound output";
  const std::string name = in_quotes(device.name);
  // PortAudio does not even list a card that is held.
  if (daemon_runs &&
      (device.outcome == no_default || device.outcome == no_match || device.outcome == refused))
    return {warning, topic, "the device is missing or busy",
            "The running Tactus may hold it. End that to check."};
  // With no name given, the daemon falls back on a silent clock. That keeps time, but has nothing to follow.
  const Verdict without = device.named || device.input ? problem : warning;
  const std::string then = without == warning ? ", so Tactus would run on a silent clock" : "";
  switch (device.outcome) {
    case ran: return {ok, topic, fmt::format("{} runs at {} Hz", name, device.rate)};
    case silent_clock:
      if (!device.input) return {ok, topic, "a silent clock, as asked"};
      return {warning, topic, "a silent clock has nothing to follow", "Give --device an input."};
    case no_default: return {without, topic, "no device was found" + then, choose_another(device)};
    case raced: return {without, topic, name + " does not keep time" + then, choose_another(device)};
    case stalled: return {without, topic, name + " opens but does not run" + then, advice.stalled_device};
    case refused:
      return {without, topic, device.fault + then,
              "Close any program that holds it, or choose another with --device."};
    case no_match: break;
  }
  if (device.goes_other_way && !device.input)
    return {problem, topic, name + " is only an input", "For `tactus listen`, check with --listen."};
  return {problem, topic, "no device has " + name + " in its name", choose_another(device)};
}

void add_running_device(const DeviceFacts& device, Findings& findings) {
  const std::string latency = fmt::format("{:.0f} ms {}", to_milliseconds(device.latency),
                                          device.input ? "from the input" : "to the output");
  if (device.latency <= (device.input ? sluggish_input : sluggish_output)) {
    findings.push_back({ok, "latency", latency + ", which timing allows for"});
  } else {
    findings.push_back(
        {warning, "latency",
         latency + (device.input ? ", so onsets and levels come that late" : ", so commands act that late"),
         "Use a wired device and not Bluetooth, or lower audio.buffer_ms or JACK's period."});
  }
  if (device.xruns > 0) {
    findings.push_back({warning, "latency", in_quotes(device.name) + " dropped out during this short trial",
                        "Raise audio.buffer_ms or JACK's period, and close busy programs."});
  }
  if (device.input && device.peak < silence) {
    findings.push_back({warning, "sound input", "it is silent",
                        "Play some music into it; check the cable, the mixer and listen.channel."});
  } else if (device.input && device.peak >= 1) {
    findings.push_back(
        {warning, "sound input", "it clips", "Turn the source down, or lower listen.gain_db."});
  }
}

Finding of_port(const std::string& kind, PortState state, const NetworkFacts& network) {
  const std::string topic = kind + " port";
  const std::string& address = network.address;
  switch (state) {
    case PortState::free: return {ok, topic, address + " is free"};
    case PortState::foreign_address:
      return {problem, topic, address + " is not on an address of this machine",
              fmt::format("Give --bind one that `{}` lists, or 0.0.0.0 for all.", advice.address_lister)};
    case PortState::forbidden:
      return {problem, topic, "this user may not listen on " + address, "Give --port a number above 1023."};
    case PortState::taken: break;
  }
  if (network.daemon) {
    if (kind == "TCP") return {ok, topic, address + " is in use, as it is by a running Tactus's web page"};
    return {warning, topic, "Tactus is already running on " + address,
            "If that is not your show, end it or choose another --port: a second one would be refused."};
  }
  return {problem, topic, "another program holds " + address,
          fmt::format("End it (`{}` names it), or choose another --port{}.", advice.port_lister,
                      kind == "TCP" ? ", or do without the web page with --no-web" : "")};
}

Finding of_access(const NetworkFacts& network) {
  const bool control = network.key || network.control_from;
  if (network.loopback && control) {
    return {warning, "access", "control is set up for other machines, but none can reach " + network.address,
            "Set network.bind to \"0.0.0.0\"."};
  }
  if (network.loopback) return {ok, "access", "only this machine; --bind 0.0.0.0 lets others follow"};
  if (!control) return {ok, "access", "other machines can follow; --key-file lets them send commands"};
  return {ok, "access",
          fmt::format("other machines can follow, and send commands {}{}{}",
                      network.key ? "with the key" : "", network.key && network.control_from ? " or " : "",
                      network.control_from ? "from network.control_from" : "")};
}

void add_network(const NetworkFacts& network, Findings& findings) {
  findings.push_back(of_port("UDP", network.udp, network));
  // A wrong address or a forbidden number is one fault, not two.
  if (network.tcp && (network.udp == PortState::free || network.udp == PortState::taken))
    findings.push_back(of_port("TCP", *network.tcp, network));
  if (network.daemon && network.daemon->xruns > 0) {
    findings.push_back({warning, "latency",
                        fmt::format("the running Tactus counts xruns: {}", network.daemon->xruns),
                        "Raise audio.buffer_ms or JACK's period before its next start."});
  }
  findings.push_back(of_access(network));
}

constexpr const char* not_tried = "not tried, since that could disturb what is running";

std::string no_midi_port(const std::string& name) {
  return "no MIDI port has " + in_quotes(name) + " in its name";
}

/// None is a problem: the daemon keeps trying each output, and tools may start after it.
Finding of_output(const OutputFacts& output) {
  using enum OutputFacts::Reach;
  const auto finding = [&](Verdict verdict, const std::string& text, const std::string& what_to_do = {}) {
    return Finding{verdict, "output", output.name + ": " + text, what_to_do};
  };
  switch (output.reach) {
    case connected: return finding(ok, "it connects");
    case listened_to: return finding(ok, "a program listens on " + output.place);
    case routed:
      return finding(ok, "there is a route to " + output.place,
                     "Only the tool can say that messages arrive: `tactus ctl test NAME` sends some.");
    case untried: return finding(ok, not_tried);
    case nobody:
      return finding(warning, "nothing listens on " + output.place,
                     "Start the tool and turn on its input for that port, or give PRESET@HOST:PORT.");
    case no_route:
      return finding(warning, "there is no route to " + output.place,
                     "Connect this machine to that network, or mend the address.");
    case own_port:
      return finding(warning, output.place + " is Tactus's own port", "Give the port of the tool.");
    case no_midi: break;
  }
  if (output.place.empty()) return finding(warning, advice.no_own_midi_port, advice.own_midi_port);
  return finding(warning, no_midi_port(output.place), advice.named_midi_port);
}

/// As with an output, the daemon keeps trying.
Finding of_midi_input(const MidiInputFacts& input) {
  if (!input.connects) return {ok, "MIDI input", in_quotes(input.name) + ": " + not_tried};
  if (*input.connects) return {ok, "MIDI input", in_quotes(input.name) + " connects"};
  return {warning, "MIDI input", no_midi_port(input.name), advice.named_midi_port};
}

Finding of_folder(const FolderFacts& folder) {
  const std::string topic = folder.is_library ? "library" : "media folder";
  if (!folder.readable) return {problem, topic, folder.path + " cannot be read", advice.unreadable_folder};
  if (folder.empty)
    return {warning, topic, folder.path + " is empty", "Put the songs there, or mount their drive."};
  return {ok, topic, folder.path + " can be read"};
}

void add_song(const SongFacts& song, Findings& findings) {
  findings.push_back(song.fault.empty() ? Finding{ok, "song", song.file + " loads"}
                                        : Finding{problem, "song", song.fault, "Mend the file, or [song]."});
  for (const std::string& line : song.warnings)
    findings.push_back({warning, "song", line, "Play it through before the show."});
}

void add_show(const ShowFacts& show, Findings& findings) {
  for (const DeviceFacts& device : show.devices) {
    findings.push_back(of_device(device, show.network.daemon.has_value()));
    if (device.outcome == DeviceFacts::Outcome::ran) add_running_device(device, findings);
  }
  add_network(show.network, findings);
  for (const OutputFacts& output : show.outputs) findings.push_back(of_output(output));
  if (show.unwritable_trims) {
    findings.push_back({warning, "output", "`tactus ctl save` cannot write " + *show.unwritable_trims,
                        "Keep the configuration in a folder that this user can write."});
  }
  for (const std::string& line : show.warnings)
    findings.push_back({warning, "output", line, "Check its timing with `tactus ctl test` before the show."});
  for (const MidiInputFacts& input : show.midi_inputs) findings.push_back(of_midi_input(input));
  for (const FolderFacts& folder : show.folders) findings.push_back(of_folder(folder));
  if (show.song) add_song(*show.song, findings);
}

Finding of_priority(const MachineFacts& machine) {
  if (machine.realtime_priority) return {ok, "priority", "real-time priority is allowed"};
  return {warning, "priority",
          "real-time priority is not allowed, so a busy machine can make the sound drop out",
          advice.no_priority};
}

Finding of_timers(const MachineFacts& machine) {
  const std::string text =
      fmt::format("99 in 100 wake within {:.1f} ms", to_milliseconds(machine.timer_lateness));
  if (machine.timer_lateness <= late_timer) return {ok, "timers", text};
  return {warning, "timers", text + ", so outputs can be that late; games are not affected",
          "Close busy programs, and turn off power saving."};
}

}  // namespace

std::vector<Finding> diagnose(const Facts& facts) {
  Findings findings{of_config(facts)};
  if (facts.show) add_show(*facts.show, findings);
  if (!facts.machine.decoder_fault.empty()) {
    findings.push_back({problem, "audio files", facts.machine.decoder_fault, advice.no_ffmpeg});
  }
  findings.push_back(of_priority(facts.machine));
  findings.push_back(of_timers(facts.machine));
  return findings;
}

}  // namespace tactus::doctor
