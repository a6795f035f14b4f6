// The real daemon's TCP port.
#include "daemon/web/web_server.hpp"
#include "lib/platform/crypto.hpp"
#include "tests/e2e/status.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/osc_peer.hpp"
#include "tests/web/web_peer.hpp"

using namespace tactus;
using namespace tactus::test;
using nlohmann::json;

namespace {

Words quiet(const std::string& command, const Words& more = {}) {
  Words words{command, "--device", "null"};
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

template <class Condition>
void await_status(const Daemon& daemon, Condition holds) {
  for (const LocalTime end = now() + patience; !holds(status_of(daemon));) REQUIRE(now() < end);
}

}  // namespace

TEST_CASE("the daemon prints its pages' address and serves them", "[threads]") {
  Daemon daemon(quiet("demo"));
  CHECK_THAT(daemon.await_line("console: "), mentions("http://" + daemon.server() + "/play"));
  WebPeer browser(daemon.port());
  const WebPeer::Page page = browser.get("/");
  CHECK(page.status == 200);
  CHECK_THAT(page.body, mentions("<title>"));
  browser.write("HEAD / HTTP/1.1\r\nHost: localhost\r\nCookie: a=" + std::string(20'000, 'x') + "\r\n\r\n");
  CHECK_THAT(browser.read_page(false).headers,
             mentions("Content-Length: " + std::to_string(page.body.size())));
  CHECK_THAT(browser.get("/tactus/index.js").headers, mentions("text/javascript"));
  CHECK(browser.get("/nothing").status == 404);
  daemon.stop();
}

TEST_CASE("notes are made from the audio that plays, for all who ask", "[threads]") {
  Daemon daemon(quiet("metronome"));
  WebPeer browser(daemon.port());
  CHECK(json::parse(browser.get("/notes/easy").body).is_null());
  const WebPeer::Page refusal = browser.get("/notes/expert");
  CHECK(refusal.status == 404);
  CHECK_THAT(refusal.body, mentions("easy, normal and hard"));

  REQUIRE(daemon.ctl({"load", ":demo"}).status == 0);
  const std::string question = "GET /notes/hard HTTP/1.1\r\nHost: localhost\r\n\r\n";
  WebPeer(daemon.port()).write(question);  // It leaves without its answer.
  WebPeer other(daemon.port());
  other.write(question);
  const WebPeer::Page hard = browser.get("/notes/hard");
  CHECK(other.read_page().body == hard.body);
  CHECK_THAT(hard.headers, mentions("application/json") && !mentions("Access-Control-Allow-Origin"));
  const json easy = json::parse(browser.get("/notes/easy").body);
  CHECK(easy["audio"].is_null());
  CHECK(easy["notes"].size() > 20);
  CHECK(easy["notes"].size() < json::parse(hard.body)["notes"].size());

  // The daemon ends cleanly while a question is open.
  REQUIRE(daemon.ctl({"load", ":demo"}).status == 0);
  other.write(question);
  CHECK(browser.get("/").status == 200);
  daemon.stop();
}

TEST_CASE("what is not a request is refused, and the daemon goes on", "[threads]") {
  Daemon daemon(quiet("metronome"));
  for (const std::string& bytes :
       {std::string("\x16\x03\x01 hello\r\n\r\n"),
        "GET / HTTP/1.1\r\nHost: localhost\r\nX: " + std::string(33'000, 'x'),
        std::string("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")}) {
    WebPeer peer(daemon.port());
    peer.write(bytes);
    CHECK(peer.read_page().status / 100 == 4);
    peer.await_close();
  }
  {
    WebPeer browser(daemon.port());
    REQUIRE(browser.upgrade().status == 101);
    browser.send(proto::Bytes(1201));
    browser.await_close();
  }
  await_status(daemon, [](const json& status) { return status["drops"]["malformed"] == 3; });
  WebPeer browser(daemon.port());
  REQUIRE(browser.upgrade().status == 101);
  browser.send(proto::Bytes{});
  browser.send(proto::Bytes{1, 2, 3});
  browser.send(proto::encode({"/tactus/ctl/stop"}));
  const json status = json::parse(browser.ask({"status"}).text);
  CHECK(status["state"] == "playing");
  CHECK(status["drops"] == json{{"malformed", 5}, {"unknown_message", 1}});
  daemon.stop();
}

TEST_CASE("a WebSocket carries the protocol, and its client goes when it closes", "[threads]") {
  const Scratch folder;
  folder.write("song.csv", "BPM,120\nseq0:0,01");
  Daemon daemon(quiet("metronome", {"--media-folder", folder.path()}));
  {
    WebPeer browser(daemon.port());
    REQUIRE(browser.upgrade("Origin: http://" + daemon.server() + "\r\n").status == 101);
    browser.send(proto::Ping{.token = 1, .nonce = 1, .round_trip_us = 2500, .uncertainty_us = 9'000'000});
    CHECK_FALSE(browser.await<proto::TimelineUpdate>().timeline.empty());
    const json worst = json::parse(daemon.ctl({"clients"}).output)["clients"][0];
    CHECK(worst["transport"] == "websocket");
    CHECK(worst["round_trip_ms"] == 2.5);
    CHECK(worst["you"] == false);
    CHECK(json::parse(browser.ask({"songs", {"SONG"}}).text)["songs"][0]["name"] == "song.csv");
    REQUIRE(browser.ask({"bpm", {90}}).ok);
    await_status(daemon, [](const json& status) { return status["bpm"] == 90; });
  }
  await_status(daemon, [](const json& status) { return status["clients"] == 1; });
  CHECK_FALSE(status_of(daemon)["drops"].contains("lease_expired"));
  daemon.stop();
}

TEST_CASE("another site needs to be listed, and a reload that takes it off ends its WebSockets",
          "[threads]") {
  const Scratch folder;
  const std::string listed = "Origin: http://localhost:5173\r\n";
  Daemon daemon(quiet("metronome",
                      {"--config", folder.write("a.toml", "network.origins = ['http://localhost:5173/']")}));
  CHECK(WebPeer(daemon.port()).upgrade("Origin: http://other.example\r\n").status == 403);
  daemon.await_error("a page from 'http://other.example' may not connect");
  WebPeer game(daemon.port());
  WebPeer own(daemon.port());
  REQUIRE(game.upgrade(listed).status == 101);
  REQUIRE(own.upgrade().status == 101);
  CHECK(game.ask({"pause"}).ok);
  folder.write("a.toml", "");
  REQUIRE(own.ask({"reload"}).ok);
  game.await_close();
  CHECK(WebPeer(daemon.port()).upgrade(listed).status == 403);
  CHECK(json::parse(own.ask({"status"}).text)["drops"]["not_allowed"] == 2);
  daemon.stop();
}

TEST_CASE("a visitor from afar may look, and needs the key for the rest") {
  const Scratch folder;
  const std::string key = "open sesame!";
  const std::string song = folder.write_audio("song.wav", std::vector<float>(480'000), 48'000);
  Daemon daemon(quiet("play", {song, "--bpm", "100", "--loop", "--key-file", folder.write("key", key)}));
  WebPeer phone(daemon.port());
  REQUIRE(phone.upgrade("X-Forwarded-For: 192.0.2.7\r\n").status == 101);
  CHECK(json::parse(phone.ask({"status"}).text)["may_control"] == false);
  for (const char* verb : {"stop", "songs", "clients"}) {
    CHECK_THAT(phone.ask({verb}).text, mentions("key is missing or wrong"));
    CHECK_FALSE(phone.ask({verb}, "open sesame?").ok);
  }
  const json status = json::parse(phone.ask({"status"}, key).text);
  CHECK(status["state"] == "playing");
  CHECK(status["may_control"] == true);
  // The played file's folder is offered to this machine alone.
  CHECK(json::parse(phone.ask({"songs"}, key).text)["total"] == 1);
  CHECK(json::parse(daemon.ctl({"songs"}).output)["songs"][1]["name"] == "song.wav");
  CHECK_THAT(phone.ask({"load", {song}}, key).text, mentions("no media folders"));
  CHECK(phone.ask({"load", {":demo"}}, key).ok);
  daemon.stop();
}

TEST_CASE("a browser that never reads loses its own messages, and nobody else's", "[threads]") {
  OscPeer tool;
  Daemon daemon(quiet("metronome", {"--bpm", "300", "--to", tool.target()}));
  WebPeer half_open(daemon.port());
  half_open.write("GET / HT");
  WebPeer stuck(daemon.port());
  REQUIRE(stuck.upgrade().status == 101);
  await_status(daemon, [&](const json& status) {
    for (int ping = 0; ping < 500; ++ping) stuck.send(proto::Ping{1, 1});
    return status["drops"].contains("slow_browser");
  });
  WebPeer other(daemon.port());
  REQUIRE(other.upgrade().status == 101);
  REQUIRE(other.ask({"cue", {"through"}}).ok);
  CHECK(other.await<proto::Fire>().serial == 1);
  CHECK(tool.await("/tactus/cue").text(0) == "through");
  daemon.stop();
}

TEST_CASE("a TCP port that is taken is named, and --no-web does without it") {
  std::optional<Daemon> first(std::in_place, quiet("metronome"));
  const std::string port = first->port();
  const Words again = quiet("metronome", {"--port", port});
  {
    // The port is free again at once, though the daemon was the one to end a connection.
    WebPeer browser(port);
    REQUIRE(browser.upgrade().status == 101);
    first->stop();
    first.emplace(again);
    first->stop();
  }
  {
    const web::WebServer other({proto::Host::v4(127, 0, 0, 1), static_cast<std::uint16_t>(std::stoi(port))},
                               {{}, "other"});
    const Outcome refused = run(tactus_command(again));
    CHECK(refused.status == 1);
    CHECK_THAT(refused.errors, mentions("the TCP port is already in use") && mentions("--no-web"));
    Daemon(quiet("metronome", {"--port", port, "--no-web"})).stop();
  }
  first.emplace(quiet("metronome", {"--port", port, "--no-web"}));
  CHECK(status_of(*first)["state"] == "playing");
  CHECK_THROWS_WITH(WebPeer(port), mentions("nothing listens"));
}

TEST_CASE("a post is taken once, and only as a page with control has announced it", "[threads]") {
  const Scratch folder;
  const std::string key = "a key of some length";
  const std::string config = folder.write("show.toml", "network.key = '" + key + "'\n");
  Daemon daemon(quiet("metronome", {"--config", config}));
  const std::string forwarded = "X-Forwarded-For: 192.0.2.1\r\n";
  const std::string body = R"({"do": "save-pad", "name": "Flash", "command": "cue flash"})";
  const auto digest_of = [](const std::string& text) {
    std::string digits;
    for (const std::uint8_t byte : platform::hmac_sha256("tactus", proto::Bytes(text.begin(), text.end())))
      digits += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
    return digits;
  };
  const auto post = [&](const std::string& announced, const std::string& text) {
    WebPeer peer(daemon.port());
    peer.write("POST /post/" + digest_of(announced) + " HTTP/1.1\r\nHost: localhost\r\n" + forwarded +
               "Content-Length: " + std::to_string(text.size()) + "\r\n\r\n" + text);
    return peer.read_page();
  };
  WebPeer page(daemon.port());
  REQUIRE(page.upgrade(forwarded).status == 101);
  const auto announce = [&](const std::string& text) {
    REQUIRE(page.ask({"post", {digest_of(text)}}, key).ok);
  };

  CHECK(!page.ask({"post", {digest_of(body)}}).ok);
  CHECK(post(body, body).status == 403);
  announce(body);
  CHECK_THAT(post(body, R"({"do": "setup"})").body, mentions("not the one that was announced"));
  CHECK(!daemon.ctl({"pad", "Flash"}).errors.empty());
  announce(body);
  CHECK(json::parse(post(body, body).body).contains("outputs"));
  CHECK(post(body, body).status == 403);
  CHECK(daemon.ctl({"pad", "flash"}).status == 0);

  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"do": "save-pad", "name": "a", "command": "load /secret.wav"})",
            "only the daemon's own user"},
           {R"({"do": "save-folder", "list": "media_folders", "add": "/"})", "only the daemon's own user"},
           {R"({"do": "folders"})", "only the daemon's own user"},
           {R"({"do": "save-output", "preset": 7})", "malformed"},
           {std::string(100'000, '['), "nested too deeply"}}) {
    announce(text);
    CHECK_THAT(post(text, text).body, mentions(cause));
  }
  daemon.stop();
}
