// MIDI by the system's own means, which on Linux is the ALSA sequencer.
#include <RtMidi.h>

#include <atomic>
#include <optional>
#include <regex>
#include <utility>
#include <vector>

#include "daemon/outputs/ports/midi_connection.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

class RtMidiConnection final : public MidiConnection {
 public:
  /// Throws `RtMidiError`.
  RtMidiConnection(RtMidi::Api system, std::string name, MidiWay way) : name_(std::move(name)), way_(way) {
    if (way == MidiWay::out) {
      midi_ = &out_.emplace(system, client_name);
    } else {
      midi_ = &in_.emplace(system, client_name);
      // Timecode and clock are wanted, and active sensing is not.
      in_->ignoreTypes(false, false, true);
      arrived_.set_open(true);
      in_->setCallback(
          [](double, std::vector<unsigned char>* message, void* arrived) {
            static_cast<Mailbox*>(arrived)->put(*message, std::chrono::steady_clock::now());
          },
          &arrived_);
    }
    midi_->setErrorCallback([](RtMidiError::Type, const std::string&,
                               void* failed) { *static_cast<std::atomic<bool>*>(failed) = true; },
                            &failed_);
  }

  bool open() {
    const auto port = name_.empty() ? std::nullopt : find();
    if (!name_.empty() && !port) return false;
    port ? midi_->openPort(*port, port_name(way_)) : midi_->openVirtualPort(port_name(way_));
    return !failed_;
  }

  bool send(const TimedBytes& message) override {
    out_->sendMessage(message.bytes.data(), message.bytes.size());
    return !failed_;
  }

  std::optional<TimedBytes> receive(const std::stop_token& stop) override {
    return arrived_.take(stop, std::chrono::milliseconds{200});
  }

  bool is_there() override { return (name_.empty() || find()) && !failed_; }

  void add_ports(std::vector<std::string>& names) {
    // ALSA adds numbers, which change when the device is plugged in again.
    static const std::regex numbers(" [0-9]+:[0-9]+$");
    for (unsigned port = 0; port < midi_->getPortCount(); ++port)
      names.push_back(std::regex_replace(midi_->getPortName(port), numbers, ""));
  }

 private:
  std::optional<unsigned> find() {
    for (unsigned port = 0; port < midi_->getPortCount(); ++port) {
      if (contains_word(midi_->getPortName(port), name_)) return port;
    }
    return std::nullopt;
  }

  std::string name_;
  MidiWay way_;
  std::atomic<bool> failed_ = false;
  Mailbox arrived_;
  std::optional<RtMidiOut> out_;
  std::optional<RtMidiIn> in_;
  RtMidi* midi_ = nullptr;  ///< The one of those that there is.
};

std::vector<RtMidi::Api> usable_systems() {
  std::vector<RtMidi::Api> systems;
  RtMidi::getCompiledApi(systems);
  // Its JACK client does not notice that the server has died, and then spins for ever once its ring is full.
  std::erase(systems, RtMidi::UNIX_JACK);
  return systems;
}

}  // namespace

std::vector<std::string> rtmidi_ports(MidiWay way) {
  std::vector<std::string> names;
  for (const RtMidi::Api system : usable_systems()) {
    try {
      RtMidiConnection(system, "", way).add_ports(names);
    } catch (const RtMidiError&) {
      continue;
    }
  }
  return names;
}

std::unique_ptr<MidiConnection> connect_by_rtmidi(const std::string& name, MidiWay way) {
  for (const RtMidi::Api system : usable_systems()) {
    try {
      auto connection = std::make_unique<RtMidiConnection>(system, name, way);
      if (connection->open()) return connection;
    } catch (const RtMidiError&) {
      continue;
    }
  }
  return nullptr;
}

}  // namespace tactus
