#pragma once

// Boost 1.74 uses std::exchange without including it.
#include <utility>
//
#include <boost/asio/ip/tcp.hpp>

#include "daemon/web/hub.hpp"

namespace tactus::web {

/// Answers HTTP requests on `socket` until it ends or becomes a WebSocket. `hub` must outlive it.
void serve(boost::asio::ip::tcp::socket socket, Hub::Seat seat, Hub& hub);

}  // namespace tactus::web
