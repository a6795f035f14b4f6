// The event cursor alone, and inside the offline clock.
#include <tactus/client.hpp>

#include <map>

#include "lib/time/text.hpp"
#include "lib/timeline/event_cursor.hpp"
#include "tests/import/chart_files.hpp"
#include "tests/support/catch.hpp"
#include "tests/vectors/vectors.hpp"

namespace tactus {
namespace {

using nlohmann::json;

/// Where the clocks stand at a vector's time 0: past what a double holds to the nanosecond.
constexpr Duration origin{(std::int64_t{1} << 59) + 1};

std::int64_t count(Position position) { return position.time_since_epoch().count(); }

std::shared_ptr<const Chart> chart_of(const json& chart) {
  return std::make_shared<const Chart>(parsed(".json", chart.dump()));
}

std::vector<Division> divisions_of(const json& vector) {
  std::vector<Division> divisions;
  for (const json& row : vector.value("divisions", json::array())) {
    divisions.push_back({row.at(0), {row.at(1), row.at(2)}});
  }
  return divisions;
}

json row_of(const Event& event, Duration due) {
  json row{to_string(event.type), (due - origin).count(), count(event.position), event.epoch, event.pass};
  json details = json::array();
  switch (event.type) {
    case EventType::beat: details = {event.index, event.bar, event.beat_in_bar}; break;
    case EventType::bar: details.push_back(event.index); break;
    case EventType::state: details.push_back(to_string(event.state)); break;
    case EventType::jump: details.push_back(count(event.from)); break;
    case EventType::end: break;
    default: details = {event.name, event.index};
  }
  row.insert(row.end(), details.begin(), details.end());
  return row;
}

State state_named(const std::string& name) {
  // `to_string` throws past the last one.
  std::uint8_t number = 0;
  while (to_string(State{number}) != name) ++number;
  return State{number};
}

/// `timeline` brings the documents.
Timeline timeline_of(const json& given, Timeline timeline) {
  const auto first_chart = timeline.chart;
  timeline.epoch = given.at("epoch");
  timeline.state = state_named(given.value("state", "playing"));
  timeline.jump = given.value("jump", true);
  timeline.since = DaemonTime{origin + from_seconds(given.at("since"))};
  timeline.start = at_seconds(given.at("start"));
  timeline.rate = given.value("rate", 1.0);
  if (given.contains("loop")) timeline.loop = {at_seconds(given["loop"][0]), at_seconds(given["loop"][1])};
  if (given.contains("end")) timeline.end = at_seconds(given["end"]);
  timeline.previous_run = from_seconds(given.value("previous_run", 0.0));
  timeline.leg = given.value("leg", timeline.jump ? timeline.epoch : 1);
  timeline.first_pass = given.value("first_pass", 0);
  timeline.awaits_earlier = given.value("awaits_earlier", false);
  if (given.contains("cues")) {
    Chart saved = *chart_of({{"cues", given["cues"]}});
    saved.cue_keys = given.at("keys").get<std::vector<std::uint32_t>>();
    timeline.chart = std::make_shared<const Chart>(std::move(saved));
  }
  const auto chart = given.contains("tempo") ? chart_of({{"tempo", given["tempo"]}}) : first_chart;
  timeline.tempo = std::make_shared<const TempoMap>(chart->tempo);
  if (given.value("bare", false)) {
    timeline.awaits_chart = true;
    timeline.chart.reset();
    timeline.divisions.reset();
  }
  return timeline;
}

Client offline_client(const json& vector) {
  Client client = Client::offline({.chart = vector.contains("chart") ? chart_of(vector["chart"]) : nullptr,
                                   .bpm = {vector.value("bpm", 120.0)},
                                   .meter = parse_meter(vector.value("meter", "4/4")),
                                   .start_delay = from_seconds(vector.value("start_delay", 0.0)),
                                   .paused = vector.value("paused", false),
                                   .loop = vector.value("loop", false),
                                   .divisions = divisions_of(vector)});
  const json offsets = vector.value("offsets", json::object());
  const auto offset = [&](const char* name) { return from_seconds(offsets.value(name, 0.0)); };
  client.set_offsets({offset("audio"), offset("visual"), offset("input"), offset("song")});
  return client;
}

Command command_of(const json& row) {
  const std::map<std::string, At> moments{{"once", At::once}, {"beat", At::beat}, {"bar", At::bar}};
  Command command{row.at(0), {}, moments.at(row.at(2))};
  for (const json& value : row.at(1)) {
    command.arguments.push_back(value.is_string() ? Argument{value.get<std::string>()} : value.get<double>());
  }
  return command;
}

TEST_CASE("the cursor gives the events of its vectors") {
  for (const json& vector : test::vectors("cursor")) {
    const Timeline documents{
        .chart = chart_of(vector.at("chart")),
        .divisions = std::make_shared<const std::vector<Division>>(divisions_of(vector))};
    EventCursor cursor;
    std::map<std::uint32_t, Timeline> timelines;
    for (const json& step : vector.at("steps")) {
      INFO(vector.at("name") << " at " << step.at("now"));
      const bool restart = step.value("restart", false);
      if (restart) timelines.clear();
      for (const json& given : step.value("timelines", json::array())) {
        timelines[given.at("epoch")] = timeline_of(given, documents);
      }
      std::vector<Timeline> history;
      history.reserve(timelines.size());
      for (const auto& [epoch, timeline] : timelines) history.push_back(timeline);
      const DaemonTime now{origin + from_seconds(step.at("now"))};
      if (restart) cursor.start(history, now);
      json events = json::array();
      while (const auto due = cursor.next(history, now)) {
        events.push_back(row_of(due->event, due->time.time_since_epoch()));
      }
      REQUIRE(events == step.at("events"));
    }
  }
}

TEST_CASE("the offline clock gives the frames and replies of its vectors") {
  for (const json& vector : test::vectors("offline")) {
    Client client = offline_client(vector);
    for (const json& step : vector.at("steps")) {
      INFO(vector.at("name") << " at " << step.at("now"));
      const Frame& frame = client.poll(LocalTime{origin + from_seconds(step.at("now"))});
      json events = json::array();
      for (const Event& event : frame.events) events.push_back(row_of(event, event.due.time_since_epoch()));
      REQUIRE(events == step.at("events"));
      REQUIRE(json{to_string(frame.state), frame.beat, frame.bar, frame.total_beats, count(frame.position),
                   count(frame.input.position), frame.elapsed.count()} == step.at("frame"));
      json replies = json::array();
      for (const json& row : step.value("send", json::array())) {
        replies.push_back(client.reply(client.send(command_of(row))).value_or(Reply{false, "no reply"}).text);
      }
      REQUIRE(replies == step.value("replies", json::array()));
    }
  }
}

}  // namespace
}  // namespace tactus
