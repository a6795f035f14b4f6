#include "lib/transport/transport.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <array>
#include <utility>

#include "lib/time/grid.hpp"
#include "lib/time/text.hpp"
#include "lib/timeline/event_cursor.hpp"
#include "lib/transport/arguments.hpp"
#include "lib/wire/timeline_codec.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

constexpr Duration longest_lead_in = 1h;
constexpr Duration shortest_loop = 20ms;
constexpr double furthest_metronome_seek = 1e7;
constexpr std::array<std::string_view, 10> verbs{"play", "pause", "stop", "reset", "seek",
                                                 "loop", "speed", "bpm",  "meter", "tap"};

}  // namespace

void check(const TransportSettings& settings) {
  constexpr int longest_count_in = 64;
  if (!(settings.speed >= Transport::slowest && settings.speed <= Transport::fastest)) {
    throw Error("the speed must be from 0.5 to 2, not " + number_text(settings.speed));
  }
  if (settings.start_delay < 0s || settings.start_delay > longest_lead_in) {
    throw Error("the start delay must be from 0 to 3600 s, not " +
                number_text(to_seconds(settings.start_delay)));
  }
  if (settings.count_in < 0 || settings.count_in > longest_count_in) {
    throw Error("the count-in must be from 0 to 64 bars, not " + std::to_string(settings.count_in));
  }
}

Transport::Transport(Schedule& schedule, const TransportSettings& settings, Song song, const Horizon& horizon)
    : schedule_(schedule), settings_(settings), song_(std::move(song)) {
  check(settings_);
  if (!song_.tempo) {
    begin(State::stopped, {}, true, schedule_.moment_at(horizon.now));
  } else if (settings_.paused) {
    begin(State::paused, lead_in(), true, schedule_.moment_at(horizon.now));
  } else {
    begin(State::playing, lead_in(), true, schedule_.moment_at(horizon.now + horizon.lead));
  }
}

bool Transport::obey(const Command& command, const Horizon& horizon) {
  if (command.verb == "cue") {
    schedule_.fire(command, horizon);
    return true;
  }
  if (std::ranges::find(verbs, command.verb) == verbs.end()) return false;
  if (!song_.tempo && command.verb != "pause" && command.verb != "stop") {
    throw Error(command.verb + " needs a song: load one first");
  }
  // What makes no sound has no need to wait.
  const bool silent = command.verb == "pause" || command.verb == "stop" ||
                      (command.verb != "play" && state() != State::playing);
  schedule_.when(command.at, horizon, silent ? horizon.next_buffer : horizon.lead,
                 change_for(command, horizon));
  return true;
}

Schedule::Change Transport::change_for(const Command& command, const Horizon& horizon) {
  const std::string& verb = command.verb;
  if (verb == "play") {
    return [this](Moment moment) {
      if (state() == State::paused) begin(State::playing, schedule_.position_at(moment), false, moment);
      if (state() == State::stopped) begin(State::playing, lead_in(), true, moment);
    };
  }
  if (verb == "pause") {
    return [this](Moment moment) {
      if (state() == State::playing) begin(State::paused, schedule_.position_at(moment), false, moment);
    };
  }
  if (verb == "stop") {
    return [this](Moment moment) {
      schedule_.forget_waiting();
      restart_metronome();
      begin(State::stopped, song_.origin, true, moment);
    };
  }
  if (verb == "reset") {
    return [this](Moment moment) {
      restart_metronome();
      begin(state(), state() == State::stopped ? song_.origin : lead_in(), true, moment);
    };
  }
  if (verb == "seek") {
    const double last = song_.end ? to_seconds(*song_.end) : furthest_metronome_seek;
    const Position target =
        at_seconds(number_argument(command, 0, "a position in seconds", -to_seconds(longest_lead_in), last));
    return [this, target](Moment moment) {
      restart_metronome();
      begin(state() == State::playing ? State::playing : State::paused,
            std::min(target, song_.end.value_or(target)), true, moment);
    };
  }
  if (verb == "loop") return loop_change(command);
  if (verb == "speed") {
    return [this, speed = number_argument(command, 0, "a factor", slowest, fastest)](Moment moment) {
      settings_.speed = speed;
      carry_on(moment);
    };
  }
  if (verb == "bpm") return tempo_change({number_argument(command, 0, "a tempo", 1, 1000)}, horizon);

  if (!is_metronome()) throw Error(verb + " works on the metronome, and a song is loaded");
  if (verb == "meter") {
    return [this, meter = parse_meter(text_argument(command, 0, "a metre, like 3/4"))](Moment moment) {
      if (!is_metronome()) return;
      const Position position = schedule_.position_at(moment);
      const std::int64_t beat = first_tick_from(*song_.tempo, {1, 1}, position).value_or(0);
      const BeatPlace place = song_.tempo->place_of(beat);
      const int rest_of_bar = (place.beats_in_bar - place.beat_in_bar) % place.beats_in_bar;
      set_map(with_bar_from(*song_.tempo, beat + rest_of_bar, meter), position);
    };
  }
  return [this, time = horizon.now - horizon.age](Moment moment) {
    if (const auto grid = taps_.tap(time); grid && is_metronome()) follow_taps(*grid, moment);
  };
}

