// Files as people save them.
#include "lib/import/encoding.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "tests/import/encoded.hpp"
#include "tests/import/samples.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using importing::read_replay;
using importing::read_rules;

namespace {

std::vector<std::string> ways_to_save(const std::string& text) {
  const std::string windows = replaced(text, "\n", "\r\n");
  const char* legacy = text.find("é") != std::string::npos ? "CP1252" : "CP932";
  return {windows,
          replaced(text, "\n", "\r"),
          "\ufeff" + text,
          encoded(windows, legacy),
          encoded(windows, "UTF-16LE"),
          encoded(text, "UTF-16BE"),
          encoded("\ufeff" + windows, "UTF-16LE"),
          encoded("\ufeff" + text, "UTF-16BE"),
          "\n\n" + replaced(text, "\n", " \n\n"),
          replaced(text, "\n", "\n  "),
          text.substr(0, text.size() - 1),
          replaced(replaced(text, "audio/", "audio\\"), "drums/", "drums\\")};
}

std::vector<std::string> ways_to_tabulate(const std::string& text) {
  const std::string semicolons = replaced(text, ",", ";");
  const std::string quoted = "\"" + replaced(replaced(text, ",", "\",\""), "\n", "\"\n\"") + "\"";
  const auto with_decimal_commas = [](const std::string& table) {
    return replaced(replaced(replaced(table, ".", ","), ",ogg", ".ogg"), "\n", "\r\n");
  };
  return {semicolons,
          with_decimal_commas(semicolons),
          with_decimal_commas(quoted),
          "sep=;\n" + semicolons,
          replaced(text, ",", "\t"),
          replaced(text, ",", " , "),
          replaced(text, "\n", ",,\n,,,\n"),
          "," + replaced(text, "\n", "\n,"),
          "My show, version 2\nExported on,2024-01-02\n\n" + text,
          quoted};
}

}  // namespace

TEST_CASE("each text format reads the same however it was saved") {
  const std::string name =
      GENERATE("show.csv", "sheet.csv", "reaper.csv", "bars.csv", "timecode.csv", "labels.txt", "song.bme",
               "song.sm", "song.ssc", "song.osu", "taps.json", "frames.json");
  const Chart clean = load_chart(sample(name));
  for (const std::string& bytes : ways_to_save(sample_text(name))) {
    CAPTURE(name, bytes);
    CHECK(parsed(name.substr(name.find('.')), bytes) == clean);
  }
}

TEST_CASE("letter case does not move a note") {
  const std::string name = GENERATE("song.bme", "song.sm", "song.ssc", "song.osu", "taps.json");
  CHECK(parsed(name.substr(name.find('.')), lower_case(sample_text(name))).notes ==
        load_chart(sample(name)).notes);
}

TEST_CASE("cue sheets and labels read the same from any spreadsheet") {
  const std::string text =
      GENERATE(replaced(sample_text("sheet.csv"), "1.10", "LX 2"), sample_text("reaper.csv"),
               sample_text("bars.csv"), std::string("0.5,0.5,intro\n2.25,4,verse\n"));
  for (const std::string& bytes : ways_to_tabulate(text)) {
    CAPTURE(bytes);
    CHECK(parsed(".csv", bytes) == parsed(".csv", text));
  }
}

TEST_CASE("tables read the same from any spreadsheet") {
  for (const std::string& bytes : ways_to_tabulate(sample_text("show.csv"))) {
    CAPTURE(bytes);
    CHECK(parsed(".csv", bytes) == load_chart(sample("show.csv")));
  }
  const Replay clean = load_replay(sample("replay.csv"));
  CHECK(clean.at(2) == ReplayRow{at_seconds(0.72), 1, ReplayRow::Action::press});
  for (const auto& ways :
       {ways_to_save(sample_text("replay.csv")), ways_to_tabulate(sample_text("replay.csv"))}) {
    for (const std::string& bytes : ways) {
      CAPTURE(bytes);
      CHECK(read_replay(bytes) == clean);
    }
  }
  CHECK(read_replay("Action,Player,Time (s),LANE\nPRESS,Ann,0.72,1.0") == Replay{clean[2]});
}

