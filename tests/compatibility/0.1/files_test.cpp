// The stored formats of 0.1.
#include <tactus/calibration.hpp>

#include "daemon/app/config/config_file.hpp"
#include "daemon/app/config/trims.hpp"
#include "lib/platform/address_text.hpp"
#include "tests/compatibility/pins.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"

using namespace tactus;
using namespace std::chrono_literals;

namespace {

std::filesystem::path pinned(const std::string& name) { return pins::path("0.1/" + name); }

Settings pinned_settings() {
  Settings settings;
  read_config(pinned("show.toml"), settings);
  check(settings);
  return settings;
}

}  // namespace

TEST_CASE("0.1: a native chart with every field") {
  const Chart chart = load_chart(pinned("chart.json"));
  const TempoPlan plan{.first_beat = Position{250ms},
                       .tempos = {{{0}, {120}}, {{4}, {240}}},
                       .stops = {{{2}, 250ms}, {{6}, 125ms, true}},
                       .warps = {{{7}, {8}}},
                       .meters = {{0, {4, 4}}, {1, {3, 4}}, {2, {6, 8}, Quarters{2}}, {3, {4, 4}}}};
  std::string text;
  for (int i = 0; i < 10; ++i) text += "Long enough that the chart travels in two chunks. ";
  CHECK(chart ==
        Chart{.title = "Every field é",
              .artist = "Tactus",
              .difficulty = "Pinned",
              .audio = "song.wav",
              .media = {"film.mp4"},
              .tempo = TempoMap(plan),
              .has_tempo = true,
              .lanes = 5,
              .notes = {{Position{250ms}, {}, 0},
                        {Position{750ms}, Position{1500ms}, 1, NoteKind::hold},
                        {Position{1250ms}, {}, 3, NoteKind::mine},
                        {Position{2s}, Position{2500ms}, 2, NoteKind::roll},
                        {Position{2750ms}, {}, 0},
                        {Position{3125ms}, {}, 1, NoteKind::mine},
                        {Position{3625ms}, {}, 3}},
              .cues = {{Position{750ms}, "flash", {3, 0.5, "red"}}, {Position{3625ms}, "text", {text}}},
              .overall_difficulty = 8,
              .window_scale = 0.5,
              .samples = {"kick.wav", "drums/snare.wav"},
              .keysounds = {{Position{250ms}, 1}}});
}

TEST_CASE("0.1: a rule set with every key") {
  const Window near{100ms, 120ms, 2ms};
  CHECK(load_rules(pinned("rules.json")) ==
        Rules{.name = "pinned",
              .grades = {{"exact", {20ms, 20ms}, {40ms, 40ms}, 10}, {"near", near, near, 4, false}},
              .miss_window = {200ms, 200ms},
              .miss_score = -1,
              .pick = Rules::Pick::nearest_later,
              .holds = Rules::Holds::release_or_keep,
              .let_go = 250ms,
              .held_score = 2,
              .roll_gap = 300ms,
              .mine_window = 50ms,
              .mine_score = -3,
              .empty_window = 400ms,
              .scaled = true});
}

TEST_CASE("0.1: each built-in rule set is what it was, so that a score still means the same") {
  for (const std::string name : {"classic", "simple", "stepmania", "itg", "osu-mania", "beatoraja"}) {
    CAPTURE(name);
    CHECK(load_rules(pinned("rules/" + name + ".json")) == rules_named(name));
  }
}

TEST_CASE("0.1: a calibration") {
  CHECK(load_calibration(pinned("calibration.txt")) ==
        Calibration{{180ms, -16500us, 4ms}, {{"100% = a song ", -12ms}}});
}

