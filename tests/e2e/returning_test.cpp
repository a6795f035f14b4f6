// Those who have been there before: a game with a cache, and a receiver that left.
#include <tactus/client.hpp>

#include <fcntl.h>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <thread>

#include "lib/files/files.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;
using asio::ip::tcp;
namespace fs = std::filesystem;

namespace {

Chart chart_from(const Daemon& daemon, const std::string& cache) {
  Client client = Client::connect({.server = daemon.server(), .cache_folder = cache});
  for (const LocalTime end = now() + patience; now() < end; std::this_thread::sleep_for(2ms)) {
    if (const auto chart = client.poll().chart) return *chart;
  }
  throw std::runtime_error("no chart came");
}

/// Takes one connection, reads its first beat and hangs up.
std::string first_beat(asio::io_context& io, tcp::acceptor& acceptor) {
  tcp::socket socket(io);
  std::string text;
  acceptor.async_accept(socket, [&](const asio::error_code& fault) {
    if (!fault) asio::async_read_until(socket, asio::dynamic_buffer(text), "strength", [](auto, auto) {});
  });
  io.restart();
  io.run_for(patience);
  return text;
}

}  // namespace

TEST_CASE("a chart is read back from the cache, and fetched again if that is damaged") {
  const Scratch folder;
  const std::string cache = folder.path("not/yet/there");
  Daemon daemon({"demo", "--device", "null", "--paused"});
  const Chart chart = chart_from(daemon, cache);
  const fs::path entry = fs::directory_iterator(cache)->path();
  const std::string bytes = read_file(entry, 1);

  // A chart that is fetched is written again, so an entry that keeps its date was read.
  const fs::file_time_type long_ago = fs::last_write_time(entry) - 24h;
  fs::last_write_time(entry, long_ago);
  CHECK(chart_from(daemon, cache) == chart);
  CHECK(fs::last_write_time(entry) == long_ago);

  for (const std::string& damaged :
       {bytes.substr(0, 100), std::string(bytes).replace(4, 1, "?"), std::string()}) {
    replace_file(entry, damaged);
    CHECK(chart_from(daemon, cache) == chart);
    CHECK(read_file(entry, 1) == bytes);
  }
  CHECK(chart_from(daemon, folder.write("a file", "")) == chart);
  daemon.stop();
}

TEST_CASE("an OS2L receiver that leaves and returns is told afresh that the beat has changed", "[threads]") {
  asio::io_context io;
  tcp::acceptor acceptor(io, {asio::ip::address_v4::loopback(), 0});
  // Otherwise the daemon would inherit the port, and keep it open.
  REQUIRE(fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC) == 0);
  const tcp::endpoint place = acceptor.local_endpoint();
  const std::string name = "127.0.0.1:" + std::to_string(place.port());
  Daemon daemon({"metronome", "--bpm", "240", "--device", "null", "--to", "os2l@" + name});
  const auto afresh = mentions(R"({"evt":"beat","change":true,)");
  CHECK_THAT(first_beat(io, acceptor), afresh);

  acceptor.close();
  daemon.await_error("lost " + name);
  acceptor = tcp::acceptor(io, place);
  CHECK_THAT(first_beat(io, acceptor), afresh);
  daemon.stop();
}
