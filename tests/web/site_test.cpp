// Who is let in, and what they are given.
#include "daemon/web/site.hpp"

#include "daemon/web/files.hpp"
#include "daemon/web/hub.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::web;

namespace {

const Origins origins({parse_origin("http://localhost:5173"), parse_origin("https://show.example")},
                      "Desk.lan");

unsigned socket_status(std::string_view host, std::optional<std::string_view> origin) {
  return respond({"GET", "/ws", host, origin, true}, origins).status;
}

std::string header(std::string_view path, std::string_view name) {
  for (const auto& [key, value] : respond({"GET", path, "localhost:7440"}, origins).headers) {
    if (key == name) return value;
  }
  return "";
}

}  // namespace

TEST_CASE("an origin is read as it is pasted from an address bar") {
  CHECK(parse_origin(" HTTP://LocalHost:5173/game/index.html?x=1 ") == "http://localhost:5173");
  CHECK(parse_origin("https://show.example:443/") == "https://show.example");
  CHECK(parse_origin("http://show.example:8080#top") == "http://show.example:8080");
  CHECK(parse_origin("http://[::1]:80") == "http://[::1]");
  CHECK(parse_origin("file:///home/game/index.html") == "file://");
  for (const char* text : {"", "localhost:5173", "http://", "://a", "http://a b", "http://*.example",
                           "http://a:99999", "http://a:", "http://user@a"}) {
    CHECK_THROWS_WITH(parse_origin(text), mentions("is not an origin"));
  }
  for (const char* text : {"*", "null"}) CHECK_THROWS_WITH(parse_origin(text), mentions("every site"));
}

TEST_CASE("a WebSocket is for the daemon's own pages, listed sites and programs") {
  for (const std::string host : {"127.0.0.1:7440", "localhost:9000", "192.0.2.7", "[::1]:7440", "[fe80::1]",
                                 "desk:7440", "DESK.local:7440", "desk.lan:7440"}) {
    CAPTURE(host);
    CHECK(socket_status(host, "http://" + host) == 101);
    CHECK(socket_status(host, std::nullopt) == 101);
    CHECK(socket_status(host, "http://localhost:5173") == 101);
    for (const char* other :
         {"http://other.example", "http://localhost:5174", "https://localhost:5173", "http://show.example",
          "https://show.example.other.example", "null", "", "file://"}) {
      CAPTURE(other);
      CHECK(socket_status(host, other) == 403);
    }
  }
  CHECK(socket_status("show.example", "https://show.example") == 101);
  CHECK(socket_status("localhost:80", "http://localhost") == 101);
}

TEST_CASE("a name that another site points at this machine gets nothing") {
  for (const std::string host : {"other.example:7440", "127.0.0.1.other.example", "localhost.other.example",
                                 "desk.other.example", "", ":7440", "localhost:7440; script-src *", "[::1"}) {
    CAPTURE(host);
    CHECK(socket_status(host, "http://" + host) == 403);
    CHECK(socket_status(host, std::nullopt) == 403);
    CHECK(respond({"GET", "/", host}, origins).status == 403);
  }
  CHECK_THAT(respond({"GET", "/", "booth:7440"}, origins).body, mentions("--origin http://booth:7440"));
}

TEST_CASE("only the built-in files are served") {
  for (const File& file : files()) {
    CAPTURE(file.path);
    CHECK(respond({"GET", std::string(file.path) + "?v=1", "localhost"}, origins).body == file.content);
    CHECK(header(file.path, "Content-Type") != "application/octet-stream");
  }
  for (const char* path : {"", "/../CMakeLists.txt", "/tactus/../index.html", "/tactus/", "//", "/%2e%2e/"})
    CHECK(respond({"GET", path, "localhost"}, origins).status == 404);
  CHECK(respond({"GET", "/notes/easy", "elsewhere.example"}, origins).status == 403);
  CHECK(respond({"POST", "/", "localhost"}, origins).status == 405);
  CHECK(respond({"GET", "/ws", "localhost"}, origins).status == 400);
}

TEST_CASE("other sites may import the library, but not read or frame a page") {
  CHECK(header("/tactus/index.js", "Access-Control-Allow-Origin") == "*");
  CHECK(header("/", "Access-Control-Allow-Origin").empty());
  CHECK_THAT(header("/", "Content-Security-Policy"),
             mentions("default-src 'self'") && mentions("frame-ancestors 'none'"));
}

TEST_CASE("other machines cannot take every connection, and give theirs back") {
  Hub hub(origins);
  std::vector<Hub::Seat> seats;
  const auto fill = [&](const proto::Host& host) {
    const std::size_t before = seats.size();
    while (Hub::Seat seat = hub.admit({host, 4000})) seats.push_back(std::move(seat));
    return seats.size() - before;
  };
  CHECK(fill(proto::Host::v4(192, 0, 2, 0)) == 128);
  for (std::uint8_t last = 1; last < 9; ++last) fill(proto::Host::v4(192, 0, 2, last));
  CHECK(seats.size() == 576);
  CHECK(fill(proto::Host::v4(127, 0, 0, 1)) == 64);
  CHECK(seats.front()->stream != seats.back()->stream);
  seats.clear();
  CHECK(fill(proto::Host::v4(192, 0, 2, 0)) == 128);
  Drops drops;
  hub.collect(drops);
  CHECK(drops[Drop::table_full] == 11);
}
