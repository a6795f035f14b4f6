// An open way to a MIDI port, by one of the system's means. Use it from one thread.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "daemon/outputs/ports/mailbox.hpp"

namespace tactus {

enum class MidiWay : std::uint8_t { out, in };

class MidiConnection {
 public:
  /// What other programs see.
  static constexpr const char* client_name = "Tactus";
  static constexpr const char* port_name(MidiWay way) { return way == MidiWay::out ? "clock" : "in"; }

  MidiConnection() = default;
  MidiConnection(const MidiConnection&) = delete;
  MidiConnection& operator=(const MidiConnection&) = delete;
  virtual ~MidiConnection() = default;

  /// False if the connection is of no more use.
  virtual bool send(const TimedBytes& message) = 0;
  /// How long before its time it needs a message. With none, it sends each at once.
  virtual Duration delay() const { return {}; }
  /// Waits a little for the next that has come in, or not at all once the thread is to stop.
  virtual std::optional<TimedBytes> receive(const std::stop_token& stop) = 0;
  /// Sending to a device that was unplugged is no error, so ask this now and then.
  virtual bool is_there() = 0;
};

/// To the port with `name` in its name; or, with no name, from a port of our own. Null if that cannot be had.
std::unique_ptr<MidiConnection> connect_by_rtmidi(const std::string& name, MidiWay way);
/// The same, on Linux alone. Give each name a thread of its own.
std::unique_ptr<MidiConnection> connect_by_jack(const std::string& name, MidiWay way);

/// The ports that those could connect to.
std::vector<std::string> rtmidi_ports(MidiWay way);
std::vector<std::string> jack_midi_ports(MidiWay way);

}  // namespace tactus
