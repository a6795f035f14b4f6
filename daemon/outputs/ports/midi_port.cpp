// A MIDI connection on a thread of its own, since a JACK server that is held up makes its clients wait.
#include <memory>
#include <thread>
#include <utility>

#include "daemon/outputs/ports/mailbox.hpp"
#include "daemon/outputs/ports/midi_connection.hpp"
#include "daemon/outputs/ports/port.hpp"
#include "daemon/platform/advice.hpp"
#include "daemon/platform/process.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

class MidiPort final : public Port {
 public:
  /// With a listener, it is an input.
  MidiPort(std::string name, PortNews news, MidiListener hear)
      : name_(std::move(name)),
        news_(std::move(news)),
        hear_(std::move(hear)),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  bool send(proto::ByteView message, LocalTime due) override { return !hear_ && mailbox_.put(message, due); }

 private:
  void run(const std::stop_token& stop) {
    for (bool said = false; !stop.stop_requested(); mailbox_.take(stop, 500ms)) {
      const std::unique_ptr<MidiConnection> midi = open();
      if (!midi) {
        if (!std::exchange(said, true)) {
          news_.warn((name_.empty() ? platform::advice.no_own_midi_port
                                    : "no MIDI port has " + in_quotes(name_) + " in its name") +
                     "; still trying");
        }
        continue;
      }
      mailbox_.set_open(true);
      news_.connected({midi->delay()});
      news_.say(name_.empty() ? "connected as the MIDI port Tactus"
                              : "connected to the MIDI port " + in_quotes(name_));
      talk(*midi, stop);
      mailbox_.set_open(false);
      if (!stop.stop_requested()) news_.warn("lost the MIDI port; trying again");
      said = true;
    }
  }

  std::unique_ptr<MidiConnection> open() const {
    const platform::MutedLibraries muted;
    const MidiWay way = hear_ ? MidiWay::in : MidiWay::out;
    auto midi = connect_by_rtmidi(name_, way);
#ifdef __linux__
    if (!midi) midi = connect_by_jack(name_, way);
#endif
    return midi;
  }

  /// Until the port is gone, or is closing and has sent all that it was given.
  void talk(MidiConnection& midi, const std::stop_token& stop) {
    for (LocalTime look_at;;) {
      auto message = hear_ ? midi.receive(stop) : mailbox_.take(stop, 500ms);
      if (stop.stop_requested() && (hear_ || !message)) return;
      if (message && hear_) hear_(std::move(message->bytes), message->time);
      if (message && !hear_ && !midi.send(*message)) return;
      if (const LocalTime now = std::chrono::steady_clock::now(); now >= look_at) {
        look_at = now + 500ms;
        if (!midi.is_there()) return;
      }
    }
  }

  std::string name_;
  PortNews news_;
  MidiListener hear_;
  Mailbox mailbox_;
  std::jthread thread_;
};

std::vector<std::string> other_ports(MidiWay way) {
  std::vector<std::string> names = rtmidi_ports(way);
#ifdef __linux__
  for (std::string& name : jack_midi_ports(way)) names.push_back(std::move(name));
#endif
  std::erase_if(names, [](const std::string& name) { return name.starts_with(MidiConnection::client_name); });
  return names;
}

}  // namespace

MidiPorts list_midi_ports() {
  const platform::MutedLibraries muted;
  return {other_ports(MidiWay::out), other_ports(MidiWay::in)};
}

std::unique_ptr<Port> open_midi_port(const std::string& name, PortNews news) {
  return std::make_unique<MidiPort>(name, std::move(news), nullptr);
}

std::unique_ptr<Port> open_midi_input(const std::string& name, PortNews news, MidiListener hear) {
  return std::make_unique<MidiPort>(name, std::move(news), std::move(hear));
}

}  // namespace tactus
