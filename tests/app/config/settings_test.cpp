#include "daemon/app/config/config_file.hpp"
#include "daemon/app/config/mend_toml.hpp"
#include "lib/platform/address_text.hpp"
#include "lib/platform/disk.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

constexpr std::string_view a_message =
    "[[output]]\nto = 'osc'\n[[output.message]]\non = 'beat'\naddress = '/clip'\n";

Settings settings_of(const Scratch& folder, const std::string& text) {
  Settings settings;
  read_config(folder.write("show/a.toml", text), settings);
  return settings;
}

}  // namespace

TEST_CASE("a configuration gives the same settings however it was saved") {
  const Scratch folder;
  folder.write("show/songs/x", "");
  folder.write("show/key.txt", "\xef\xbb\xbf twelve letters\r\n");
  const std::string clean =
      "[network]\nport = 7001\nkey_file = 'key.txt'\nmedia_folders = ['.\\songs']\ncontrol_from = "
      "'2001:db8::/32'\n"
      "[divisions]\nthird = '1/3'\nquarter = 0.25\n[[output]]\nto = 'osc@[::1]:9001'\nlatency_ms = "
      "-12.5\nsignals = ['bar']\n";
  std::string windows = "\xef\xbb\xbf";
  std::string wide = "\xff\xfe";
  for (const char letter : clean) {
    windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    wide += {letter, '\0'};
  }
  for (const std::string& text : {clean, windows, wide, "version = '1'\n" + clean,
                                  std::string(clean).replace(clean.find(" = "), 1, "\xc2\xa0")}) {
    const Settings settings = settings_of(folder, text);
    CHECK(settings.bind.port == 7001);
    CHECK(settings.access.key == "twelve letters");
    CHECK(platform::same_file(settings.media_folders.at(0), folder.path("show/songs")));
    CHECK(settings.access.control_from.at(0).contains(platform::parse_subnet("2001:db8:7::1").base));
    CHECK(settings.engine.divisions == std::vector<Division>{{"quarter", {1, 4}}, {"third", {1, 3}}});
    const OutputSettings& output = settings.engine.outputs.at(0);
    CHECK(platform::to_string(output.to) == "[::1]:9001");
    CHECK(output.latency == -12'500us);
    CHECK(output.signals.has(EventType::bar));
    CHECK(!output.signals.has(EventType::beat));
  }
}

TEST_CASE("text that is not a path is sent as typed") {
  const Scratch folder;
  const auto [typed, meant] = GENERATE(table<std::string, std::vector<std::string>>({
      {R"(["Media\Clips\one"])", {R"(Media\Clips\one)"}},
      {R"(["C:\Users\new", "\\desk\share"])", {R"(C:\Users\new)", R"(\\desk\share)"}},
      {R"(["Media\", "Clips\"] # a "note")", {R"(Media\)", R"(Clips\)"}},
      {R"(["a\\b \"c\"\n", "Media\Clips", 'x\y'] # C:\Shows)", {"a\\b \"c\"\n", R"(Media\Clips)", R"(x\y)"}},
      {"[\"Go\u00a0On\\tAir\"\u00a0,\u00a0'a\u00a0b']", {"Go\u00a0On\tAir", "a\u00a0b"}},
      {"[\n  \"\"\"Media\\Clips\nx = True\"\"\", '''\ny = 1,5\n''',\n]",
       {"Media\\Clips\nx = True", "y = 1,5\n"}},
  }));
  const Settings settings =
      settings_of(folder, std::string(a_message) + "args = " + typed + "\nrate = 2,5\n");
  const Mapping& mapping = settings.engine.outputs.at(0).mappings.at(0);
  std::vector<std::string> sent;
  sent.reserve(mapping.arguments.size());
  for (const Field& field : mapping.arguments) sent.push_back(std::get<Template>(field).text({}));
  CHECK(sent == meant);
  CHECK(mapping.rate == 2.5);
  CHECK(settings.warnings.empty());
}

TEST_CASE("escapes that TOML takes keep their meaning, with a warning where a folder may be meant") {
  const Scratch folder;
  const Settings settings = settings_of(folder, std::string(a_message) + R"(args = ["Media\new\table"])");
  const Field& field = settings.engine.outputs.at(0).mappings.at(0).arguments.at(0);
  CHECK(std::get<Template>(field).text({}) == "Media\new\table");
  CHECK_THAT(settings.warnings.at(0),
             mentions(R"(a.toml:6: 'Media\new\table')") && mentions("single quotes"));
}

TEST_CASE("a path may be typed as on Windows, and a name or a key is left alone") {
  const Scratch folder;
  folder.write("show/songs/new/x", "");
  const Settings settings = settings_of(folder, R"(
    audio.device = "USB\Audio"
    [network]
    key = "twelve\letters"
    media_folders = ["songs\new", ".\songs\new\", "songs\\new", ".\songs\\new"])");
  CHECK(settings.device.name == R"(USB\Audio)");
  CHECK(settings.access.key == R"(twelve\letters)");
  REQUIRE(settings.media_folders.size() == 4);
  for (const auto& path : settings.media_folders)
    CHECK(platform::same_file(path, folder.path("show/songs/new")));
}

TEST_CASE("a share or a drive in double quotes is the one that was typed") {
  const auto [typed, meant] = GENERATE(table<std::string, std::string>({
      {R"("\\nas\tracks\new.ogg")", R"(\\nas\tracks\new.ogg)"},
      {R"("\\nas\Music\a.ogg")", R"(\\nas\Music\a.ogg)"},
      {R"("\\\\nas\\tracks\\a.ogg")", R"(\\nas\tracks\a.ogg)"},
      {R"("C:\temp\new.ogg")", R"(C:\temp\new.ogg)"},
      {R"("C:\Users\bea\new.ogg")", R"(C:\Users\bea\new.ogg)"},
      {R"("\tracks\new.ogg")", R"(\tracks\new.ogg)"},
  }));
  // Any text shows what TOML makes of it, and a path would be looked for.
  CHECK(with_backslashes(settings_of(Scratch(), "audio.device = " + typed).device.name) == meant);
}

TEST_CASE("a fault in a configuration is named with its line") {
  const Scratch folder;
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"\n[metronome]\nbpm = 0", "a.toml:3: metronome.bpm: the BPM must be from 1 to 1000, not 0"},
      {"port = 1", "a.toml:1: port: unknown key; it belongs under [network]"},
      {"[sound]\nx = 1", "a.toml:1: sound: unknown key"},
      {"[transport]\nloop = 'yes'", "a.toml:2: transport.loop: it must be true or false"},
      {"[network]\nport = 1.5", "'1.5' is not a whole number"},
      {"[network]\nkey = 'short'", "at least 12 characters"},
      {"[network]\ncontrol_from = ['desk']", "'desk' is not an address"},
      {"[network]\nmedia_folders = ['gone']", "is not a folder"},
      {"[[output]]\nlatency_ms = 1", "a.toml:1: an output needs"},
      {"[[output]]\nto = 'osc@127.0.0.1:99999'", "a.toml:2: output.to: the port"},
      {"[[output]]\nto = 'osc'\nsignals = 'beats'", "a.toml:3: output.signals: 'beats' is not one of"},
      {R"(audio.device = "\"USB\" C:\Audio")", "put text with backslashes in single quotes"},
      {"version = 2", "reads version 1"},
      {"[audio]\ndevice = USB", "a.toml:2: "},
      {std::string(2 << 20, '#'), "larger than 1 MiB"},
  }));
  CHECK_THROWS_WITH(settings_of(folder, text), mentions(cause));
}
