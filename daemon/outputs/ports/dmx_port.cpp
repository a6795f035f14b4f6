// DMX leaves from a thread of its own, since a frame of many universes would keep a tick waiting.
#include <tactus/error.hpp>

#include <algorithm>
#include <thread>
#include <utility>

#include "daemon/outputs/dmx_packets.hpp"
#include "daemon/outputs/ports/mailbox.hpp"
#include "daemon/outputs/ports/port.hpp"
#include "daemon/platform/multicast_socket.hpp"
#include "lib/platform/address_text.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

class DmxPort final : public Port {
 public:
  DmxPort(const OutputSettings& output, PortNews news)
      : to_(output.to), through_(output.interface_address), news_(std::move(news)) {
    if (to_.port != 0 && !to_.host.is_v4()) throw Error("DMX needs an IPv4 address");
    mailbox_.set_open(true);
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
  }

  bool send(proto::ByteView message, LocalTime /*due*/) override { return mailbox_.put(message); }

 private:
  void run(const std::stop_token& stop) {
    LocalTime warn_at;
    for (;;) {
      const auto message = mailbox_.take(stop, 1s);
      if (!message && stop.stop_requested()) return;
      if (!message || send_now(message->bytes) || std::chrono::steady_clock::now() < warn_at) continue;
      warn_at = std::chrono::steady_clock::now() + 30s;
      news_.warn(to_.port == 0 ? "sACN cannot be multicast; check the network, and the output's interface"
                               : "there is no way to " + platform::to_string(to_) + "; still trying");
    }
  }

  bool send_now(proto::ByteView packet) {
    if (to_.port != 0) return socket_.send(packet, to_);
    const proto::Endpoint group{dmx::sacn_group_of(packet), dmx::sacn_port};
    if (through_) return socket_.send(packet, group, *through_);
    if (socket_.send(packet, group)) return true;
    // A lighting network has no gateway, and so the system has no route for a group.
    if (const LocalTime now = std::chrono::steady_clock::now(); now >= look_at_) {
      look_at_ = now + 1s;
      interfaces_ = platform::all_interfaces();
      if (interfaces_.size() > 1) interfaces_.pop_back();
    }
    return std::ranges::count_if(interfaces_, [&](const proto::Host& through) {
             return socket_.send(packet, group, through);
           }) > 0;
  }

  proto::Endpoint to_;
  std::optional<proto::Host> through_;
  PortNews news_;
  platform::MulticastSocket socket_;
  std::vector<proto::Host> interfaces_;
  LocalTime look_at_;
  Mailbox mailbox_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Port> open_dmx_port(const OutputSettings& output, PortNews news) {
  return std::make_unique<DmxPort>(output, std::move(news));
}

}  // namespace tactus
