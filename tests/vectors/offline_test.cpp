#include "lib/time/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/vectors/values.hpp"

namespace tactus::test {
namespace {

Client offline_client(const Json& vector) {
  Client client = Client::offline({.chart = vector.contains("chart") ? chart_of(vector["chart"]) : nullptr,
                                   .bpm = {vector.value("bpm", 120.0)},
                                   .meter = parse_meter(vector.value("meter", "4/4")),
                                   .start_delay = from_seconds(vector.value("start_delay", 0.0)),
                                   .paused = vector.value("paused", false),
                                   .loop = vector.value("loop", false),
                                   .divisions = divisions_of(list_at(vector, "divisions"))});
  client.set_offsets(offsets_of(vector.value("offsets", Json::object())));
  return client;
}

void take_step(Client& client, Json& step) {
  const Frame& frame = client.poll(local_time(step.at("now")));
  expect(step, "events", events_of(frame));
  expect(step, "frame",
         {to_string(frame.state), frame.beat, frame.bar, frame.total_beats, count(frame.position),
          count(frame.input.position), frame.elapsed.count()});
  Json replies = Json::array();
  for (const Json& row : list_at(step, "send")) {
    replies.push_back(client.reply(client.send(command_of(row))).value_or(Reply{false, "no reply"}).text);
  }
  expect_if_any(step, "replies", replies);
}

void run_offline(Json& vector) {
  Client client = offline_client(vector);
  for (Json& step : vector.at("steps")) take_step(client, step);
}

TEST_CASE("the offline clock's vectors") { check_vectors("offline", run_offline); }
TEST_CASE("the verbs' vectors") { check_vectors("verbs", run_offline); }

}  // namespace
}  // namespace tactus::test
