#include "lib/wire/chart_codec.hpp"
#include "tests/import/samples.hpp"

using namespace tactus;

TEST_CASE("tap beatmaps and frame charts") {
  CHECK(notes_of(load_chart(sample("taps.json"))) == "0@0.5 2@1.5");
  const Chart frames = load_chart(sample("frames.json"));
  CHECK(notes_of(frames) == "0@0.5 2@0.75 0@2");
  CHECK(frames.lanes == 3);
  CHECK_FALSE(frames.has_tempo);
}

TEST_CASE("every format survives the native chart and the wire") {
  Chart chart = load_chart(sample(GENERATE("show.csv", "labels.txt", "song.bme", "song.sm", "song.ssc",
                                           "song.osu", "song.mid", "taps.json")));
  CHECK(parsed(".json", write_chart(chart)) == chart);
  const proto::Bytes bytes = wire::encode_chart(chart);
  chart.samples.clear();
  chart.keysounds.clear();
  CHECK(wire::decode_chart(bytes) == chart);
  CHECK_FALSE(wire::decode_chart(proto::ByteView(bytes).first(bytes.size() - 1)));
}

TEST_CASE("a native chart of version 1 keeps its meaning") {
  CHECK(load_chart(sample("native.json")) == load_chart(sample("song.bme")));
}

TEST_CASE("arguments keep their type, and text stays text") {
  const Chart chart{.title = "\"\\\n\x01表", .cues = {{at_seconds(-1), "a\"b", {2, 2.0, 1e20, "2"}}}};
  CHECK(parsed(".json", write_chart(chart)) == chart);
}

TEST_CASE("a broken JSON chart is refused with its line and the cause") {
  const auto [note, cause] = GENERATE(table<std::string, std::string>({
      {R"({"time": 1 "lane": 0})", "not valid JSON"},
      {R"({"time": 1})", "'lane' is missing"},
      {R"({"time": 1, "lane": -1})", "from 0 to 255"},
      {R"({"time": "soon", "lane": 0})", "must be a number"},
      {R"({"time": 2, "end": 1, "lane": 0})", "ends before it starts"},
      {R"({"time": 1e30, "lane": 0})", "past the limit"},
      {R"({"time": 1, "time": 2, "lane": 0})", "twice"},
      {R"({"time": 1, "lane": 0, "kind": "slide"})", "kind must be"},
      {"7", "must be an object"},
  }));
  CHECK_THROWS_WITH(parsed(".json", "{\"notes\": [\n{\"time\": 0, \"lane\": 0},\n" + note + "\n]}"),
                    mentions("line 3: ") && mentions(cause));
}

TEST_CASE("JSON that is no chart of this version is refused") {
  CHECK_THROWS_WITH(parsed(".json", R"({"version": 2, "notes": []})"), mentions("version 2"));
  CHECK_THROWS_WITH(parsed(".json", R"({"name": "x"})"), mentions("not a chart"));
  CHECK_THROWS_WITH(parsed(".json", R"({"fps": 0, "lanes": []})"), mentions("above zero"));
}