TEST_CASE("0.1: a configuration with every key, and its trims") {
  Settings settings = pinned_settings();
  const EngineSettings& engine = settings.engine;
  CHECK(platform::to_string(settings.bind) == "[::1]:7441");
  CHECK((engine.lead == 80ms && engine.access.key == pins::key && engine.access.control_from.size() == 2));
  CHECK(engine.access.control_from.at(0).contains(pins::remote.endpoint.host));
  CHECK(std::filesystem::equivalent(settings.media_folders.at(0), pinned("")));
  CHECK((engine.access.max_clients == 300 && engine.access.max_clients_per_address == 3));
  CHECK(engine.access.packets_per_second == 500);
  CHECK((settings.origins == std::vector<std::string>{"http://localhost:5173"} && !settings.web));
  CHECK((settings.device.name == "null" && settings.device.rate == 96'000 && settings.device.buffer == 20ms));

  const TransportSettings& transport = engine.sources.transport;
  CHECK((transport.paused && transport.loop && transport.speed == 0.75 && transport.start_delay == 1500ms));
  CHECK((transport.count_in == 2 && engine.click && engine.volume == 0.5));
  const SongRequest& song = settings.song;
  CHECK((song.file == pinned("song.wav") && song.chart == pinned("chart.json")));
  CHECK((song.bpm == Bpm{93.5} && song.first_beat == Position{125ms} && song.meter == Meter{7, 8}));
  CHECK((song.difficulty == "Pinned" && song.medium == "Sound1" && song.seed == 5U));
  CHECK((engine.sources.bpm == Bpm{96} && engine.sources.meter == Meter{3, 4}));

  const ListenSettings& listen = engine.sources.listen;
  CHECK((settings.input_device == "microphone" && settings.input_file == pinned("song.wav")));
  CHECK((settings.device.input_channel == 1 && listen.gain_db == -6 && listen.tracker == "aubio"));
  CHECK((listen.lowest == Bpm{100} && listen.highest == Bpm{150}));
  CHECK(engine.divisions == std::vector<Division>{{"half", {2, 1}}, {"triplet", {1, 3}}});

  read_trims(trims_file_for(pinned("show.toml")), settings.engine.outputs);
  const OutputSettings& desk = engine.outputs.at(0);
  CHECK((desk.name == "desk" && platform::to_string(desk.to) == "192.0.2.20:8000"));
  CHECK(desk.total_latency() == 27500us);
  CHECK((engine.outputs.at(1).protocol == Protocol::artnet && engine.outputs[1].fps == 25 &&
         engine.outputs[1].muted));
  CHECK(engine.outputs.at(2).mappings.size() == 19);
}

TEST_CASE("0.1: the messages of that configuration's desk") {
  Engine engine({.outputs = pinned_settings().engine.outputs}, {pins::boot, "any"}, pins::song("0.1"),
                pins::daemon_start);
  std::vector<proto::OscMessage> sent;
  for (Duration time{}; time < 1500ms; time += 1ms) {
    for (const proto::Bytes& datagram : pins::turn(engine, pins::daemon_start + time)) {
      sent.push_back(proto::decode(datagram).value());
    }
  }
  CHECK(sent ==
        std::vector<proto::OscMessage>{{"/levels", {0.0F, 0.0F, 0.0F, 0.0F, 0, 0, 0}},
                                       {"/playing/0/0/0/0", {0.25F, 0.0F, 0.0F, 0.0F, 0.0F, 1.0F}},
                                       {"/go/flash", {1, 2.5F, "At 120.0 flash", 3, 0.5F, "red", 100}},
                                       {"/go/flash", {0}}});
}

TEST_CASE("each stored format refuses a later version, before anything else that is strange in it") {
  const test::Scratch folder;
  const auto later = mentions("is of version 99, and this Tactus reads version");
  Settings settings = pinned_settings();
  const std::string toml = folder.write("a.toml", "version = 99\n[a_new_section]\nkey = 1\n");
  CHECK_THROWS_WITH(read_config(toml, settings), later);
  CHECK_THROWS_WITH(read_trims(toml, settings.engine.outputs), later);
  const std::string json =
      folder.write("a.json", R"({"format": "tactus-chart", "title": [], "version": 99})");
  CHECK_THROWS_WITH(load_chart(json), later);
  CHECK_THROWS_WITH(load_rules(json), later);
  CHECK_THROWS_WITH(load_replay(folder.write("a.csv", "version,99\ntime,lane,action\n1,0,slide\n")), later);
  CHECK_THROWS_WITH(load_calibration(folder.write("a.txt", "version = 99\nhaptic = 3\n")), later);
}
