#include "daemon/web/site.hpp"

#include <algorithm>
#include <array>

#include "daemon/web/files.hpp"

namespace tactus::web {
namespace {

std::string_view type_of(std::string_view path) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> types{{
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".json", "application/json"},
      {".webmanifest", "application/manifest+json"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
  }};
  const auto* found =
      std::ranges::find_if(types, [&](const auto& type) { return path.ends_with(type.first); });
  return found == types.end() ? "application/octet-stream" : found->second;
}

Response response_of(unsigned status, std::string_view type, std::string_view body) {
  return {status,
          {{"Content-Type", std::string(type)},
           {"X-Content-Type-Options", "nosniff"},
           {"Cache-Control", "no-cache"}},
          std::string(body)};
}

Response file_response(const File& file, std::string_view host) {
  Response response = response_of(200, type_of(file.path), file.content);
  // Isolation gives a page a clock of 5 µs, in place of 100 µs.
  response.headers.emplace_back("Cross-Origin-Embedder-Policy", "require-corp");
  if (file.path.starts_with("/tactus/")) {
    // The library is no secret, and a game's page may import it from here.
    response.headers.emplace_back("Access-Control-Allow-Origin", "*");
    response.headers.emplace_back("Cross-Origin-Resource-Policy", "cross-origin");
  } else if (file.path.ends_with(".html")) {
    // Older Safaris do not count a WebSocket as 'self'. The syntax has no place for an IPv6 address.
    const std::string socket = host.starts_with('[') ? "" : " ws://" + std::string(host);
    // In another site's frame, the console could be pressed by a trick.
    response.headers.emplace_back(
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; connect-src 'self'" + socket +
            "; child-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
    response.headers.emplace_back("Cross-Origin-Opener-Policy", "same-origin");
  }
  return response;
}

}  // namespace

Response json_response(std::string_view json) { return response_of(200, type_of(".json"), json); }

Response bytes_response(std::string_view bytes) { return response_of(200, type_of(""), bytes); }

Response error_response(unsigned status, const std::string& cause) {
  return response_of(status, "text/plain; charset=utf-8", cause + "\n");
}

Response respond(const SiteRequest& request, const Origins& origins) {
  if (const auto refusal = origins.host_refusal(request.host))
    return error_response(Response::forbidden, *refusal);
  if (constexpr std::string_view posts = "/post/";
      request.method == "POST" && request.target.starts_with(posts))
    return {Response::read_on, {}, std::string(request.target.substr(posts.size()))};
  if (request.method != "GET" && request.method != "HEAD") {
    Response response = error_response(405, "commands go over the WebSocket at /ws");
    response.headers.emplace_back("Allow", "GET, HEAD");
    return response;
  }
  std::string_view path = request.target.substr(0, request.target.find('?'));
  if (path == "/ws") {
    if (!request.upgrade) return error_response(400, "/ws is a WebSocket");
    const auto refusal = origins.origin_refusal(request.host, request.origin);
    return refusal ? error_response(Response::forbidden, *refusal) : Response{Response::switching};
  }
  if (constexpr std::string_view notes = "/notes/"; path.starts_with(notes))
    return {Response::deferred, {}, std::string(path.substr(notes.size()))};
  if (path == "/") path = "/index.html";
  if (path == "/play" || path == "/play/") path = "/play.html";

  const auto file = std::ranges::find(files(), path, &File::path);
  if (file == files().end()) return error_response(404, "there is no such page: try / or /play");
  return file_response(*file, request.host);
}

}  // namespace tactus::web
