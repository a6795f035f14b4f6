#include "tests/vectors/values.hpp"

#include <algorithm>
#include <map>

#include "tests/import/chart_files.hpp"

namespace tactus::test {
namespace {

State state_named(const std::string& name) {
  // `to_string` throws past the last one.
  std::uint8_t number = 0;
  while (to_string(State{number}) != name) ++number;
  return State{number};
}

std::vector<Argument> arguments_of(const Json& values) {
  std::vector<Argument> arguments;
  for (const Json& value : values) {
    if (value.is_string()) {
      arguments.emplace_back(value.get<std::string>());
    } else if (value.is_number_integer() && value >= INT32_MIN && value <= INT32_MAX) {
      arguments.emplace_back(value.get<std::int32_t>());
    } else {
      arguments.emplace_back(value.get<double>());
    }
  }
  return arguments;
}

}  // namespace

Json list_at(const Json& object, const std::string& key) { return object.value(key, Json::array()); }

proto::Bytes from_hex(const std::string& text) {
  proto::Bytes bytes;
  for (std::size_t i = 0; i < text.size(); i += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(text.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

std::string to_hex(proto::ByteView bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const std::uint8_t byte : bytes) text += {digits[byte / 16], digits[byte % 16]};
  return text;
}

Json read_when_damaged(const proto::Bytes& bytes, const Json& values,
                       const std::function<bool(proto::ByteView)>& reads) {
  Json texts = Json::array();
  for (const Json& value : values) {
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      proto::Bytes damaged = bytes;
      if (value == "cut") {
        damaged.resize(at);
      } else {
        damaged[at] = value;
      }
      text += reads(damaged) ? '+' : '-';
    }
    texts.push_back(text);
  }
  return texts;
}

std::shared_ptr<const Chart> chart_of(const Json& native) {
  return std::make_shared<const Chart>(parsed(".json", native.dump()));
}

std::vector<Division> divisions_of(const Json& rows) {
  std::vector<Division> divisions;
  for (const Json& row : rows) divisions.push_back({row.at(0), {row.at(1), row.at(2)}});
  return divisions;
}

Offsets offsets_of(const Json& given) {
  const auto offset = [&](const char* name) { return from_seconds(given.value(name, 0.0)); };
  return {offset("audio"), offset("visual"), offset("input"), offset("song")};
}

Command command_of(const Json& row) {
  const std::map<std::string, At> moments{{"once", At::once}, {"beat", At::beat}, {"bar", At::bar}};
  return {row.at(0), arguments_of(row.size() > 1 ? row[1] : Json::array()),
          row.size() > 2 ? moments.at(row[2]) : At::once};
}

LiveCue cue_of(const Json& given) {
  return {given.at("serial"), daemon_time(given.value("time", 0.0)), given.value("id", "go"),
          arguments_of(list_at(given, "arguments"))};
}

Timeline timeline_of(const Json& given, Timeline timeline) {
  const auto first_chart = timeline.chart;
  timeline.epoch = given.at("epoch");
  timeline.revision = given.value("revision", timeline.epoch);
  timeline.state = state_named(given.value("state", "playing"));
  timeline.jump = given.value("jump", true);
  timeline.since = daemon_time(given.at("since"));
  timeline.start = at_seconds(given.at("start"));
  timeline.rate = given.value("rate", 1.0);
  timeline.speed = given.value("speed", 1.0);
  if (given.contains("loop")) timeline.loop = {at_seconds(given["loop"][0]), at_seconds(given["loop"][1])};
  if (given.contains("end")) timeline.end = at_seconds(given["end"]);
  if (given.contains("entry")) timeline.entry = at_seconds(given["entry"]);
  std::vector<Turn> turns;
  for (const Json& row : list_at(given, "turns")) {
    turns.push_back({from_seconds(row[0]), state_named(row[1]), at_seconds(row[2]), row[3]});
    if (row.size() > 4) turns.back().loop = {at_seconds(row[4]), at_seconds(row[5])};
  }
  if (!turns.empty()) timeline.turns = std::make_shared<const std::vector<Turn>>(turns);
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
  timeline.tempo = std::make_shared<const TempoMap>(chart ? chart->tempo : TempoMap{});
  if (given.value("bare", false)) {
    timeline.awaits_chart = true;
    timeline.chart.reset();
    timeline.divisions.reset();
  }
  return timeline;
}

Timeline documents_of(const Json& vector) {
  return {
      .chart = vector.contains("chart") ? chart_of(vector["chart"]) : nullptr,
      .divisions = std::make_shared<const std::vector<Division>>(divisions_of(list_at(vector, "divisions")))};
}

void learn_timelines(std::vector<Timeline>& history, const Json& step, const Timeline& documents) {
  for (const Json& given : list_at(step, "timelines")) {
    const Timeline timeline = timeline_of(given, documents);
    std::erase_if(history, [&](const Timeline& old) { return old.epoch == timeline.epoch; });
    history.insert(std::ranges::lower_bound(history, timeline.epoch, {}, &Timeline::epoch), timeline);
  }
}

Json row_of(std::span<const Argument> arguments) {
  Json row = Json::array();
  for (const Argument& argument : arguments)
    std::visit([&](const auto& value) { row.push_back(value); }, argument);
  return row;
}

Json row_of(const Event& event, Duration due) {
  Json row{to_string(event.type), (due - origin).count(), count(event.position), event.epoch, event.pass};
  Json details = Json::array();
  switch (event.type) {
    case EventType::beat: details = {event.index, event.bar, event.beat_in_bar}; break;
    case EventType::bar: details.push_back(event.index); break;
    case EventType::state: details.push_back(to_string(event.state)); break;
    case EventType::jump: details.push_back(count(event.from)); break;
    case EventType::end: break;
    default: details = {event.name, event.index};
  }
  row.insert(row.end(), details.begin(), details.end());
  if (event.end && event.type != EventType::cue) row.push_back(count(*event.end));
  return row;
}

Json events_of(const Frame& frame) {
  Json events = Json::array();
  for (const Event& event : frame.events) events.push_back(row_of(event, event.due.time_since_epoch()));
  return events;
}

}  // namespace tactus::test