Schedule::Change Transport::loop_change(const Command& command) {
  if (!song_.end) throw Error("loop needs a song: the metronome has no end");
  std::optional<Loop> range;
  if (command.arguments.size() >= 2) {
    const double last = to_seconds(*song_.end);
    range = {
        at_seconds(number_argument(command, 0, "a start in seconds", -to_seconds(longest_lead_in), last)),
        at_seconds(number_argument(command, 1, "an end in seconds", -to_seconds(longest_lead_in), last))};
    if (range->end - range->begin < shortest_loop)
      throw Error("a loop must end at least 0.02 s after it starts");
  }
  return [this, range, on = range || switch_argument(command, 0)](Moment moment) {
    settings_.loop = on;
    range_ = range;
    const bool past_it = range && state() != State::stopped && schedule_.position_at(moment) >= range->end;
    past_it ? begin(state(), range->begin, true, moment) : carry_on(moment);
  };
}

Schedule::Change Transport::tempo_change(Bpm bpm, const Horizon& horizon) {
  const auto speed_for = [this, bpm](Position position) {
    return bpm.value / song_.tempo->bpm_at(position).value;
  };
  const auto is_charted = [this] {
    return song_.chart && song_.chart->has_tempo &&
           (!song_.chart->notes.empty() || !song_.chart->cues.empty());
  };
  if (const double speed = speed_for(schedule_.position_at(schedule_.moment_at(horizon.now + horizon.lead)));
      is_charted() && (speed < slowest || speed > fastest)) {
    throw Error("bpm " + number_text(bpm.value) +
                " would play this chart at less than half or over twice its speed");
  }
  return [=, this](Moment moment) {
    const Position position = schedule_.position_at(moment);
    const Bpm written{bpm.value / settings_.speed};
    if (is_metronome()) {
      set_map(with_tempo_from(*song_.tempo, position, written), position);
    } else if (is_charted()) {
      // The notes and cues stand on the chart's beats, so the whole song changes speed.
      settings_.speed = std::clamp(speed_for(position), slowest, fastest);
      carry_on(moment);
    } else {
      const TempoMap& map = *song_.tempo;
      song_.tempo =
          std::make_shared<const TempoMap>(written, map.place_of(0).meter, map.position_at(Beats{}));
      carry_on(moment, true);
    }
  };
}

