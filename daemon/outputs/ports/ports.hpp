#pragma once

#include <map>

#include "daemon/outputs/output_settings.hpp"
#include "daemon/outputs/ports/link_peer.hpp"
#include "daemon/outputs/ports/port.hpp"

namespace tactus {

/// The ports of the configured outputs, by name, and the one peer of Link. Belongs to the engine's thread.
class Ports {
 public:
  struct Hooks {
    /// These three are called from any thread.
    std::function<void(std::string line)> warn;
    std::function<void(std::string line)> say;
    std::function<void(std::string output)> connected;
    /// Frees something on another thread.
    std::function<void(std::shared_ptr<const void>)> discard;
  };

  explicit Ports(Hooks hooks) : hooks_(std::move(hooks)) {}

  /// Opens the ports that are new and gives up those that are gone. One that will not open is reported.
  void configure(std::span<const OutputSettings> outputs);
  /// False if the message was dropped.
  bool send(const std::string& output, proto::ByteView message);

  /// While following, Tactus never moves the peers, whatever its outputs are.
  void follow_link(bool following);
  void lead(const LinkPulse& pulse);
  /// Only while following.
  LinkReading read_link(Quarters bar) { return link_->read(bar); }

 private:
  struct Open {
    OutputSettings settings;
    std::shared_ptr<Port> port;
  };

  std::unique_ptr<Port> open(const OutputSettings& output) const;
  void update_link();

  Hooks hooks_;
  std::map<std::string, Open> ports_;
  bool has_link_output_ = false;
  bool following_ = false;
  std::shared_ptr<LinkPeer> link_;
  bool link_follows_ = false;
};

}  // namespace tactus
