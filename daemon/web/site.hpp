// What the daemon answers to an HTTP request. Pure logic.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "daemon/web/origins.hpp"

namespace tactus::web {

struct SiteRequest {
  std::string_view method;
  std::string_view target;
  std::string_view host;
  std::optional<std::string_view> origin;
  bool upgrade = false;  ///< It asks for a WebSocket.
};

struct Response {
  static constexpr unsigned read_on = 100;
  static constexpr unsigned switching = 101;
  static constexpr unsigned deferred = 202;
  static constexpr unsigned forbidden = 403;

  unsigned status = 200;
  std::vector<std::pair<std::string, std::string>> headers;
  std::string body;  ///< Of an error, one line that names the cause.
};

/// One copy serves every connection, however large it is.
using SharedResponse = std::shared_ptr<const Response>;
using Answer = std::function<void(SharedResponse)>;

/// A status of `switching` means that the connection is to become a WebSocket. One of `deferred` means that
/// the song's notes are asked for, at the level that the body names. One of `read_on` means that a page posts
/// a request, whose digest is the body.
Response respond(const SiteRequest& request, const Origins& origins);
Response json_response(std::string_view json);
Response bytes_response(std::string_view bytes);
Response error_response(unsigned status, const std::string& cause);

}  // namespace tactus::web
