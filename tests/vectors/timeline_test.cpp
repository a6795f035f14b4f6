#include "lib/wire/timeline_codec.hpp"
#include "tests/support/catch.hpp"
#include "tests/vectors/vectors.hpp"

namespace tactus {
namespace {

using nlohmann::json;

proto::Bytes from_hex(const std::string& text) {
  proto::Bytes bytes;
  for (std::size_t i = 0; i < text.size(); i += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(text.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

void check_timeline(const Timeline& timeline, const json& vector) {
  CHECK(json{timeline.epoch, timeline.revision, to_string(timeline.state), timeline.jump,
             timeline.previous_run.count()} == vector.at("head"));
  for (const json& row : vector.at("places")) {
    INFO(row);
    const LoopPlace place = timeline.place_at(DaemonTime{Duration{std::stoll(row.at(0).get<std::string>())}});
    CHECK(place.pass == row.at(1).get<std::int64_t>());
    CHECK(place.position.time_since_epoch().count() == row.at(2).get<std::int64_t>());
    CHECK(std::abs(timeline.tempo->beats_at(place.position).value - row.at(3).get<double>()) < 1e-9);
    CHECK(timeline.bpm_at(place.position).value == row.at(4).get<double>());
  }
  for (const json& row : vector.at("beats")) {
    const Position position = timeline.tempo->position_at(Beats{row.at(0).get<double>()});
    const BeatPlace place = timeline.tempo->place_of(row.at(0).get<std::int64_t>());
    CHECK(json{row.at(0), position.time_since_epoch().count(), place.bar, place.beat_in_bar} == row);
  }
}

TEST_CASE("timelines from the wire give the places and beats of their vectors") {
  for (const json& vector : test::vectors("timelines")) {
    INFO(vector.at("name"));
    const auto sent = wire::decode_timeline(from_hex(vector.at("wire")));
    CHECK(sent.has_value() != vector.value("refused", false));
    if (sent) check_timeline(sent->timeline, vector);
  }
}

}  // namespace
}  // namespace tactus
