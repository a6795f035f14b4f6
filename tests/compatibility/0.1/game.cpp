// A game of 0.1 that uses every public C++ name. It must compile as it is, and exit with 0.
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

#include <cmath>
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

/// Stored values and bindings rely on the numbers.
template <class Enum>
bool count_from_zero(std::initializer_list<Enum> values) {
  int number = 0;
  for (const Enum value : values) {
    if (static_cast<int>(value) != number++) return false;
  }
  return true;
}

void use_names() {
  expect(count_from_zero({State::stopped, State::paused, State::playing, State::listening, State::locked,
                          State::coasting, State::silent}));
  expect(count_from_zero({EventType::beat, EventType::bar, EventType::division, EventType::cue,
                          EventType::state, EventType::jump, EventType::end, EventType::media}));
  expect(count_from_zero({At::once, At::beat, At::bar}));
  expect(count_from_zero({Lock::connecting, Lock::syncing, Lock::locked, Lock::holding}));
  expect(count_from_zero({NoteKind::tap, NoteKind::hold, NoteKind::roll, NoteKind::mine}));
  expect(count_from_zero({Outcome::pending, Outcome::holding, Outcome::hit, Outcome::dropped, Outcome::miss,
                          Outcome::avoided, Outcome::exploded}));
  using Pick = Rules::Pick;
  expect(count_from_zero({Pick::nearest, Pick::nearest_later, Pick::earliest, Pick::combo}));
  expect(count_from_zero({Rules::Holds::release, Rules::Holds::release_or_keep, Rules::Holds::keep}));
  using Action = ReplayRow::Action;
  expect(count_from_zero(
      {Action::press, Action::release, Action::start, Action::jump, Action::speed, Action::stop}));
  expect(count_from_zero({Tick::beat, Tick::bar, Tick::division}));
  expect(count_from_zero({Layout::falling, Layout::side_scrolling, Layout::fan}));
  expect(count_from_zero({WaveUnit::hertz, WaveUnit::per_beat}));
  expect(to_string(State::coasting) == "coasting" && to_string(EventType::cue) == "cue" &&
         to_string(Lock::holding) == "holding");
  expect(to_string(Tick::bar) == "bar" && to_string(Layout::fan) == "fan" &&
         to_string(WaveUnit::per_beat) == "per_beat");
  expect(is_ticking(State::coasting) && !is_ticking(State::silent));
  static_assert(Chart::max_notes >= 2'000'000 && Chart::max_cues >= 1'000'000 &&
                Chart::max_keysounds >= 2'000'000 && Chart::max_lanes >= 256 && Chart::max_cue_bytes >= 900);
  static_assert(TempoMap::max_changes >= 1'000'000 && Rules::max_grades >= 8 &&
                Judge::max_judgements >= 4'000'000);
}

void use_time() {
  expect(from_seconds(1.5) == Duration{1500ms} && from_milliseconds(2.5) == 2500us &&
         to_milliseconds(2s) == 2000);
  expect(to_seconds(at_seconds(0.25)) == 0.25 && to_seconds(500ms) == 0.5);
  const TempoMap map(TempoPlan{
      .first_beat = Position{1s},
      .tempos = {TempoPlan::Tempo{.at = Quarters{.value = 0}, .bpm = Bpm{.value = 60}}},
      .stops = {TempoPlan::Stop{.at = {8}, .length = 1s, .delay = false}},
      .warps = {TempoPlan::Warp{.from = {20}, .to = {21}}},
      .meters = {TempoPlan::MeterChange{.bar = 0, .meter = {.beats = 6, .unit = 8}, .length = {}}}});
  const BarPosition half{.bar = 1, .part = Fraction{.numerator = 1, .denominator = 2}};
  expect(map.position_at(Quarters{9}) == Position{11s} && map.position_at(Beats{.value = 2}) == Position{2s});
  expect(map.position_at(half) == Position{5500ms} && map.quarters_at(half) == Quarters{4.5});
  expect(map.quarters_at(Position{3s}) == Quarters{2} && map.quarters_at(Beats{4}) == Quarters{2});
  expect(map.beats_at(Quarters{2}) == Beats{4} && map.beats_at(Position{3s}) == Beats{4} &&
         map.bpm_at({}) < Bpm{61});
  const BeatPlace place = map.place_of(7);
  expect(place.bar == 1 && place.beat_in_bar == 1 && place.beats_in_bar == 6 && place.meter == Meter{6, 8});
  expect(TempoMap(map.plan()) == map && TempoMap() == TempoMap(Bpm{120}, Meter{}, Position{}));
}

