// A game that keeps to the C++ which the manual of 0.1 shows. It must compile as it is, and exit with 0.
// Usage: game THIS_FOLDER SCRATCH_FOLDER
#include <tactus/calibration.hpp>
#include <tactus/chart.hpp>
#include <tactus/client.hpp>
#include <tactus/command.hpp>
#include <tactus/error.hpp>
#include <tactus/event.hpp>
#include <tactus/frame.hpp>
#include <tactus/import.hpp>
#include <tactus/judge.hpp>
#include <tactus/motion.hpp>
#include <tactus/replay.hpp>
#include <tactus/rules.hpp>
#include <tactus/tempo_map.hpp>
#include <tactus/time.hpp>

#include <array>
#include <cmath>
#include <fstream>
#include <iostream>

using namespace tactus;
using namespace std::chrono_literals;
using std::filesystem::path;

namespace {

int failures = 0;

void expect(bool holds, int line = __builtin_LINE()) {
  if (holds) return;
  std::cerr << "game.cpp:" << line << " no longer holds\n";
  ++failures;
}

bool near(double a, double b) { return std::abs(a - b) < 1e-6; }

// The manual names each of these.
[[maybe_unused]] constexpr std::array states{State::stopped,   State::paused, State::playing,
                                             State::listening, State::locked, State::coasting,
                                             State::silent};
[[maybe_unused]] constexpr std::array event_types{EventType::jump, EventType::state, EventType::media,
                                                  EventType::beat, EventType::bar,   EventType::division,
                                                  EventType::cue,  EventType::end};
[[maybe_unused]] constexpr std::array lines{At::beat, At::bar};
[[maybe_unused]] constexpr std::array locks{Lock::connecting, Lock::syncing, Lock::locked, Lock::holding};
[[maybe_unused]] constexpr std::array ticks{Tick::beat, Tick::bar, Tick::division};
[[maybe_unused]] constexpr std::array layouts{Layout::falling, Layout::side_scrolling, Layout::fan};
[[maybe_unused]] constexpr std::array wave_units{WaveUnit::hertz, WaveUnit::per_beat};

/// Notes at 1 s and 2 s, and a cue at 1 s.
std::shared_ptr<const Chart> make_chart(const path& scratch) {
  std::ofstream(scratch / "game.json") << R"({"title": "t", "tempo": {"bpms": [{"quarter": 0, "bpm": 120}]},
    "notes": [{"time": 1, "lane": 0}, {"time": 2, "lane": 1}],
    "cues": [{"time": 1, "id": "go", "arguments": [1, 0.5, "red"]}]})";
  return std::make_shared<const Chart>(load_chart(scratch / "game.json"));
}

void use_motion(const Frame& frame) {
  const Pulse pulse{.on = Tick::beat, .division = {0.5}, .peak = 2, .recovery = 500ms};
  expect(near(pulse.scale(frame), 1.5) && near(pulse.scale_after(0s), 2));
  const Approach approach{.layout = Layout::falling,
                          .lead = 1s,
                          .lanes = 2,
                          .width = 4,
                          .height = 8,
                          .spread_degrees = 90,
                          .start_scale = 0.5};
  const auto place = approach.place(1, approach.progress(frame, Position{2s}));
  expect(near(place.x, 3) && near(place.y, 2) && near(place.scale, 1));
  const Buoyancy water{.level = 0,
                       .strength = 10,
                       .gravity = 5,
                       .damping = 0.2,
                       .top_speed = 5,
                       .wave_amplitude = 0,
                       .wave_frequency = 1,
                       .wave_unit = WaveUnit::hertz,
                       .stop_at_surface = false};
  Floater floater{.height = -2, .speed = 0, .wave_phase = 0, .submerged = true};
  const Lift lift = water.lift(floater, frame, 10ms);
  expect(near(lift.force, 10) && lift.damping > 0 && water.move(floater, frame, 100ms) > -2);
}

void use_frame(const Frame& frame) {
  expect(frame.state == State::playing && frame.on_beat && frame.on_bar && frame.on_division("two"));
  expect(frame.position == Position{1250ms} && frame.bpm == Bpm{120} && frame.meter == Meter{} &&
         frame.beats == Beats{2.5});
  expect(frame.beat == 2 && frame.bar == 0 && frame.beat_in_bar == 2 && frame.beat_phase == 0.5 &&
         frame.bar_phase == 0.625);
  expect(frame.total_beats == 4 && frame.total_bars == 1 && frame.elapsed == 1750ms &&
         frame.time == LocalTime{1750ms});
  expect(frame.tempo && frame.chart->title == "t" && frame.input.position == frame.position);
  expect(frame.upcoming_notes(1s).size() == 1 && frame.upcoming_notes(Beats{1}).empty());
  expect(frame.upcoming_cues(1s).empty() && frame.upcoming_cues(Beats{1}).empty());
  expect(frame.time_until(Position{2s}) == 750ms && frame.beats_until(Position{2s}) == Beats{1.5});
  const Event& cue = frame.events.back();
  expect(cue.type == EventType::cue && cue.due == LocalTime{1500ms} && cue.position == Position{1s} &&
         cue.name == "go");
  expect(cue.epoch == frame.input.epoch && cue.pass == 0 && cue.state == State::playing &&
         cue.bpm == frame.bpm);
  expect(cue.index == 0 && cue.bar == 0 && cue.beat_in_bar == 0 && cue.arguments.size() == 3 &&
         cue.from == Position{});
}

