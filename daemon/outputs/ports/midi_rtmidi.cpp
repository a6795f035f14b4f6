// MIDI by the system's own means, which on Linux is the ALSA sequencer.
#include <RtMidi.h>

#include <optional>
#include <utility>
#include <vector>

#include "daemon/outputs/ports/midi_connection.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

class RtMidiConnection final : public MidiConnection {
 public:
  /// Throws `RtMidiError`.
  RtMidiConnection(RtMidi::Api system, std::string name)
      : name_(std::move(name)), midi_(system, client_name) {
    midi_.setErrorCallback(
        [](RtMidiError::Type, const std::string&, void* failed) { *static_cast<bool*>(failed) = true; },
        &failed_);
  }

  bool open() {
    const auto port = name_.empty() ? std::nullopt : find();
    if (!name_.empty() && !port) return false;
    port ? midi_.openPort(*port, port_name) : midi_.openVirtualPort(port_name);
    return !failed_;
  }

  bool send(proto::ByteView message) override {
    midi_.sendMessage(message.data(), message.size());
    return !failed_;
  }

  bool is_there() override { return (name_.empty() || find()) && !failed_; }

 private:
  std::optional<unsigned> find() {
    for (unsigned port = 0; port < midi_.getPortCount(); ++port) {
      if (contains_word(midi_.getPortName(port), name_)) return port;
    }
    return std::nullopt;
  }

  std::string name_;
  bool failed_ = false;
  RtMidiOut midi_;
};

}  // namespace

std::unique_ptr<MidiConnection> connect_by_rtmidi(const std::string& name) {
  std::vector<RtMidi::Api> systems;
  RtMidi::getCompiledApi(systems);
  // Its JACK client does not notice that the server has died, and then spins for ever once its ring is full.
  std::erase(systems, RtMidi::UNIX_JACK);
  for (const RtMidi::Api system : systems) {
    try {
      auto connection = std::make_unique<RtMidiConnection>(system, name);
      if (connection->open()) return connection;
    } catch (const RtMidiError&) {
      continue;
    }
  }
  return nullptr;
}

}  // namespace tactus
