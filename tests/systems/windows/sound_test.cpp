// Sound through WASAPI and Wine, to and from a PulseAudio null sink. The benchmark has the exact figures.
#include <tactus/client.hpp>

#include "tests/e2e/fit.hpp"
#include "tests/e2e/status.hpp"
#include "tests/support/clicks.hpp"
#include "tests/support/pulse_monitor.hpp"
#include "tests/support/takes.hpp"
#include "tests/systems/windows/setup.hpp"

using namespace tactus;
using namespace tactus::test;
using namespace std::chrono_literals;

namespace {

/// Beats and cues, as one receiver had them.
struct Report {
  std::vector<int> beats;
  std::vector<LocalTime> times;
  Words cues;

  void add_beat(std::int64_t index, LocalTime time) {
    beats.push_back(static_cast<int>(index));
    times.push_back(time);
  }
};

struct Performance {
  Report sound;
  Report game;
  Report tool;

  /// Whether that receiver had each click that was heard, and nearer to it than to another.
  bool fits_sound(const Report& report) const {
    return report.beats == sound.beats && std::ranges::equal(report.times, sound.times, [](auto a, auto b) {
             return std::chrono::abs(a - b) < 100ms;
           });
  }
  friend std::ostream& operator<<(std::ostream& out, const Performance& played) {
    for (const Report* report : {&played.sound, &played.game, &played.tool}) {
      out << '\n';
      for (std::size_t i = 0; i < report->beats.size(); ++i)
        out << report->beats[i] << " at " << to_milliseconds(report->times[i] - played.game.times.at(0))
            << ", ";
    }
    return out;
  }
};

/// Beats 4 to 7 go round until the third pass has begun, and a seek then leads to beat 24.
Performance perform(const PulseServer& pulse) {
  const Scratch folder;
  OscPeer tool;
  Daemon daemon(
      {"play", folder.write_audio("song.flac", click_track(44'100, 8, 240, 0.125), 44'100), "--chart",
       folder.write("cues.csv", "Time,Cue\n0.125,top\n1.375,round\n4,skipped\n7.125,late\n"), "--bpm", "240",
       "--first-beat", "0.125", "--paused", "--to", tool.target()},
      pulse.environment());
  Client client = Client::connect({daemon.server()});
  REQUIRE(eventually([&] { return client.poll().chart && client.sync().lock == Lock::locked; }));
  PulseMonitor monitor(pulse);
  REQUIRE(client.reply(client.send({"loop", {1, 2}}), patience).value().ok);
  client.play();

  Performance played;
  int ends = 0;
  REQUIRE(eventually([&] {
    for (const Event& event : client.poll().events) {
      ends += event.type == EventType::end ? 1 : 0;
      if (event.type == EventType::cue) played.game.cues.emplace_back(event.name);
      if (event.type != EventType::beat) continue;
      played.game.add_beat(event.index, event.due);
      if (played.game.beats.size() == 14) client.seek(at_seconds(6));
    }
    while (const auto heard = tool.receive(0s)) {
      ends += heard->address == "/tactus/end" ? 1 : 0;
      if (heard->address == "/tactus/cue") played.tool.cues.push_back(heard->text(0));
      if (heard->address == "/tactus/beat") played.tool.add_beat(heard->whole(0), heard->time);
    }
    return ends == 2;
  }));
  daemon.stop();
  monitor.stop();
  for (const FoundClick& click : find_clicks(monitor.recording()))
    played.sound.add_beat(click.index, monitor.time_of(click.frame));
  return played;
}

std::ptrdiff_t first_sound(const std::vector<float>& samples) {
  return std::ranges::find_if(samples, [](float sample) { return std::abs(sample) > 0.05F; }) -
         samples.begin();
}

Fit listen_through(const PulseServer& pulse, const Recording& song) {
  const Scratch folder;
  OscPeer tool;
  Daemon daemon({"listen", "--to", tool.target()}, pulse.environment());
  PulseMonitor monitor(pulse);
  const Process player({"paplay", folder.write_audio("song.wav", song.samples, song.rate)},
                       pulse.environment());
  const std::vector<OscPeer::Heard> ticks = beats_until_silent(tool);
  monitor.stop();
  daemon.stop();
  const auto start = static_cast<double>(first_sound(monitor.recording()) - first_sound(song.samples));
  return fit_of(ticks, song, [&](double frame) { return monitor.time_of(start + frame); });
}

}  // namespace

TEST_CASE("devices lists WASAPI's outputs and inputs, and the doctor finds that they run") {
  const PulseServer pulse;
  CHECK_THAT(output_of(tactus_command({"devices"}), pulse.environment()),
             mentions("WASAPI") && mentions("(default output)") && mentions("(default input)") &&
                 mentions("[Loopback]"));
  CHECK_THAT(output_of(tactus_command({"doctor", "--port", "0"}), pulse.environment()),
             mentions("sound output") && mentions("runs at 48000 Hz"));
  CHECK_THAT(output_of(tactus_command({"doctor", "--listen", "--port", "0"}), pulse.environment()),
             mentions("sound input") && mentions("runs at 48000 Hz") && mentions("it is silent"));
}

TEST_CASE("through a loop and a seek, a game and a tool get each click that is heard, and each cue once") {
  const PulseServer pulse;
  const Performance played = best_take(
      [&] { return perform(pulse); },
      [](const Performance& take) { return take.fits_sound(take.game) && take.fits_sound(take.tool); });
  CAPTURE(played);
  REQUIRE(played.sound.beats.size() >= 22);
  CHECK(played.sound.beats.back() == 31);
  Words cues(std::ranges::count(played.sound.beats, 5), "round");
  CHECK(cues.size() >= 3);
  cues.insert(cues.begin(), "top");
  cues.emplace_back("late");
  for (const Report& report : {played.game, played.tool}) {
    CHECK(played.fits_sound(report));
    CHECK(report.cues == cues);
  }
}

TEST_CASE("music played into the default input gives OSC beats on its beats") {
  const Recording song = Recording{server_rate}.rest(0.5).play({.bpm = song_bpm, .bars = 12});
  const PulseServer pulse;
  // Wine dates input by when it hands it over, a period or two after the sound.
  const auto is_good = [](const Fit& take) { return take.is_close(0.04); };
  const Fit fit = best_take([&] { return listen_through(pulse, song); }, is_good);
  CAPTURE(fit);
  CHECK(is_good(fit));
}
