#include <tactus/error.hpp>

#include "lib/platform/address.hpp"
#include "lib/platform/udp_socket.hpp"

namespace tactus::platform {
namespace {

using namespace std::chrono_literals;

/// The system's own wording is in its language and code page, and a message here is UTF-8.
std::string fault_text(int code) { return "Winsock error " + std::to_string(code); }

SOCKET socket_of(Handle handle) { return static_cast<SOCKET>(handle); }

WSAEVENT event_of(Handle handle) {
  return reinterpret_cast<WSAEVENT>(handle);  // NOLINT(performance-no-int-to-ptr): it is no address.
}

void set_option(Handle handle, int name, int value) {
  setsockopt(socket_of(handle), SOL_SOCKET, name, reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

void start_sockets() {
  // Never undone: a DLL may not call WSACleanup as it is unloaded.
  static const int fault = [] {
    WSADATA data{};
    return WSAStartup(MAKEWORD(2, 2), &data);
  }();
  if (fault != 0) throw Error("cannot start the network: " + fault_text(fault));
}

std::string lookup_fault(int code) { return code == WSAHOST_NOT_FOUND ? "no such name" : fault_text(code); }

UdpSocket::UdpSocket(const proto::Endpoint& endpoint) : v4_(endpoint.host.is_v4()) {
  start_sockets();
  const SOCKET made = WSASocketW(v4_ ? AF_INET : AF_INET6, SOCK_DGRAM, IPPROTO_UDP, nullptr, 0,
                                 WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
  if (made == INVALID_SOCKET) {
    const int fault = WSAGetLastError();
    throw Error("cannot open a socket for " + to_string(endpoint) + ": " + fault_text(fault));
  }
  handle_ = static_cast<Handle>(made);
  u_long on = 1;
  ioctlsocket(made, static_cast<long>(FIONBIO), &on);
}

UdpSocket UdpSocket::aimed_at(const proto::Endpoint& peer) {
  UdpSocket made(peer);
  made.peer_ = peer;
  // The default holds too few of a chart's chunks.
  constexpr int room = 1 << 20;
  set_option(made.handle_, SO_RCVBUF, room);
  return made;
}

UdpSocket::~UdpSocket() {
  if (handle_ != -1) closesocket(socket_of(handle_));
}

/// The socket is never connected, so each datagram takes the route and the address that there are then.
bool UdpSocket::send(proto::ByteView bytes) const {
  SocketAddress address(peer_, v4_);
  return sendto(socket_of(handle_), reinterpret_cast<const char*>(bytes.data()),
                static_cast<int>(bytes.size()), 0, address.get(), address.size) >= 0;
}

std::optional<UdpSocket::Received> UdpSocket::receive() {
  SocketAddress address;
  const int room = static_cast<int>(buffer_.size());
  const int size = recvfrom(socket_of(handle_), reinterpret_cast<char*>(buffer_.data()), room, 0,
                            address.get(), &address.size);
  const LocalTime now = std::chrono::steady_clock::now();
  if (size < 0 && WSAGetLastError() != WSAEMSGSIZE) return std::nullopt;
  // What waits behind a stranger's datagram, or behind news of a refusal, ends the next wait at once.
  const proto::Endpoint from = address.endpoint();
  if (from.host != peer_.host || from.port != peer_.port) return std::nullopt;
  return Received{.bytes = proto::ByteView(buffer_).first(size < 0 ? room : size), .from = from, .time = now};
}

Waker::Waker() {
  for (Handle& handle : handles_) {
    handle = reinterpret_cast<Handle>(CreateEventW(nullptr, FALSE, FALSE, nullptr));
    if (handle != 0) continue;
    if (handles_[0] != 0) CloseHandle(event_of(handles_[0]));
    throw Error("cannot make an event to wait for");
  }
}

Waker::~Waker() {
  for (const Handle handle : handles_) CloseHandle(event_of(handle));
}

void Waker::wait(const UdpSocket& socket, LocalTime until) const {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(until - std::chrono::steady_clock::now());
  const std::array<HANDLE, 2> events{event_of(handles_[0]), event_of(handles_[1])};
  // Selecting again sets the event if a datagram is already there.
  WSAEventSelect(socket_of(socket.handle()), events[0], FD_READ);
  WaitForMultipleObjects(2, events.data(), FALSE, static_cast<DWORD>(std::clamp(left, 0ms, 1000ms).count()));
}

void Waker::wake() const { SetEvent(event_of(handles_[1])); }

}  // namespace tactus::platform