TEST_CASE("replays keep their turns, and a broken one names its line") {
  CHECK(write_replay(load_replay(sample("practice.csv"))) == sample_text("practice.csv"));
  const auto [row, cause] = GENERATE(table<std::string, std::string>({
      {"#DIV/0!,0,press", "must be a number"},
      {"1,0,hit", "press or release"},
      {"1,5,0,press", "decimal comma"},
      {"1,-1,press", "from 0 to 255"},
      {",0,press", "the time is missing"},
      {"1,,jump", "value of a jump"},
      {"1,,start", "first row"},
  }));
  CHECK_THROWS_WITH(read_replay("time,lane,action\n0,0,press\n" + row),
                    mentions("line 3: ") && mentions(cause));
  CHECK_THROWS_WITH(read_replay("0,0,press"), mentions("header"));
}

TEST_CASE("rule sets from files") {
  const Rules rules = load_rules(sample("rules.json"));
  CHECK(rules.grades.at(1).press == Window{from_seconds(0.03), from_seconds(0.06)});
  CHECK(rules.mine_score == -20);
  CHECK(rules.let_go == rules_named("stepmania").let_go);
  for (const std::string& bytes : ways_to_save(sample_text("rules.json"))) CHECK(read_rules(bytes) == rules);
  for (const Rules& built_in : built_in_rules()) CHECK(read_rules(write_rules(built_in)) == built_in);
  CHECK_THROWS_WITH(read_rules(replaced(sample_text("rules.json"), "mine_score", "mine_scroe")),
                    mentions("line 8: unknown key"));
  CHECK_THROWS_WITH(read_rules(replaced(sample_text("rules.json"), "12.5", "50")),
                    mentions("line 6: ") && mentions("narrower"));
}

TEST_CASE("Shift-JIS and Windows-1252 are told apart") {
  for (const std::string text : {"表", "#TITLE 竹 [A]", "ソa", "ｱｲｳ", "A曲B と"})
    CHECK(decode_text(encoded(text, "CP932")) == text);
  for (const std::string text : {"Cafés", "It’s", "Größe", "“quoted”", "a – b"})
    CHECK(decode_text(encoded(text, "CP1252")) == text);
  CHECK_THROWS_WITH(decode_text("PK\3\4..."), mentions("not a text file"));
}

TEST_CASE("media are found as Windows would, and under another audio extension") {
  const test::Scratch folder;
  const auto finds = [&](const std::string& from, const std::string& name, const std::string& file) {
    return platform::same_file(find_media(folder.path(from), name).value_or(""),
                               platform::path_from_utf8(file));
  };
  const auto write_in = [&](const char* encoding, const std::string& name) {
    return folder.write(test::names_are_bytes ? encoded(name, encoding) : name, "x");
  };
  const auto kick = folder.write("Drums/a.ogg", "x");
  CHECK(finds("", "DRUMS\\A.WAV", kick));
  CHECK(finds("Drums", "C:\\Songs\\a.ogg", kick));
  CHECK(finds("", "表.wav", write_in("CP932", "表.wav")));
  CHECK(finds("", "북.WAV", write_in("CP949", "북.wav")));
  CHECK_FALSE(find_media(folder.path(), "b.wav"));
  CHECK_FALSE(find_media(folder.path(), "Drums"));
  const auto exact = folder.write("Drums/A.wav", "x");
  CHECK(finds("", "drums/a.wav", exact));
}

TEST_CASE("an error names the file") {
  const test::Scratch folder;
  CHECK(is_chart_file("a/B.SM"));
  CHECK_FALSE(is_chart_file("a.ogg"));
  CHECK_THROWS_WITH(load_chart(folder.write("a.CSV", "BPM,0")), mentions("a.CSV: line 1: "));
  CHECK_THROWS_WITH(load_chart(folder.write("b.sm", "")), mentions("b.sm: the file is empty"));
  CHECK_THROWS_WITH(load_chart(folder.path("c.sm")), mentions("c.sm: No such file"));
  CHECK_THROWS_WITH(load_chart(folder.write("d.doc", "x")), mentions("d.doc: not a chart"));
}
