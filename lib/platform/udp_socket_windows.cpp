#include "lib/platform/address.hpp"
// This one needs the types of the one above.
#include <mswsock.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <cstring>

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

void set_option(Handle handle, int level, int name, int value) {
  setsockopt(socket_of(handle), level, name, reinterpret_cast<const char*>(&value), sizeof value);
}

/// Winsock has this function only by asking a socket for it.
LPFN_WSARECVMSG find_receive_message(Handle handle) {
  GUID name = WSAID_WSARECVMSG;
  LPFN_WSARECVMSG function = nullptr;
  DWORD size = 0;
  WSAIoctl(socket_of(handle), SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name,
           static_cast<void*>(&function), sizeof function, &size, nullptr, nullptr);
  return function;
}

/// One datagram, its peer, and what says which address of this machine it uses.
class Message {
 public:
  Message(proto::ByteView bytes, const SocketAddress& peer)
      : address(peer),
        data_{static_cast<ULONG>(bytes.size()),
              reinterpret_cast<char*>(const_cast<std::uint8_t*>(bytes.data()))} {}
  Message(const Message&) = delete;
  Message& operator=(const Message&) = delete;
  ~Message() = default;

  /// IPv4 has its own kind of control message, even on a socket of IPv6.
  void send_from(const proto::Host& host) {
    IN_PKTINFO v4{};
    IN6_PKTINFO v6{};
    std::memcpy(&v4.ipi_addr, &host.bytes[12], sizeof v4.ipi_addr);
    std::memcpy(&v6.ipi6_addr, host.bytes.data(), sizeof v6.ipi6_addr);
    host.is_v4() ? set_control(IPPROTO_IP, IP_PKTINFO, v4) : set_control(IPPROTO_IPV6, IPV6_PKTINFO, v6);
  }

  void expect_control() { header.Control = {sizeof control_, control_.data()}; }

  /// Nothing else was asked for, so it is the first.
  proto::Host came_to() const {
    WSACMSGHDR first{};
    if (header.Control.len < sizeof first) return {};
    std::memcpy(&first, control_.data(), sizeof first);
    return first.cmsg_level == IPPROTO_IP ? host_of(control<IN_PKTINFO>().ipi_addr)
                                          : host_of(control<IN6_PKTINFO>().ipi6_addr);
  }

  SocketAddress address;
  WSAMSG header{address.get(), address.size, &data_, 1};

 private:
  template <class Value>
  void set_control(int level, int type, const Value& value) {
    const WSACMSGHDR first{WSA_CMSG_LEN(sizeof value), level, type};
    std::memcpy(control_.data(), &first, sizeof first);
    std::memcpy(&control_[WSA_CMSG_LEN(0)], &value, sizeof value);
    header.Control = {WSA_CMSG_SPACE(sizeof value), control_.data()};
  }

  template <class Value>
  Value control() const {
    Value value{};
    std::memcpy(&value, &control_[WSA_CMSG_LEN(0)], sizeof value);
    return value;
  }

  WSABUF data_;
  alignas(WSACMSGHDR) std::array<char, 128> control_{};
};

std::string bind_fault(int code) {
  switch (code) {
    case WSAEADDRINUSE: return "the port is already in use; end the other daemon, or give --port";
    case WSAEADDRNOTAVAIL: return "it is not an address of this machine";
    case WSAEACCES: return "another program holds the port, or Windows has reserved it; give --port";
    default: return fault_text(code);
  }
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
  // Otherwise a datagram to a port that has closed, or one that ran out of hops, makes a later read fail.
  for (const DWORD report :
       {_WSAIOW(IOC_VENDOR, 12) /* SIO_UDP_CONNRESET */, _WSAIOW(IOC_VENDOR, 15) /* SIO_UDP_NETRESET */}) {
    BOOL wanted = FALSE;
    DWORD size = 0;
    WSAIoctl(made, report, &wanted, sizeof wanted, nullptr, 0, &size, nullptr, nullptr);
  }
}

UdpSocket UdpSocket::bound_to(const proto::Endpoint& local) {
  UdpSocket made(local);
  if (!made.v4_) set_option(made.handle_, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  if (local.host.is_any()) {
    set_option(made.handle_, IPPROTO_IP, IP_PKTINFO, 1);
    if (!made.v4_) set_option(made.handle_, IPPROTO_IPV6, IPV6_PKTINFO, 1);
  }
  // Otherwise a second daemon could bind one of the addresses that this one has, and take its clients.
  set_option(made.handle_, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
  // Room for every client to answer one change at once.
  for (const int buffer : {SO_RCVBUF, SO_SNDBUF}) set_option(made.handle_, SOL_SOCKET, buffer, 8 << 20);
  SocketAddress address(local, made.v4_);
  if (bind(socket_of(made.handle_), address.get(), address.size) != 0) {
    const int fault = WSAGetLastError();
    throw Error("cannot listen on " + to_string(local) + ": " + bind_fault(fault));
  }
  return made;
}

UdpSocket UdpSocket::aimed_at(const proto::Endpoint& peer) {
  UdpSocket made(peer);
  made.peer_ = peer;
  // The default holds too few of a chart's chunks.
  constexpr int room = 1 << 20;
  set_option(made.handle_, SOL_SOCKET, SO_RCVBUF, room);
  set_option(made.handle_, SOL_SOCKET, SO_BROADCAST, 1);
  return made;
}

UdpSocket::~UdpSocket() {
  if (handle_ != -1) closesocket(socket_of(handle_));
}

bool UdpSocket::send(proto::ByteView bytes, const proto::Endpoint& to, const proto::Host& from) const {
  Message message(bytes, {to, v4_});
  if (!from.is_any()) message.send_from(from);
  DWORD sent = 0;
  if (WSASendMsg(socket_of(handle_), &message.header, 0, &sent, nullptr, nullptr) == 0) return true;
  // What was asked may have been a broadcast address, which nothing can leave by.
  return !from.is_any() && send(bytes, to);
}

/// The socket is never connected, so each datagram takes the route and the address that there are then.
bool UdpSocket::send(proto::ByteView bytes) const { return send(bytes, peer_); }

std::optional<UdpSocket::Received> UdpSocket::receive() {
  static const LPFN_WSARECVMSG receive_message = find_receive_message(handle_);
  Message message(buffer_, {});
  message.expect_control();
  DWORD size = 0;
  if (receive_message(socket_of(handle_), &message.header, &size, nullptr, nullptr) != 0) {
    if (WSAGetLastError() != WSAEMSGSIZE) return std::nullopt;
    size = static_cast<DWORD>(buffer_.size());
  }
  const LocalTime now = std::chrono::steady_clock::now();
  // What waits behind a stranger's datagram ends the next wait at once.
  const proto::Endpoint from = message.address.endpoint();
  if (peer_.port != 0 && (from.host != peer_.host || from.port != peer_.port)) return std::nullopt;
  return Received{proto::ByteView(buffer_).first(size), from, message.came_to(), now};
}

proto::Endpoint UdpSocket::local() const {
  SocketAddress address;
  getsockname(socket_of(handle_), address.get(), &address.size);
  return address.endpoint();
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
