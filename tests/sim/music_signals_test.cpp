// Breaks, drops, energy, phrases and resyncs, as outputs get them.
#include "tests/sim/outputs.hpp"
#include "tests/support/catch.hpp"

using namespace tactus;
using namespace tactus::sim;

namespace {

Cue section(double seconds, int in_phrase) {
  Cue cue = signal_cue(MusicSignal::section, at_seconds(seconds));
  cue.arguments = {in_phrase};
  return cue;
}

/// At 120 BPM. A break on bar 5, a drop on bar 7 that starts a phrase, and a cue of the user's.
LoadedSong arranged() {
  return make_loaded_song({.cues = {section(0, 1),
                                    energy_cue(0.8, {}),
                                    signal_cue(MusicSignal::breakdown, at_seconds(10)),
                                    section(10, 6),
                                    energy_cue(0.2, at_seconds(10)),
                                    signal_cue(MusicSignal::drop, at_seconds(14)),
                                    section(14, 1),
                                    energy_cue(1, at_seconds(14)),
                                    {at_seconds(15), "drop"}},
                           .length = 600s});
}

/// Listens to a tracker that is sure of its beats and bars.
struct Club {
  explicit Club(const std::string& toml) : world(1, listening(toml), song()) {}

  static Setup listening(const std::string& toml) {
    Setup settings = configured(toml);
    settings.sources.first = SourceKind::listen;
    return settings;
  }

  /// The beats waver by up to so many seconds.
  Club& hear(Duration time, double bpm, double waver = 0, float level = 0.2F) {
    for (const TrueTime end = world.now() + time; world.now() < end; beats += bpm / 3000) {
      world.run_for(20ms);
      const double heard = beats + waver * bpm / 60 * std::sin(to_seconds(world.now()) / 3);
      world.engine().hear(
          {Position{world.now()},
           {.rms = level},
           {heard - std::floor(heard), {bpm}, static_cast<int>(heard) % 4, 4, 4.5F * level, 1}},
          world.daemon_time());
    }
    return *this;
  }

  World world;
  double beats = 400;
};

}  // namespace

TEST_CASE("a song's signals have messages of their own, and are no cues to a tool") {
  World world(1,
              configured(to("osc") + "signals = ['cue', 'break', 'drop', 'energy']\n" +
                         message("on = 'cue'\naddress = '/go/{id}'") +
                         message("on = 'drop'\naddress = '/boom/{bar}'")),
              arranged());
  world.run_for(16s);
  CHECK(osc_texts(world) == Words{"/tactus/energy 0.800", "/tactus/break", "/tactus/energy 0.200",
                                  "/tactus/drop", "/boom/7 1.000", "/tactus/energy 1.000",
                                  "/tactus/cue <drop> 8", "/go/drop 1.000"});
}

TEST_CASE("OS2L has no button for a signal") {
  World world(1, configured(to("os2l")), arranged());
  world.run_for(16s);
  std::string sent;
  for (const Sent& one : take(world)) sent.append(one.bytes.begin(), one.bytes.end());
  CHECK_THAT(sent, mentions(R"("name":"drop")") && !mentions("music/"));
}

TEST_CASE("after a seek the energy is put right, and a drop that was passed over is not sent") {
  World world(1,
              configured(to("osc") + "signals = ['drop', 'energy']\n" +
                         message("on = 'energy'\naddress = '/e'\nrate = 1")),
              arranged());
  world.run_for(3s);
  world.command({"seek", {20.1}});
  world.run_for(300ms);
  take(world);
  world.run_for(1s);
  Words sent = osc_texts(world);
  std::ranges::sort(sent);
  CHECK(sent == Words{"/e 1.000", "/tactus/energy 1.000"});
}

TEST_CASE("phrases follow a song's sections, unless the operator has set them") {
  World world(1, configured(bare + message("on = 'phrase'\naddress = '/{bar}'\nargs = []")), arranged());
  world.run_for(25s);
  CHECK(osc_texts(world) == Words{"/0", "/4", "/7", "/11"});
  world.run_for(700ms);
  world.command({"phrase"});
  world.run_for(10s);
  CHECK(osc_texts(world) == Words{"/13", "/17"});
}

TEST_CASE("while listening, an operator's phrase holds until another song") {
  Club club(bare + message("on = 'phrase'\naddress = '/phrase'\nargs = []") +
            message("on = 'song'\naddress = '/song'\nargs = []"));
  club.hear(19800ms, 120).world.command({"phrase"});
  take(club.world);
  const std::vector<Sent> sent = take(club.hear(60s, 120).world);
  REQUIRE(sent.size() == 8);
  for (const Sent& phrase : sent)
    CHECK(std::remainder(to_seconds(phrase.time) - 20, 8) == Approx(0).margin(0.05));

  take(club.hear(9s, 120, 0, 0).world);
  club.beats = 400;
  const TrueTime start = club.world.now();
  const std::vector<Sent> next = take(club.hear(17s, 120).world);
  CHECK(osc_text(next.front()) == "/song");
  CHECK(std::remainder(to_seconds(next.back().time - start), 8) == Approx(0).margin(0.05));
}

TEST_CASE("a live beat that wavers pulls a tool along by its tempo, and only a cut resyncs it") {
  Club club(bare + message("on = 'bpm'\naddress = '/bpm'") + message("on = 'resync'\naddress = '/resync'"));
  // The tool, as it would run.
  double bpm = 0;
  double beats = 0;
  TrueTime told{};
  int resyncs = 0;
  const auto seconds_out = [&] {
    for (const Sent& sent : take(club.world)) {
      beats += to_seconds(sent.time - std::exchange(told, sent.time)) * bpm / 60;
      const proto::OscMessage osc = proto::decode(sent.bytes).value();
      if (osc.address == "/bpm") {
        bpm = std::get<float>(osc.arguments[0]);
      } else {
        beats = 0;
        ++resyncs;
      }
    }
    return std::remainder(beats + to_seconds(club.world.now() - told) * bpm / 60 - club.beats, 4) * 60 / bpm;
  };
  club.hear(20s, 124.03);
  for (int turn = 0; turn < 20; ++turn) {
    club.hear(15s, 124.03, 0.012);
    CHECK(std::abs(seconds_out()) < 0.04);
    CHECK(bpm == Approx(124).margin(1));
  }
  CHECK(resyncs == 1);
  club.beats += 1.4;
  club.hear(30s, 131);
  CHECK(std::abs(seconds_out()) < 0.025);
  CHECK(resyncs == 2);
}

TEST_CASE("a client gets each of a song's signals once, as a cue") {
  World world(1, configured(bare), arranged());
  const Game& game = world.join({});
  world.run_for(16s);
  Words cues;
  for (const Seen& seen : game.seen) {
    if (seen.event.type == EventType::cue && seen.event.position > at_seconds(1)) cues.push_back(seen.name);
  }
  CHECK(cues == Words{"music/break", "music/section", "music/energy", "music/drop", "music/section",
                      "music/energy", "drop"});
}

TEST_CASE("outputs and status say how sure the bar line is, and an operator's is certain") {
  Club club(bare + message("on = 'bar_confidence'\naddress = '/sure'"));
  const auto told = [&] {
    return std::get<float>(proto::decode(take(club.world).back().bytes)->arguments[0]);
  };
  club.hear(10s, 120);
  CHECK(told() == Approx(0.98).margin(0.015));
  club.world.command({"downbeat"});
  club.hear(1s, 120);
  CHECK(told() == 1);
  CHECK_THAT(club.world.status(), mentions(R"("bar_confidence":1.0)"));
}
