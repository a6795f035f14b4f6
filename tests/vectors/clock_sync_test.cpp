#include <random>

#include "lib/client/clock_sync.hpp"
#include "tests/support/catch.hpp"
#include "tests/vectors/values.hpp"

namespace tactus::test {
namespace {

/// Only the engine's own numbers are used: the standard does not fix those of its distributions.
Json exchanges_over(const Json& link) {
  std::mt19937 engine(link.value("seed", 1U));
  const auto share = [&] { return static_cast<double>(engine()) / 0x1p32; };
  const auto delay = [&](const char* way) {
    const double first = share();
    return link.at(way).at(0).get<double>() + link.at(way).at(1).get<double>() * first * share();
  };
  const std::int64_t resolution = from_seconds(link.value("resolution", 1e-9)).count();
  const auto local = [&](double time) { return from_seconds(time).count() / resolution * resolution; };
  const auto remote = [&](double time) {
    const bool stepped = link.contains("step") && time >= link["step"].at(0).get<double>();
    const double step = stepped ? link["step"].at(1).get<double>() : 0;
    return from_seconds(time * (1 + link.value("drift", 0.0)) + step).count();
  };
  const double hold = link.value("hold", 20e-6);
  Json exchanges = Json::array();
  for (int ping = 0; ping < link.at("pings").get<int>(); ++ping) {
    const double sent = (ping + share() / 2) * link.at("interval").get<double>();
    const double received = sent + delay("up");
    const double returned = received + hold + delay("down");
    if (share() < link.value("loss", 0.0)) continue;
    exchanges.push_back({local(sent), remote(received) - local(sent),
                         remote(received + hold) - remote(received), local(returned) - local(sent)});
  }
  return exchanges;
}

ClockSync::Exchange exchange_of(const Json& row) {
  const auto part = [&](std::size_t index) { return Duration{row.at(index).get<std::int64_t>()}; };
  const Duration sent = origin + part(0);
  return {LocalTime{sent}, DaemonTime{sent + part(1)}, DaemonTime{sent + part(1) + part(2)},
          LocalTime{sent + part(3)}};
}

Json estimate_of(const ClockSync& clock, LocalTime now, Duration pace) {
  if (!clock.has_estimate()) return {};
  return {(clock.line().forward(now).time_since_epoch() - now.time_since_epoch()).count(),
          std::llround(clock.line().drift * 1e9), clock.uncertainty(now).count(), clock.round_trip().count(),
          clock.ping_interval(pace).count() / 1000};
}

void run_clock_sync(Json& vector) {
  using namespace std::chrono_literals;
  if (vector.contains("link")) expect(vector, "exchanges", exchanges_over(vector["link"]));
  const Duration pace = from_seconds(vector.value("pace", 0.0));
  ClockSync clock;
  Json lock_changes = Json::array();
  Json estimates = Json::array();
  int added = 0;
  for (const Json& row : vector.at("exchanges")) {
    const bool was_locked = clock.locked();
    const ClockSync::Exchange exchange = exchange_of(row);
    clock.add(exchange);
    ++added;
    if (clock.locked() != was_locked) lock_changes.push_back(added);
    if (added % vector.value("every", 1) == 0)
      estimates.push_back(estimate_of(clock, exchange.sent + 1s, pace));
  }
  expect(vector, "lock_changes", lock_changes);
  // The last digits of `exp` and `hypot` differ between systems.
  expect(vector, "estimates", estimates, 2);
}

TEST_CASE("clock sync's vectors") { check_vectors("clock_sync", run_clock_sync); }

}  // namespace
}  // namespace tactus::test
