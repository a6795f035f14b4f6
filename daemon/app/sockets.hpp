// The daemon's UDP port, and the TCP port of the same number.
#pragma once

#include "daemon/app/config/settings.hpp"
#include "daemon/web/web_server.hpp"
#include "lib/platform/udp_socket.hpp"

namespace tactus {

struct Sockets {
  platform::UdpSocket socket;
  std::unique_ptr<web::WebServer> web;  ///< Null with `--no-web`.

  /// Throws `Error` if either is taken.
  static Sockets open(const Settings& settings);
  /// The web console's addresses, the one for this machine first.
  std::vector<std::string> consoles() const;
  /// The lines that tell a user where the daemon is.
  std::vector<std::string> directions() const;
};

web::Origins origins_of(const Settings& settings);

}  // namespace tactus
