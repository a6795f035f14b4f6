#include <set>

#include "tests/import/samples.hpp"

using namespace tactus;

namespace {

std::string bms(const std::string& lines, std::uint32_t seed = 0) {
  return notes_of(parsed(".bms", "#BPM 120\n" + lines, {.seed = seed}));
}

}  // namespace

TEST_CASE("a BMS chart has its header, metre, notes and keysounds") {
  const Chart chart = load_chart(sample("song.bme"));
  CHECK(chart.title == "表の歌");
  CHECK(chart.difficulty == "Hyper");
  CHECK(chart.window_scale == 0.75);
  CHECK(chart.lanes == 8);
  CHECK(chart.tempo.place_of(4).meter == Meter{3, 4});
  CHECK(chart.tempo.place_of(7).meter == Meter{4, 4});
  CHECK(notes_of(chart) == "1@0 1@0.5 1@1 1@1.5 0@2-2.5 6@2.75-4.076 3@4.076* 2@6.065");
  CHECK(chart.samples == std::vector<std::string>{"pad.wav", "drums/kick.wav"});
  CHECK(chart.keysounds.size() == 8);
}

TEST_CASE("BMS timing") {
  CHECK(bms("#BPM01 240\n#00002:0.75\n#00008:0001\n#00111:01") == "1@1.125");
  CHECK(bms("#STOP01 96\n#00103:F0\n#00109:01\n#00111:0101") == "1@2 1@3");
  CHECK(bms("#00002:0.3\n#00102:0.3\n#00311:01") == "1@3.2");
  CHECK(bms("#STP 000.500 250\n#00111:01") == "1@2.25");
  CHECK(bms("#00008:01\n#00009:01\n#00111:01") == "1@2");
  CHECK_THROWS_WITH(parsed(".bms", "#00111:01"), mentions("no #BPM"));
  CHECK_THROWS_WITH(bms("#00102:0"), mentions("line 2: a bar cannot be"));
  CHECK_THROWS_WITH(bms("\n#00111:0?"), mentions("line 3: '0?' is not an id"));
}

TEST_CASE("BMS long notes, mines and objects that are not played") {
  CHECK(bms("#00051:0001\n#00151:0001") == "1@1-3");
  CHECK(bms("#00051:01010100\n#00151:00000001\n#00251:01\n#LNTYPE 2") == "1@0-1.5 1@3.5-6");
  CHECK(bms("#LNOBJ zz\n#00012:ZZ\n#00011:0101ZZ00") == "1@0 1@0.5-1");
  CHECK(bms("#BASE 62\n#LNOBJ zz\n#00011:01ZZzz00") == "1@0 1@0.5-1");
  CHECK(bms("#000D1:01\n#00031:01\n#00001:01\n#00004:01") == "1@0*");
  CHECK(bms("#00011:0101\n#00011:01000100\n#00011:00010000") == "1@0 1@0.5 1@1");
}

TEST_CASE("BMS lanes run from left to right") {
  CHECK(bms("#00016:01\n#00015:0001\n#00121:01\n#00126:0001") == "0@0 5@1 6@2 11@3");
  CHECK(bms("#00019:01\n#00021:0001\n#00129:01\n#001E6:0001") == "7@0 8@1 14@2 15@3*");
  CHECK(notes_of(parsed(".pms", "#BPM 120\n#00011:01\n#00022:0001\n#00125:01")) == "0@0 5@1 8@2");
}

TEST_CASE("#RANDOM follows its seed") {
  const std::string lines =
      "#RANDOM 3\n#IF 1\n#00011:01\n#ENDIF\n#IF 2\n#00012:01\n#IF 3\n#00013:01\n#END IF\n#00114:01";
  std::set<std::string> seen;
  for (std::uint32_t seed = 0; seed < 30; ++seed) seen.insert(bms(lines, seed));
  CHECK(seen == std::set<std::string>{"1@0 4@2", "2@0 4@2", "3@0 4@2"});
  CHECK(bms(lines, 5489) == "3@0 4@2");  // This seed's first number is 3499211612.
}

TEST_CASE("BMS branches nest") {
  CHECK(bms("#SETRANDOM 2\n#IF 1\n#SETRANDOM 1\n#IF 1\n#00011:01\n#ENDIF\n#ENDIF\n"
            "#IF 2\n#SETRANDOM 5\n#IF 4\n#00012:01\n#ELSEIF "
            "5\n#00013:01\n#ELSE\n#00014:01\n#ENDIF\n#ENDRANDOM\n#00015:01\n#ENDIF") == "3@0 5@0");
  CHECK(bms("#SETSWITCH 2\n#CASE 1\n#00011:01\n#SKIP\n#CASE 2\n#00012:01\n#CASE "
            "3\n#00013:01\n#SKIP\n#DEF\n#00014:01\n#ENDSW\n#00015:01") == "2@0 3@0 5@0");
}