void Transport::follow_taps(TapTempo::Grid grid, Moment moment) {
  const TempoMap& map = *song_.tempo;
  const Position position = schedule_.position_at(moment);
  const Beats now = map.beats_at(position);
  const double period = to_seconds(grid.period) * settings_.speed;
  const Bpm tapped{60 / period * grid::beat_length(map.place_of(grid::floor_count(now.value)).meter)};
  if (state() != State::playing) {
    set_map(with_tempo_from(map, position, tapped), position);
    return;
  }
  // Bend the tempo until a tapped beat that is at least half a beat away, so that no tick is lost or doubled.
  const double since_tap = to_seconds(moment.time - grid.beat) / to_seconds(grid.period);
  const double wait = std::ceil(since_tap + 0.5) - since_tap;
  const Beats landing{std::round(now.value + wait + 0.1)};
  const double quarters = map.quarters_at(landing).value - map.quarters_at(position).value;
  const TempoMap bent = with_tempo_from(map, position, {quarters * 60 / (wait * period)});
  set_map(with_tempo_from(bent, position + from_seconds(wait * period), tapped), position);
}

void Transport::set_map(const TempoMap& map, Position position) {
  song_.tempo = std::make_shared<const TempoMap>(wire::excerpt_to_send(map, position));
  // From a stop the metronome starts afresh, with beat 0 at position 0.
  if (state() == State::stopped) restart_metronome();
  schedule_.refine(song_.tempo);
}

void Transport::restart_metronome() {
  if (!is_metronome()) return;
  song_.tempo = std::make_shared<const TempoMap>(tempo_segments(*song_.tempo).back().bpm,
                                                 meter_segments(*song_.tempo).back().meter);
}

void Transport::load(Song song, At at, const Horizon& horizon) {
  const auto next = std::make_shared<Song>(std::move(song));
  schedule_.when(at, horizon, horizon.lead, [this, next](Moment moment) { start(*next, moment); });
  next_song_ = next;
}

void Transport::start(Song song, Moment moment) {
  song_ = std::move(song);
  if (std::exchange(range_, std::nullopt)) settings_.loop = false;
  const bool plays = state() == State::playing || (state() == State::stopped && !settings_.paused);
  begin(plays ? State::playing : State::paused, lead_in(), true, moment);
}

void Transport::reload(Song song, const Horizon& horizon) {
  if (const auto next = next_song_.lock(); next && next->id == song.id) {
    *next = std::move(song);
    return;
  }
  if (!song_.tempo || song.id != song_.id) throw Error("its song is not the one that is loaded");
  schedule_.when(At::once, horizon, horizon.lead, [this, song = std::move(song)](Moment moment) {
    const bool regridded = *song.tempo != *song_.tempo;
    song_ = song;
    carry_on(moment, regridded);
  });
}

void Transport::advance(const Horizon& horizon) {
  schedule_.advance(horizon);
  const Timeline& timeline = schedule_.newest();
  if (timeline.state != State::playing || timeline.loop || !timeline.end) return;
  const Moment end = schedule_.moment_after(std::max(*timeline.end - timeline.start, Duration{}));
  if (end.time > horizon.now + horizon.next_buffer) return;
  schedule_.forget_waiting();
  begin(State::stopped, schedule_.position_at(end), false, end);
}

Position Transport::lead_in() const {
  const Position counted = song_.tempo->position_at(BarPosition{-settings_.count_in, {}});
  return std::min(song_.origin, counted) - scaled(settings_.start_delay, settings_.speed);
}

void Transport::carry_on(Moment moment, bool jump) {
  begin(state(), schedule_.position_at(moment), jump, moment);
}

void Transport::begin(State state, Position start, bool jump, Moment moment) {
  static const auto no_song = std::make_shared<const TempoMap>();
  Timeline timeline{.state = state, .jump = jump, .start = start, .speed = settings_.speed, .end = song_.end};
  timeline.tempo = song_.tempo ? song_.tempo : no_song;
  timeline.chart = song_.chart;
  if (settings_.loop && song_.end) {
    Loop loop = range_.value_or(Loop{song_.origin, *song_.end});
    loop.end = std::min(loop.end, *song_.end);
    if (start < loop.end && loop.end - loop.begin >= shortest_loop) timeline.loop = loop;
  }
  schedule_.begin(std::move(timeline), moment, song_.sound);
}

}  // namespace tactus
