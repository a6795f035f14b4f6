#include "lib/wire/chart_codec.hpp"
#include "tests/support/catch.hpp"
#include "tests/vectors/values.hpp"

namespace tactus::test {
namespace {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  if (!value) return {};
  if constexpr (std::is_arithmetic_v<Value>) {
    return *value;
  } else {
    return count(Position{*value});
  }
}

Json note_row(const Note& note) {
  constexpr std::array kinds{"tap", "hold", "roll", "mine"};
  constexpr std::array colours{"", "don", "kat"};
  return {count(note.time),
          or_null(note.end),
          note.lane,
          kinds.at(static_cast<std::size_t>(note.kind)),
          note.velocity,
          colours.at(static_cast<std::size_t>(note.colour)),
          note.big,
          note.place ? Json{note.place->x, note.place->y} : Json(),
          or_null(note.sample)};
}

/// What is empty is left out.
Json contents_of(const Chart& chart) {
  Json all{{"title", chart.title},
           {"artist", chart.artist},
           {"difficulty", chart.difficulty},
           {"audio", chart.audio},
           {"media", chart.media},
           {"has_tempo", chart.has_tempo},
           {"lanes", chart.lanes},
           {"overall_difficulty", or_null(chart.overall_difficulty)},
           {"window_scale", or_null(chart.window_scale)},
           {"samples", chart.samples},
           {"style", chart.style},
           {"level", chart.level},
           {"banner", chart.banner},
           {"background", chart.background},
           {"preview", or_null(chart.preview)},
           {"length", or_null(chart.length)}};
  for (const Note& note : chart.notes) all["notes"].push_back(note_row(note));
  for (const Cue& cue : chart.cues)
    all["cues"].push_back({count(cue.time), or_null(cue.end), cue.id, row_of(cue.arguments)});
  for (const ScrollChange& change : chart.scrolls)
    all["scrolls"].push_back({count(change.time), change.factor});
  for (const SpeedChange& change : chart.speeds)
    all["speeds"].push_back({count(change.time), change.factor, change.ramp.count()});
  Json contents = Json::object();
  for (const auto& item : all.items()) {
    if (item.value() != Json("")) expect_if_any(contents, item.key(), item.value());
  }
  return contents;
}

/// Null if it is refused, and then the case keeps none of the `results`.
std::shared_ptr<const Chart> unless_refused(Json& vector, const Json& native,
                                            std::initializer_list<const char*> results) {
  try {
    auto chart = chart_of(native);
    vector.erase("refused");
    return chart;
  } catch (const Error&) {
    for (const char* key : results) vector.erase(key);
    expect(vector, "refused", true);
    return nullptr;
  }
}

void run_chart(Json& vector) {
  const auto chart = unless_refused(vector, vector.at("chart"), {"read", "warnings", "wire", "damaged"});
  if (!chart) return;
  expect(vector, "read", contents_of(*chart));
  expect(vector, "warnings", chart->warnings.size());
  const proto::Bytes bytes = wire::encode_chart(*chart);
  expect(vector, "wire", to_hex(bytes));
  const auto decoded = wire::decode_chart(bytes);
  CHECK((decoded ? contents_of(*decoded) : Json()).dump() == contents_of(*chart).dump());
  expect_if_any(vector, "damaged",
                read_when_damaged(bytes, list_at(vector, "damage"), [](proto::ByteView damaged) {
                  return wire::decode_chart(damaged).has_value();
                }));
}

void run_tempo_map(Json& vector) {
  const auto chart = unless_refused(vector, {{"tempo", vector.at("tempo")}}, {"at_beats", "at_positions"});
  if (!chart) return;
  const TempoMap& map = chart->tempo;
  Json at_beats = Json::array();
  for (const double beat : list_at(vector, "beats")) {
    const BeatPlace place = map.place_of(std::llround(std::floor(beat)));
    at_beats.push_back({count(map.position_at(Beats{beat})), place.bar, place.beat_in_bar, place.beats_in_bar,
                        place.meter.beats, place.meter.unit});
  }
  expect(vector, "at_beats", at_beats);
  Json at_positions = Json::array();
  for (const double seconds : list_at(vector, "positions"))
    at_positions.push_back({map.beats_at(at_seconds(seconds)).value, map.bpm_at(at_seconds(seconds)).value});
  expect(vector, "at_positions", at_positions, 1e-9);
}

TEST_CASE("the charts' vectors") { check_vectors("charts", run_chart); }
TEST_CASE("the tempo maps' vectors") { check_vectors("tempo_maps", run_tempo_map); }

}  // namespace
}  // namespace tactus::test
