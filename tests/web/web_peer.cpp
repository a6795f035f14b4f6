#include "tests/web/web_peer.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

#include "lib/platform/crypto.hpp"
#include "lib/wire/command_codec.hpp"

namespace tactus::test {

WebPeer::WebPeer(const std::string& port)
    : port_(port), handle_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval limit{std::chrono::duration_cast<std::chrono::seconds>(patience).count(), 0};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
    setsockopt(handle_, SOL_SOCKET, option, &limit, sizeof limit);
  constexpr int room = 64 << 10;
  setsockopt(handle_, SOL_SOCKET, SO_RCVBUF, &room, sizeof room);
  const sockaddr_in address{
      AF_INET, htons(static_cast<std::uint16_t>(std::stoi(port))), {htonl(INADDR_LOOPBACK)}};
  if (connect(handle_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    close(handle_);
    throw std::runtime_error("nothing listens on TCP port " + port);
  }
}

WebPeer::~WebPeer() { close(handle_); }

void WebPeer::write(std::string_view bytes) const {
  if (::send(handle_, bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes))
    throw std::runtime_error("the daemon took no more");
}

bool WebPeer::fill() {
  std::array<char, 4096> bytes{};
  const ssize_t count = recv(handle_, bytes.data(), bytes.size(), 0);
  if (count < 0 && errno == EAGAIN) throw std::runtime_error("the daemon said nothing");
  if (count > 0) unread_.append(bytes.data(), static_cast<std::size_t>(count));
  return count > 0;
}

std::string WebPeer::take(std::size_t count) {
  while (unread_.size() < count) {
    if (!fill()) throw std::runtime_error("the daemon closed the connection");
  }
  std::string taken = unread_.substr(0, count);
  unread_.erase(0, count);
  return taken;
}

WebPeer::Page WebPeer::read_page(bool has_body) {
  Page page;
  while (!page.headers.ends_with("\r\n\r\n")) page.headers += take(1);
  page.status = std::stoi(page.headers.substr(page.headers.find(' ')));
  constexpr std::string_view length = "Content-Length: ";
  if (const std::size_t at = page.headers.find(length); has_body && at != std::string::npos)
    page.body = take(std::stoul(page.headers.substr(at + length.size())));
  return page;
}

WebPeer::Page WebPeer::get(const std::string& path) {
  write("GET " + path + " HTTP/1.1\r\nHost: 127.0.0.1:" + port_ + "\r\n\r\n");
  return read_page();
}

WebPeer::Page WebPeer::upgrade(const std::string& headers) {
  write("GET /ws HTTP/1.1\r\nHost: 127.0.0.1:" + port_ +
        "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" +
        headers + "\r\n");
  return read_page();
}

void WebPeer::send(proto::ByteView bytes) const {
  // One binary frame, under a mask of zeros.
  std::string frame = "\x82";
  const auto low = static_cast<char>(bytes.size() % 256);
  frame += bytes.size() < 126 ? std::string{static_cast<char>(low | '\x80')}
                              : std::string{'\xfe', static_cast<char>(bytes.size() / 256), low};
  write(frame.append(4, '\0').append(bytes.begin(), bytes.end()));
}

proto::Message WebPeer::receive() {
  const auto byte = [this] { return std::size_t{static_cast<std::uint8_t>(take(1)[0])}; };
  if (byte() != 0x82) throw std::runtime_error("a frame was not one binary message");
  std::size_t size = byte();
  if (size == 126) {
    size = byte() * 256;
    size += byte();
  }
  const std::string bytes = take(size);
  return std::get<proto::Message>(
      proto::decode_message(proto::decode(proto::Bytes(bytes.begin(), bytes.end())).value()));
}

Reply WebPeer::ask(const Command& command, const std::string& key) {
  send(proto::Ping{1, 1});
  const auto pong = await<proto::Pong>();
  proto::Request request{pong.boot, pong.connection, ++counter_, wire::encode_command(command)};
  if (!key.empty()) request.mac = platform::hmac_sha256(key, request.signed_bytes());
  send(request);
  for (Reply reply;;) {
    const auto answer = await<proto::Answer>();
    if (answer.outcome == proto::Answer::Outcome::working) continue;
    reply.ok = answer.outcome == proto::Answer::Outcome::done;
    reply.text.append(answer.text.begin(), answer.text.end());
    if (answer.part + 1 == answer.parts) return reply;
  }
}

void WebPeer::await_close() {
  while (!unread_.starts_with('\x88') && fill()) {
  }
}

}  // namespace tactus::test