std::shared_ptr<const Chart> make_chart() {
  Chart chart{
      .title = "t",
      .artist = "a",
      .difficulty = "d",
      .audio = "",
      .media = {},
      .tempo = TempoMap(Bpm{120}),
      .has_tempo = true,
      .lanes = 0,
      .notes = {Note{.time = Position{2s}, .end = {}, .lane = 1, .kind = NoteKind::tap}, {Position{1s}}},
      .cues = {Cue{.time = Position{1s}, .id = "go", .arguments = {Argument{1}, 0.5, "red"}}},
      .overall_difficulty = 5,
      .window_scale = 1,
      .samples = {"kick"},
      .keysounds = {Keysound{.time = {}, .sample = 0}}};
  normalize(chart);
  expect(chart.lanes == 2 && first_event(chart) == Position{1s} && last_event(chart) == Position{2s});
  return std::make_shared<const Chart>(chart);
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
  const Placement place = approach.place(1, approach.progress(frame, Position{2s}));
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
  expect(frame.tempo->bpm_at({}) == frame.bpm && frame.chart->title == "t" &&
         frame.input.position == frame.position);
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

void use_client() {
  Client client = Client::offline(OfflineOptions{.chart = make_chart(),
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
  while (calibrator.taps() < Calibrator::fewest_taps) calibrator.add(10ms);
  const Calibrator::Suggestion suggestion = calibrator.suggest();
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

void use_judge() {
  const Window window{.early = 50ms, .late = 50ms, .narrowing = 0s};
  const Rules rules{
      .name = "own",
      .grades = {Grade{.name = "ok", .press = window, .release = window, .score = 3, .keeps_combo = true}},
      .miss_window = window,
      .miss_score = 0,
      .pick = Rules::Pick::nearest,
      .holds = Rules::Holds::release,
      .let_go = 0s,
      .held_score = 0,
      .roll_gap = 1s,
      .mine_window = 0s,
      .mine_score = 0,
      .empty_window = 0s,
      .scaled = false};
  const auto chart = make_chart();
  Judge judge(chart, rules);
  judge.restart(Position{});
  judge.press(0, Position{1020ms});
  judge.release(0, Position{1100ms});
  judge.input(0, false, Position{1200ms});
  expect(judge.advance(Position{1500ms}).size() == 1);
  judge.set_speed(Position{1500ms}, 2);
  judge.jump(Position{1600ms}, Position{1800ms});
  expect(judge.finish().size() == 1 && judge.judgements().size() == 2 && judge.rules() == rules);
  const Score score{.points = 3,
                    .combo = 0,
                    .max_combo = 1,
                    .accuracy = 0.5,
                    .grades = {1},
                    .misses = 1,
                    .held = 0,
                    .dropped = 0,
                    .mines_hit = 0,
                    .empty_presses = 0,
                    .early = 0,
                    .late = 1,
                    .mean_error = 20ms,
                    .error_spread = 0s};
  const Replay replay = judge.replay();
  expect(judge.score() == score && judge_replay(chart, rules, replay).score() == score);
  expect(replay.front() ==
         ReplayRow{
             .time = Position{1020ms}, .lane = 0, .action = ReplayRow::Action::press, .to = {}, .speed = 1});
  expect(write_replay(replay).find("1.02,0,press") != std::string::npos && built_in_rules().size() >= 6);
}

void use_files(const path& pins, const path& scratch) {
  const path file = pins / "chart.json";
  const Chart chart =
      load_chart(file, ImportOptions{.difficulty = list_difficulties(file).at(0), .medium = "", .seed = 1});
  expect(is_chart_file(file) && write_chart(chart).find("Pinned") != std::string::npos);
  expect(find_media(pins, "CHART.JSON").has_value() && !load_replay(pins / "replay.csv").empty());
  expect(write_rules(load_rules(pins / "rules.json")).find("pinned") != std::string::npos);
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
  use_names();
  use_time();
  use_client();
  use_judge();
  use_files(argv[1], argv[2]);
  return failures == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
