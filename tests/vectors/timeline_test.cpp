#include "lib/wire/timeline_codec.hpp"
#include "tests/support/catch.hpp"
#include "tests/vectors/values.hpp"

namespace tactus::test {
namespace {

void expect_places(Json& vector, const Timeline& timeline) {
  expect(vector, "head",
         {timeline.epoch, timeline.revision, to_string(timeline.state), timeline.jump,
          timeline.previous_run.count()});
  Json places = Json::array();
  for (const Json& row : list_at(vector, "places")) {
    const LoopPlace place = timeline.place_at(DaemonTime{Duration{std::stoll(row.at(0).get<std::string>())}});
    places.push_back({row.at(0), place.pass, count(place.position),
                      timeline.tempo->beats_at(place.position).value, timeline.bpm_at(place.position).value});
  }
  expect(vector, "places", places, 1e-9);
  Json beats = Json::array();
  for (const Json& row : list_at(vector, "beats")) {
    const Position position = timeline.tempo->position_at(Beats{row.at(0).get<double>()});
    const BeatPlace place = timeline.tempo->place_of(row.at(0).get<std::int64_t>());
    beats.push_back({row.at(0), count(position), place.bar, place.beat_in_bar});
  }
  expect(vector, "beats", beats);
}

void run_timeline(Json& vector) {
  if (vector.contains("timeline")) {
    Timeline timeline = timeline_of(vector["timeline"], {});
    timeline.since -= origin;
    expect(vector, "wire", to_hex(wire::encode_timeline(timeline, {}, timeline.start)));
  }
  const proto::Bytes bytes = from_hex(vector.at("wire"));
  const auto sent = wire::decode_timeline(bytes);
  expect_if_any(vector, "refused", !sent);
  if (sent) expect_places(vector, sent->timeline);
  expect_if_any(vector, "damaged",
                read_when_damaged(bytes, list_at(vector, "damage"), [](proto::ByteView damaged) {
                  return wire::decode_timeline(damaged).has_value();
                }));
}

TEST_CASE("the timelines' vectors") { check_vectors("timelines", run_timeline); }

}  // namespace
}  // namespace tactus::test
