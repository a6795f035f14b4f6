#include "daemon/app/sockets.hpp"

#include <fmt/core.h>

#include "daemon/platform/machine.hpp"

namespace tactus {

web::Origins origins_of(const Settings& settings) { return {settings.origins, platform::machine_name()}; }

Sockets Sockets::open(const Settings& settings) {
  // A free UDP port may be taken for TCP.
  for (int tries_left = settings.bind.port == 0 ? 50 : 0;; --tries_left) {
    auto socket = platform::UdpSocket::bound_to(settings.bind);
    try {
      auto web =
          settings.web ? std::make_unique<web::WebServer>(socket.local(), origins_of(settings)) : nullptr;
      return {std::move(socket), std::move(web)};
    } catch (const Error&) {
      if (tries_left == 0) throw;
    }
  }
}

std::vector<std::string> Sockets::consoles() const {
  if (!web) return {};
  const proto::Endpoint local = socket.local();
  std::vector<proto::Host> hosts{local.host};
  if (local.host.is_any()) {
    constexpr std::size_t most_named = 4;
    hosts = platform::machine_addresses();
    hosts.insert(hosts.begin(), proto::Host::v4(127, 0, 0, 1));
    hosts.resize(std::min(hosts.size(), most_named));
  }
  std::vector<std::string> addresses;
  addresses.reserve(hosts.size());
  for (const proto::Host& host : hosts)
    addresses.push_back("http://" + platform::to_string({host, local.port}) + "/");
  return addresses;
}

std::vector<std::string> Sockets::directions() const {
  std::vector<std::string> lines{"listening on " + platform::to_string(socket.local())};
  for (const std::string& console : consoles())
    lines.push_back(fmt::format("console: {0}  game: {0}play", console));
  return lines;
}

}  // namespace tactus
