#include <tactus/judge.hpp>

#include <algorithm>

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

Json row_of_distance(const Distance& distance) {
  return {distance.time.count(), distance.beats.value, distance.scroll.value, distance.after_jump};
}

Json count_or_null(const std::optional<Position>& position) {
  return position ? Json(count(*position)) : Json();
}

template <class Item>
Json rows_of(const Upcoming<Item>& items) {
  Json rows = Json::array();
  for (std::size_t i = 0; i < items.size(); ++i)
    rows.push_back({count(items[i].time), row_of_distance(items.distance(i))});
  return rows;
}

void look_ahead(const Frame& frame, Json& step) {
  const Duration ahead = from_seconds(step.at("look"));
  expect(step, "song",
         {frame.length ? Json(frame.length->count()) : Json(),
          frame.loop ? Json{count(frame.loop->begin), count(frame.loop->end)} : Json(),
          count_or_null(frame.counts_in_to)});
  expect(step, "notes", rows_of(frame.upcoming_notes(ahead)), 1e-9);
  expect(step, "cues", rows_of(frame.upcoming_cues(ahead)), 1e-9);
  Json rows = Json::array();
  for (const Json& target : list_at(step, "targets")) {
    const auto due = frame.due_at(at_seconds(target));
    rows.push_back({row_of_distance(frame.distance_to(at_seconds(target))),
                    due ? Json((*due - local_time(0)).count()) : Json()});
  }
  expect(step, "to_targets", rows, 1e-9);
}

void load(Client& client, const Json& given, Json& replies) {
  Entrance entrance{.count_in = given.value("count_in", 0)};
  if (given.contains("start")) entrance.start = at_seconds(given["start"]);
  const At at = command_of(Json{"load", Json::array(), given.value("at", "once")}).at;
  replies.push_back(client.reply(client.load(chart_of(given.at("chart")), entrance, at))->text);
}

void take_step(Client& client, std::optional<Judge>& judge, Json& step) {
  const Frame& frame = client.poll(local_time(step.at("now")));
  if (step.contains("look")) look_ahead(frame, step);
  if (judge) {
    judge->update(frame);
    Json outcomes = Json::array();
    for (const Note& note : frame.chart->notes)
      outcomes.push_back(judge->outcome_of(note) == Outcome::pending ? "pending" : "judged");
    expect(step, "outcomes", outcomes);
  }
  expect(step, "events", events_of(frame));
  expect(step, "frame",
         {to_string(frame.state), frame.beat, frame.bar, frame.total_beats, count(frame.position),
          count(frame.input.position), frame.elapsed.count()});
  Json replies = Json::array();
  if (step.contains("load")) load(client, step["load"], replies);
  for (const Json& row : list_at(step, "send")) {
    replies.push_back(client.reply(client.send(command_of(row))).value_or(Reply{false, "no reply"}).text);
  }
  expect_if_any(step, "replies", replies);
}

void run_offline(Json& vector) {
  Client client = offline_client(vector);
  std::optional<Judge> judge;
  if (vector.contains("rewind"))
    judge.emplace().set_rewind(vector["rewind"] == "keep" ? Rewind::keep : Rewind::rejudge);
  for (Json& step : vector.at("steps")) take_step(client, judge, step);
}

/// What the player of a case says at a time in ms: its position, and its speed.
std::pair<double, double> player_at(const Json& vector, int ms) {
  const int step = vector.at("step_ms");
  const auto piece_at = [&](int time) {
    const Json& pieces = vector.at("player");
    return *std::find_if(pieces.rbegin(), pieces.rend(), [&](const Json& piece) { return piece[0] <= time; });
  };
  const int mixed = ms - ms % step;
  const Json piece = piece_at(mixed);
  const double played = (mixed - piece[0].get<int>()) / 1000.0 * piece[2].get<double>();
  return {piece[1].get<double>() + played, piece_at(ms)[2]};
}

void run_chase(Json& vector) {
  Client client = offline_client(vector);
  Json events = Json::array();
  Json frames = Json::array();
  const Json quiet = vector.value("quiet_ms", Json{0, 0});
  const Json commands = list_at(vector, "send");
  auto command = commands.begin();
  const int frame_ms = vector.at("frame_ms");
  for (int ms = 0; ms <= vector.at("until_ms"); ms += frame_ms) {
    for (; command != commands.end() && command->at(0) <= ms; ++command)
      client.send(command_of(command->at(1)));
    const auto [position, speed] = player_at(vector, ms);
    const LocalTime now = local_time(ms / 1000.0);
    if (ms < quiet[0] || ms >= quiet[1])
      client.follow(
          {at_seconds(position), vector.value("tells", false) ? std::optional{speed} : std::nullopt}, now);
    const Frame& frame = client.poll(now);
    for (const Json& event : events_of(frame)) events.push_back(event);
    if (ms % (frame_ms * 20) == 0)
      frames.push_back({count(frame.position), count(frame.input.position), frame.input.speed});
  }
  expect(vector, "events", events);
  expect(vector, "frames", frames);
}

TEST_CASE("the chase's vectors") { check_vectors("chase", run_chase); }
TEST_CASE("the offline clock's vectors") { check_vectors("offline", run_offline); }
TEST_CASE("the verbs' vectors") { check_vectors("verbs", run_offline); }

}  // namespace
}  // namespace tactus::test
