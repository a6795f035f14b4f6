// RtMidi on a thread of its own, since a dead JACK server hangs it.
#include <RtMidi.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "daemon/outputs/ports/mailbox.hpp"
#include "daemon/outputs/ports/port.hpp"
#include "daemon/platform/advice.hpp"
#include "daemon/platform/jack.hpp"
#include "daemon/platform/process.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

class MidiPort final : public Port {
 public:
  MidiPort(std::string name, PortNews news)
      : name_(std::move(name)),
        news_(std::move(news)),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  bool send(proto::ByteView message) override { return mailbox_.put(message); }

 private:
  void run(const std::stop_token& stop) {
    for (bool said = false; !stop.stop_requested(); mailbox_.take(stop, 500ms)) {
      const std::unique_ptr<RtMidiOut> midi = open();
      if (!midi) {
        if (!std::exchange(said, true)) {
          news_.warn((name_.empty() ? platform::advice.no_own_midi_port
                                    : "no MIDI port has " + in_quotes(name_) + " in its name") +
                     "; still trying");
        }
        continue;
      }
      mailbox_.set_open(true);
      news_.connected();
      news_.say(name_.empty() ? "connected as the MIDI port Tactus"
                              : "connected to the MIDI port " + in_quotes(name_));
      talk(*midi, stop);
      mailbox_.set_open(false);
      if (!stop.stop_requested()) news_.warn("lost the MIDI port; trying again");
      said = true;
    }
  }

  /// With the first of RtMidi's systems that works and has the port.
  std::unique_ptr<RtMidiOut> open() {
    const platform::MutedLibraries muted;
    std::vector<RtMidi::Api> systems;
    RtMidi::getCompiledApi(systems);
    for (const RtMidi::Api system : systems) {
      // With no server, RtMidi 5 leaks a ring of 16 KB at each try.
      if (system == RtMidi::UNIX_JACK && !platform::jack_answers()) continue;
      try {
        auto midi = std::make_unique<RtMidiOut>(system, "Tactus");
        midi->setErrorCallback(
            [](RtMidiError::Type, const std::string&, void* failed) { *static_cast<bool*>(failed) = true; },
            &failed_);
        failed_ = false;
        const auto port = name_.empty() ? std::nullopt : find(*midi);
        if (!name_.empty() && !port) continue;
        port ? midi->openPort(*port, "clock") : midi->openVirtualPort("clock");
        if (!failed_) return midi;
      } catch (const RtMidiError&) {
        continue;
      }
    }
    return nullptr;
  }

  std::optional<unsigned> find(RtMidiOut& midi) const {
    for (unsigned port = 0; port < midi.getPortCount(); ++port) {
      if (contains_word(midi.getPortName(port), name_)) return port;
    }
    return std::nullopt;
  }

  /// Until the port is gone, or is closing and has sent all that it was given.
  void talk(RtMidiOut& midi, const std::stop_token& stop) {
    for (LocalTime look_at; !failed_;) {
      const auto message = mailbox_.take(stop, 500ms);
      if (!message && stop.stop_requested()) return;
      if (message) midi.sendMessage(message->data(), message->size());
      // Sending to a device that was unplugged is no error.
      if (const LocalTime now = std::chrono::steady_clock::now(); !name_.empty() && now >= look_at) {
        look_at = now + 500ms;
        if (!find(midi)) return;
      }
    }
  }

  std::string name_;
  PortNews news_;
  bool failed_ = false;  ///< The port's thread's.
  Mailbox mailbox_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Port> open_midi_port(const std::string& name, PortNews news) {
  return std::make_unique<MidiPort>(name, std::move(news));
}

}  // namespace tactus
