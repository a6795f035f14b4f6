#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "lib/platform/address.hpp"
#include "lib/platform/socket_calls.hpp"
#include "lib/platform/udp_socket.hpp"

namespace tactus::platform {
namespace {

using namespace std::chrono_literals;

std::string last_error() { return std::generic_category().message(errno); }

/// Whether the last send failed for want of room, and not of a route.
bool is_full() { return errno == EAGAIN || errno == ENOBUFS; }

struct alignas(cmsghdr) ControlBuffer {
  std::array<char, 128> bytes{};
};

template <class Value>
void write_control(msghdr& message, ControlBuffer& buffer, int level, int type, const Value& value) {
  message.msg_control = buffer.bytes.data();
  message.msg_controllen = CMSG_SPACE(sizeof value);
  const cmsghdr header{.cmsg_len = CMSG_LEN(sizeof value), .cmsg_level = level, .cmsg_type = type};
  std::memcpy(buffer.bytes.data(), &header, sizeof header);
  std::memcpy(&buffer.bytes[CMSG_LEN(0)], &value, sizeof value);
}

/// Only Linux tells which address of this machine a broadcast has reached. Elsewhere that field is empty.
proto::Host destination_in(const in_pktinfo& info) {
  return host_of(info.ipi_spec_dst.s_addr != 0 ? info.ipi_spec_dst : info.ipi_addr);
}

}  // namespace

void start_sockets() {}
std::string lookup_fault(int code) { return gai_strerror(code); }

UdpSocket::UdpSocket(const proto::Endpoint& endpoint)
    : handle_(open_stamping_socket(endpoint.host.is_v4() ? AF_INET : AF_INET6)), v4_(endpoint.host.is_v4()) {
  if (handle_ < 0) throw Error("cannot open a socket for " + to_string(endpoint) + ": " + last_error());
}

UdpSocket UdpSocket::bound_to(const proto::Endpoint& local) {
  UdpSocket made(local);
  if (!made.v4_) set_option(made.handle_, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  if (local.host.is_any()) {
    set_option(made.handle_, made.v4_ ? +IPPROTO_IP : +IPPROTO_IPV6, made.v4_ ? IP_PKTINFO : IPV6_RECVPKTINFO,
               1);
  }
  // Room for every client to answer one change at once.
  enlarge_buffers(made.handle_, 8 << 20);
  SocketAddress address(local, made.v4_);
  if (bind(made.handle_, address.get(), address.size) != 0) {
    const std::string cause = errno == EADDRINUSE
                                  ? "the port is already in use; end the other daemon, or give --port"
                                  : last_error();
    throw Error("cannot listen on " + to_string(local) + ": " + cause);
  }
  return made;
}

UdpSocket UdpSocket::aimed_at(const proto::Endpoint& peer) {
  UdpSocket made(peer);
  made.peer_ = peer;
  set_option(made.handle_, SOL_SOCKET, SO_BROADCAST, 1);
  return made;
}

UdpSocket::~UdpSocket() {
  if (handle_ >= 0) close(handle_);
}

bool UdpSocket::send(proto::ByteView bytes, const proto::Endpoint& to, const proto::Host& from) const {
  SocketAddress address(to, v4_);
  iovec data{const_cast<std::uint8_t*>(bytes.data()), bytes.size()};
  msghdr message{.msg_name = address.get(), .msg_namelen = address.size, .msg_iov = &data, .msg_iovlen = 1};
  ControlBuffer control;
  // On a socket of IPv6 too: macOS reads nothing else when it sends to an IPv4 address.
  if (!from.is_any() && from.is_v4()) {
    in_pktinfo info{};
    std::memcpy(&info.ipi_spec_dst, &from.bytes[12], sizeof info.ipi_spec_dst);
    write_control(message, control, IPPROTO_IP, IP_PKTINFO, info);
  } else if (!from.is_any()) {
    in6_pktinfo info{};
    std::memcpy(&info.ipi6_addr, from.bytes.data(), sizeof info.ipi6_addr);
    write_control(message, control, IPPROTO_IPV6, IPV6_PKTINFO, info);
  }
  if (sendmsg(handle_, &message, 0) >= 0) return true;
  // What was asked may be a broadcast address, which nothing can leave by.
  return !from.is_any() && !is_full() && send(bytes, to);
}

bool UdpSocket::send(proto::ByteView bytes) const {
  const auto sent = [&] { return ::send(handle_, bytes.data(), bytes.size(), 0) >= 0; };
  if (sent()) return true;
  // A refusal is news of an earlier datagram, and kept this one from going.
  if (errno == ECONNREFUSED) return sent();
  if (is_full()) return false;
  // Never connected, or the route or this machine's address has changed since.
  sockaddr nowhere{.sa_family = AF_UNSPEC};
  // This disconnects on macOS too, though it reports a fault there.
  [[maybe_unused]] const int disconnected = connect(handle_, &nowhere, sizeof nowhere);
  SocketAddress address(peer_, v4_);
  return connect(handle_, address.get(), address.size) == 0 && sent();
}

std::optional<UdpSocket::Received> UdpSocket::receive() {
  SocketAddress address;
  ControlBuffer control;
  iovec data{buffer_.data(), buffer_.size()};
  msghdr message{address.get(), address.size, &data, 1, control.bytes.data(), control.bytes.size()};
  const ssize_t size = recvmsg(handle_, &message, 0);
  if (size < 0) return std::nullopt;

  Received received{proto::ByteView(buffer_).first(static_cast<std::size_t>(size)), address.endpoint()};
  Duration age{};
  for (cmsghdr* header = CMSG_FIRSTHDR(&message); header; header = CMSG_NXTHDR(&message, header)) {
    if (const auto stamped = age_from(header)) {
      age = *stamped;
    } else if (header->cmsg_level == IPPROTO_IP && header->cmsg_type == IP_PKTINFO) {
      received.to = destination_in(read_control<in_pktinfo>(header));
    } else if (header->cmsg_level == IPPROTO_IPV6 && header->cmsg_type == IPV6_PKTINFO) {
      received.to = host_of(read_control<in6_pktinfo>(header).ipi6_addr);
    }
  }
  // Being interrupted since the age was taken makes the arrival look later, which is harmless.
  received.time = std::chrono::steady_clock::now() - age;
  return received;
}

proto::Endpoint UdpSocket::local() const {
  SocketAddress address;
  getsockname(handle_, address.get(), &address.size);
  return address.endpoint();
}

Waker::Waker() {
  if (!open_pipe(handles_)) throw Error("cannot open a pipe: " + last_error());
}

Waker::~Waker() {
  for (const int end : handles_) close(end);
}

void Waker::wait(const UdpSocket& socket, LocalTime until) const {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(until - std::chrono::steady_clock::now());
  std::array<pollfd, 2> sources{{{socket.handle(), POLLIN, 0}, {handles_[0], POLLIN, 0}}};
  poll(sources.data(), sources.size(), static_cast<int>(std::clamp(left, 0ms, 1000ms).count()));
  std::array<char, 64> calls{};
  while (sources[1].revents != 0 && read(handles_[0], calls.data(), calls.size()) > 0) {
  }
}

void Waker::wake() const {
  // A full pipe wakes the sleeper just as well.
  [[maybe_unused]] const ssize_t written = write(handles_[1], "!", 1);
}

}  // namespace tactus::platform
