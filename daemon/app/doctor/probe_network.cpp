#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>
#include <nlohmann/json.hpp>
#include <tactus/client.hpp>

#include <atomic>
#include <future>
#include <mutex>

#include "daemon/app/doctor/probe.hpp"
#include "daemon/outputs/ports/asio_address.hpp"
#include "daemon/outputs/ports/port.hpp"
#include "daemon/platform/machine.hpp"
#include "lib/platform/address_text.hpp"

namespace tactus::doctor {
namespace {

using namespace std::chrono_literals;
using asio::ip::tcp;
using asio::ip::udp;
using Reach = OutputFacts::Reach;

/// Binds as the daemon would, and lets go at once.
template <class Transport>
PortState port_state(const proto::Endpoint& local) {
  asio::io_context io;
  typename Transport::socket socket(io);
  const typename Transport::endpoint endpoint(asio_address(local), local.port);
  asio::error_code fault;
  if (socket.open(endpoint.protocol(), fault)) return PortState::foreign_address;
  if (!local.host.is_v4()) socket.set_option(asio::ip::v6_only(false));
  // Connections of an earlier run that are still closing do not hold the port.
  socket.set_option(
      asio::socket_base::reuse_address(std::is_same_v<Transport, tcp> && platform::asks_to_reuse_ports));
  if (!socket.bind(endpoint, fault)) return PortState::free;
  if (fault == asio::error::address_in_use) return PortState::taken;
  return fault == asio::error::access_denied ? PortState::forbidden : PortState::foreign_address;
}

std::optional<RunningDaemon> ask_daemon(proto::Endpoint at) {
  if (at.host.is_any()) at.host = proto::Host::v4(127, 0, 0, 1);
  Client client = Client::connect({.server = platform::to_string(at)});
  const Reply reply = client.reply(client.send({"status"}), Duration::max()).value();
  if (client.sync().boot == 0) return std::nullopt;
  const auto status = nlohmann::json::parse(reply.text, nullptr, false);
  const bool counted = status.contains("xruns") && status["xruns"].is_number_integer();
  return RunningDaemon{counted ? status["xruns"].get<std::int64_t>() : 0};
}

/// Connecting a UDP socket sends nothing: it only looks up the route.
Reach reach_by_udp(const proto::Endpoint& to, const proto::Endpoint& own) {
  asio::io_context io;
  udp::socket socket(io);
  const udp::endpoint endpoint(asio_address(to), to.port);
  asio::error_code fault;
  if (socket.open(endpoint.protocol(), fault)) return Reach::no_route;
  socket.set_option(asio::socket_base::broadcast(true));
  if (socket.connect(endpoint, fault)) return Reach::no_route;
  if (!to.host.is_loopback() && socket.local_endpoint().address() != endpoint.address()) return Reach::routed;
  if (to.port == own.port && (own.host.is_any() || own.host == to.host)) return Reach::own_port;
  // Two outputs to one port must not take each other's trial for a listener.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  const PortState state = port_state<udp>(to);
  return state == PortState::taken  ? Reach::listened_to
         : state == PortState::free ? Reach::nobody
                                    : Reach::routed;
}

/// A port's first word tells how its first attempt went.
bool connects(const std::function<std::unique_ptr<Port>(const PortNews&)>& open) {
  std::atomic<bool> connected = false;
  std::once_flag first;
  std::promise<void> spoke;
  const std::future<void> has_spoken = spoke.get_future();
  const auto speak = [&](const std::string&) { std::call_once(first, [&] { spoke.set_value(); }); };
  const PortNews news{speak, speak, [&](PortFacts) { connected = true; }};
  const auto port = open(news);
  has_spoken.wait_for(10s);
  return connected;
}

}  // namespace

NetworkFacts probe_network(const Settings& settings) {
  NetworkFacts facts{.address = platform::to_string(settings.bind),
                     .udp = port_state<udp>(settings.bind),
                     .loopback = settings.bind.host.is_loopback(),
                     .key = !settings.access.key.empty(),
                     .control_from = !settings.access.control_from.empty()};
  if (settings.web) facts.tcp = port_state<tcp>(settings.bind);
  if (facts.udp == PortState::taken) facts.daemon = ask_daemon(settings.bind);
  return facts;
}

OutputFacts probe_output(const OutputSettings& output, const proto::Endpoint& own, bool daemon_runs) {
  const bool midi = output.protocol == Protocol::midi;
  OutputFacts facts{output.name, midi ? output.midi_port : platform::to_string(output.to)};
  // A peer that joins Link can move its tempo, and a second connection can displace a running daemon's.
  if (output.to.port != 0 && output.protocol != Protocol::os2l) {
    facts.reach = reach_by_udp(output.to, own);
  } else if ((midi || output.protocol == Protocol::os2l) && !daemon_runs) {
    const auto open = [&](const PortNews& news) {
      return midi ? open_midi_port(output.midi_port, news) : open_os2l_port(output, news);
    };
    facts.reach = connects(open) ? Reach::connected : midi ? Reach::no_midi : Reach::nobody;
  }
  return facts;
}

MidiInputFacts probe_midi_input(const std::string& name) {
  return {name, connects([&](const PortNews& news) {
            return open_midi_input(name, news, [](const proto::Bytes&, LocalTime) {});
          })};
}

}  // namespace tactus::doctor
