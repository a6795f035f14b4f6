#include "daemon/app/config/config_text.hpp"

#include <random>

#include "daemon/app/config/config_file.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;

namespace {

Settings settings_in(const ConfigText& text) {
  Settings settings;
  read_config("show.toml", settings, text.text());
  return settings;
}

}  // namespace

TEST_CASE("a value is changed where it stands, and nothing else is") {
  const auto [before, after] = GENERATE(table<std::string, std::string>({
      {"", "[audio]\ndevice = \"é\\\\\"\n"},
      {"# Mine\n[Audio]\nDevice  = 'ü'   # the old one\nvolume = 0,5\n",
       "# Mine\n[Audio]\nDevice  = \"é\\\\\"   # the old one\nvolume = 0,5\n"},
      {"[audio] # here\n# device = 'x'\n\n[transport]\nloop = True",
       "[audio] # here\ndevice = \"é\\\\\"\n# device = 'x'\n\n[transport]\nloop = True\n"},
      {"[audio]\ndevice = \"\"\"\nold\"\"\" # two lines\nvolume = 1\n",
       "[audio]\ndevice = \"é\\\\\" # two lines\nvolume = 1\n"},
      {"audio.volume = 1 # loud\n[song]\nfile = \"C:\\My\\x.ogg\"\n",
       "# audio.volume = 1 # loud\n[song]\nfile = \"C:\\My\\x.ogg\"\n\n[audio]\nvolume = 1\ndevice = "
       "\"é\\\\\"\n"},
      {"audio = { device = 'a' }\n", "# audio = { device = 'a' }\n\n[audio]\ndevice = \"é\\\\\"\n"},
  }));
  ConfigText text(before);
  text.set({"audio"}, "device", "é\\");
  CHECK(text.text() == after);
  CHECK(settings_in(text).device.name == "é\\");
}

TEST_CASE("a table goes with its own tables, wherever they are") {
  ConfigText text(R"(# The desk
[[output]]
to = "osc" # first
# A remark of its own
[[output.message]]
on = "beat"
address = "/a"

[listen]
gain_db = 3

[[output.message]]
on = "bar"
address = "/b"

[[output]]
to = "eos"
)");
  text.remove({"output", 0});
  CHECK(text.text() == "# The desk\n\n[listen]\ngain_db = 3\n\n[[output]]\nto = \"eos\"\n");
}

TEST_CASE("songs take their comments and stems along to their new places") {
  ConfigText text(
      "# Friday\n[[song]]\nfile = 'a'\n\n# Slow\n[[song]]\nfile = 'b'\n[[song.stem]]\nfile = "
      "'c'\n\n[[song]]\nfile = 'd'\n\n[set]\ngo = true\n");
  text.arrange("song", {1, 0});
  CHECK(text.text() ==
        "# Friday\n# Slow\n[[song]]\nfile = 'b'\n[[song.stem]]\nfile = 'c'\n\n[[song]]\nfile = "
        "'a'\n\n[set]\ngo = true\n");
}

TEST_CASE("any run of changes gives those outputs, however the first were written") {
  const std::string outputs =
      GENERATE(as<std::string>{},
               "[[Output]]\nname = 'o0'\nto = 'osc'\n[[Output.message]]\non = 'beat'\naddress = '/b'\n",
               "[output]\nname = 'o0'\nto = 'osc'\n[[output.message]]\non = 'beat'\naddress = '/b'\n",
               "output = [\n  { name = 'o0', to = 'osc', message = [{ on = 'beat', address = '/b' }] },\n]\n",
               "output.name = 'o0'\noutput.to = 'osc'\noutput.message = { on = 'beat', address = '/b' }\n");
  std::mt19937 random(GENERATE(range(0U, 8U)));
  ConfigText text("# Mine\n" + outputs + "[metronome] # stays\nbpm = 92,5\n");
  std::vector<std::string> names{"o0"};
  bool has_first = true;
  for (int step = 1; step < 12; ++step) {
    const std::string name = "\"ö#" + std::to_string(step) + "\\]";
    const std::size_t index = random() % (names.size() + 1);
    if (index == names.size()) {
      text.append("output", {{"to", "osc"}, {"name", names.emplace_back(name)}});
    } else if (random() % 2 == 0) {
      text.set({"output", index}, "name", names[index] = name);
    } else {
      text.remove({"output", index});
      names.erase(names.begin() + static_cast<std::ptrdiff_t>(index));
      has_first = has_first && index > 0;
    }
    INFO(text.text());
    const Settings settings = settings_in(text);
    REQUIRE(std::ranges::equal(settings.engine.outputs, names, {}, &OutputSettings::name));
    for (const OutputSettings& output : settings.engine.outputs)
      CHECK(output.mappings.size() == (has_first && output.table == 0 ? 1 : 0));
    CHECK_THAT(text.text(), mentions("# Mine\n") && mentions("[metronome] # stays\nbpm = 92,5\n"));
  }
}
