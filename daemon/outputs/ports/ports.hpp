#pragma once

#include <map>

#include "daemon/outputs/output_settings.hpp"
#include "daemon/outputs/ports/link_peer.hpp"
#include "daemon/outputs/ports/port.hpp"

namespace tactus {

/// The ports of the configured outputs, by name; the MIDI inputs; and the one peer of Link. Belongs to the
/// engine's thread.
class Ports {
 public:
  struct Hooks {
    /// These four are called from any thread.
    std::function<void(std::string line)> warn;
    std::function<void(std::string line)> say;
    std::function<void(std::string output, PortFacts)> connected;
    MidiListener hear_midi;
    /// Frees something on another thread.
    std::function<void(std::shared_ptr<const void>)> discard;
  };

  explicit Ports(Hooks hooks) : hooks_(std::move(hooks)) {}

  /// Opens the ports that are new and gives up those that are gone. One that will not open is reported.
  void configure(std::span<const OutputSettings> outputs);
  /// False if the message was dropped.
  bool send(const std::string& output, proto::ByteView message, LocalTime due);
  /// Keeps an input open for each of these names, and no other.
  void listen_to_midi(const std::vector<std::string>& names);

  /// While following, Tactus never moves the peers, whatever its outputs are.
  void follow_link(bool following);
  void lead(const LinkPulse& pulse);
  /// Only while following.
  LinkReading read_link(Quarters bar) { return link_->read(bar); }
  /// See `LinkPeer`.
  std::optional<LinkTransport> share_link_transport(bool playing, DaemonTime since, Quarters bar) {
    return link_ ? link_->share_transport(playing, since, bar) : std::nullopt;
  }

 private:
  struct Open {
    OutputSettings settings;
    std::shared_ptr<Port> port;
  };

  PortNews news_of(const std::string& what) const;
  std::unique_ptr<Port> open(const OutputSettings& output) const;
  void update_link();

  Hooks hooks_;
  std::map<std::string, Open> ports_;
  std::map<std::string, std::shared_ptr<Port>> midi_inputs_;
  bool has_link_output_ = false;
  bool following_ = false;
  std::shared_ptr<LinkPeer> link_;
  bool link_follows_ = false;
};

}  // namespace tactus
