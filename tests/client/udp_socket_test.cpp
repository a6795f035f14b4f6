#include "lib/platform/udp_socket.hpp"

#include <chrono>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/waiting.hpp"

using namespace tactus;
using namespace std::chrono_literals;
using platform::UdpSocket;
using proto::Host;

namespace {

UdpSocket::Received next_at(UdpSocket& socket) {
  std::optional<UdpSocket::Received> received;
  REQUIRE(test::eventually([&] { return (received = socket.receive()).has_value(); }));
  return received.value_or(UdpSocket::Received{});
}

}  // namespace

TEST_CASE("a socket on every address replies by the one that was asked, or by another if it cannot") {
  const Host asked = Host::v4(127, 0, 0, 2);
  for (const Host& every : {Host::v4(0, 0, 0, 0), Host{}}) {
    auto daemon = UdpSocket::bound_to({every});
    auto client = UdpSocket::bound_to({Host::v4(127, 0, 0, 1)});
    REQUIRE(client.send(proto::Bytes{1}, {asked, daemon.local().port}));
    const auto question = next_at(daemon);
    CHECK(question.to == asked);

    REQUIRE(daemon.send(proto::Bytes{2}, question.from, question.to));
    CHECK(next_at(client).from.host == asked);
    REQUIRE(daemon.send(proto::Bytes{3}, question.from, Host::v4(127, 255, 255, 255)));
    CHECK(next_at(client).from.host == Host::v4(127, 0, 0, 1));
  }
}