void use_client(const std::shared_ptr<const Chart>& chart) {
  Client client = Client::offline(OfflineOptions{.chart = chart,
                                                 .bpm = {},
                                                 .meter = {},
                                                 .start_delay = 500ms,
                                                 .paused = false,
                                                 .loop = false,
                                                 .reset_counters_after = 1h,
                                                 .divisions = {Division{.name = "two", .beats = {2, 1}}}});
  client.set_offsets(Offsets{.audio = 0s, .visual = 0s, .input = 0s, .song = 0s});
  Judge judge(rules_named("classic"));
  judge.update(client.poll(LocalTime{}));
  const Frame& frame = client.poll(LocalTime{1750ms});
  use_frame(frame);
  use_motion(frame);

  const SongTime time = client.song_time(LocalTime{1510ms});
  expect(time.playing && time.speed == 1 && time.pass == 0 &&
         client.song_time(9.76, 10).position == time.position);
  judge.press(0, time);
  judge.release(0, time);
  judge.input(1, false, time);
  const Judgement hit = judge.update(frame).front();
  expect(hit.note == frame.chart->notes[hit.index] && hit.outcome == Outcome::hit && hit.grade == "perfect");
  expect(hit.error == 10ms && !hit.release_error && judge.outcome_of(frame.chart->notes[0]) == Outcome::hit);

  Calibrator calibrator;
  calibrator.tap(frame, time);
  for (int tap = 1; tap < 24; ++tap) calibrator.tap(frame, time);
  const auto suggestion = calibrator.suggest();
  expect(suggestion.change == 10ms && suggestion.spread < 1us && suggestion.refusal.empty());

  client.reset_counters();
  for (const Ticket ticket : {client.pause(), client.seek(Position{1s}), client.play(At::once),
                              client.set_bpm({100}), client.reset(At::bar), client.stop(),
                              client.send(Command{.verb = "loop", .arguments = {"on"}, .at = At::once})}) {
    expect(client.reply(ticket).value().ok);
  }
  const Reply refusal = client.reply(client.load("a.ogg"), 1s).value();
  expect(!refusal.ok && !refusal.text.empty());

  // Nothing answers on the discard port.
  client = Client::connect(
      ConnectOptions{.server = "127.0.0.1:9", .key = "", .cache_folder = "", .divisions = {}});
  const Sync sync = client.sync();
  expect(client.poll().events.empty() && sync.lock == Lock::connecting && sync.boot == 0 &&
         sync.drift_ppm == 0);
  expect(sync.round_trip == 0s && sync.uncertainty == 0s);
}

void use_judge(const std::shared_ptr<const Chart>& chart) {
  Judge judge(chart, rules_named("classic"));
  judge.press(0, Position{1020ms});
  judge.release(0, Position{1100ms});
  judge.input(0, false, Position{1200ms});
  expect(judge.advance(Position{1500ms}).size() == 1);
  judge.set_speed(Position{1500ms}, 2);
  judge.jump(Position{1600ms}, Position{1800ms});
  expect(judge.finish().size() == 1);
  const auto& score = judge.score();
  expect(score.points > 0 && score.combo == 0 && near(score.accuracy, 0.5));
  expect(write_replay(judge.replay()).find("1.02,0,press") != std::string::npos);
}

void use_files(const path& pins, const path& scratch) {
  expect(load_chart(pins / "chart.json").notes.size() == 7);
  expect(load_rules(pins / "rules.json").name == "pinned");
  const Calibration calibration{.offsets = {.audio = 5ms}, .songs = {{"a", 2ms}}};
  save_calibration(scratch / "calibration.txt", calibration);
  expect(load_calibration(scratch / "calibration.txt") == calibration &&
         calibration.for_song("a").song == 2ms);
  try {
    load_chart(pins / "absent.json");
    expect(false);
  } catch (const Error& error) {
    expect(std::string_view(error.what()).find("absent.json") != std::string_view::npos);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  const auto chart = make_chart(argv[2]);
  use_client(chart);
  use_judge(chart);
  use_files(argv[1], argv[2]);
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
