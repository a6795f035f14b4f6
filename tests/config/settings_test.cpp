// The configuration file, and loading songs as it allows.
#include "daemon/config/config_file.hpp"
#include "daemon/song/load_song.hpp"
#include "lib/platform/address_text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

Settings settings_of(const Scratch& folder, const std::string& text) {
  Settings settings;
  read_config(folder.write("show/a.toml", text), settings);
  return settings;
}

Song load(const SongRequest& request, const std::string& media = "") {
  const LoadHooks hooks{[](std::string_view, const std::filesystem::path&) { return [](double) {}; },
                        [](const std::string&) {}};
  return load_song(request,
                   MediaFolders(media.empty() ? std::vector<std::filesystem::path>{}
                                              : std::vector<std::filesystem::path>{media}),
                   hooks)
      .loaded.song;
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
    CHECK(settings.engine.access.key == "twelve letters");
    CHECK(std::filesystem::equivalent(settings.media_folders.at(0), folder.path("show/songs")));
    CHECK(settings.engine.access.control_from.at(0).contains(platform::parse_subnet("2001:db8:7::1").base));
    CHECK(settings.engine.divisions == std::vector<Division>{{"quarter", {1, 4}}, {"third", {1, 3}}});
    const OutputSettings& output = settings.engine.outputs.at(0);
    CHECK(platform::to_string(output.to) == "[::1]:9001");
    CHECK(output.latency == -12'500us);
    CHECK(output.signals.has(EventType::bar));
    CHECK(!output.signals.has(EventType::beat));
  }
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
      {"version = 2", "reads version 1"},
      {"[audio]\ndevice = USB", "a.toml:2: "},
      {std::string(2 << 20, '#'), "larger than 1 MiB"},
  }));
  CHECK_THROWS_WITH(settings_of(folder, text), mentions(cause));
}

TEST_CASE("another machine reaches only the media folders, by links, dots and charts too") {
  const Scratch folder;
  const std::vector<float> quiet(4800);
  const std::string secret = folder.write_audio("media-private/secret.wav", quiet, 48'000);
  const std::string song = folder.write_audio("media/set/song.wav", quiet, 48'000);
  const std::string media = folder.path("media");
  std::filesystem::create_symlink(secret, folder.path("media/link.wav"));
  std::filesystem::create_directory_symlink(folder.path("media-private"), folder.path("media/door"));
  folder.write("media/leak.csv", "Sound0,../media-private/secret.wav\nBPM,120\nseq0:0,01");
  const auto remote = [](const std::string& file) {
    return SongRequest{.file = file, .bpm = Bpm{100}, .remote = true};
  };

  CHECK(load(remote("set/song.wav"), media).sound);
  CHECK(load(remote(song), media).sound);
  CHECK(load({.file = secret, .bpm = Bpm{100}}, media).sound);
  for (const std::string& file : Words{secret, "../media-private/secret.wav", "link.wav", "door/secret.wav",
                                       "absent.wav", "/dev/zero"}) {
    CHECK_THROWS_WITH(load(remote(file), media), mentions("is not in the daemon's media folders"));
  }
  CHECK_THROWS_WITH(load(remote("leak.csv"), media), mentions("cannot find its audio"));
  SongRequest with_chart = remote("set/song.wav");
  with_chart.chart = folder.write("outside.csv", "BPM,120\nseq0:0,01");
  CHECK_THROWS_WITH(load(with_chart, media), mentions("is not in the daemon's media folders"));
  CHECK_THROWS_WITH(load(remote(song)), mentions("no media folders"));
}

TEST_CASE("a stated tempo moves cues that stand on bars, and leaves notes that stand on seconds") {
  const Scratch folder;
  const Song script = load({.file = folder.write("a.csv", "BPM,140\nseq1:0,00 01 02"),
                            .bpm = Bpm{90},
                            .first_beat = at_seconds(0.5)});
  CHECK(script.chart->cues.at(0).time == script.tempo->position_at(BarPosition{1, {1, 3}}));
  CHECK(to_seconds(script.chart->cues.at(1).time) == Approx(0.5 + (4 + 8.0 / 3) / 1.5));
  const Song taps = load({.file = folder.write("a.json", R"({"notes": [{"track": 0, "targetTime": 700}]})"),
                          .bpm = Bpm{90},
                          .meter = Meter{3, 4}});
  CHECK(taps.chart->notes.at(0).time == at_seconds(0.7));
  CHECK(to_seconds(*taps.end) == Approx(2.7));
}
