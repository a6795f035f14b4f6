#include "lib/transport/song_transport.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <utility>

#include "lib/time/segments.hpp"
#include "lib/time/text.hpp"
#include "lib/verbs/arguments.hpp"
#include "lib/verbs/limits.hpp"

namespace tactus {
namespace {

using Start = Schedule::Start;

/// The same rubato, with `factor` beats for each one.
TempoMap with_beats_scaled(const TempoMap& map, double factor) {
  TempoPlan plan = map.plan();
  for (TempoPlan::Tempo& tempo : plan.tempos) tempo = {{tempo.at.value * factor}, {tempo.bpm.value * factor}};
  for (TempoPlan::Stop& stop : plan.stops) stop.at.value *= factor;
  for (TempoPlan::Warp& warp : plan.warps) warp = {{warp.from.value * factor}, {warp.to.value * factor}};
  for (TempoPlan::MeterChange& change : plan.meters)
    change.bar = std::llround(static_cast<double>(change.bar) * factor);
  return TempoMap(plan);
}

}  // namespace

SongTransport::SongTransport(Schedule& schedule, TransportSettings& settings, Song song, bool paused,
                             const Timing& timing, const Entrance& entrance)
    : Transport(schedule, settings, std::move(song)),
      loops_(settings.loop),
      file_tempo_(song_.tempo),
      base_tempo_(song_.tempo) {
  const State state = paused ? State::paused : State::playing;
  start(song_.tempo ? state : State::stopped, entrance, timing);
}

SongTransport::SongTransport(const SongTransport& other, Schedule& schedule, bool& loops)
    : Transport(other, schedule),
      loops_(loops),
      range_(other.range_),
      left_(other.left_),
      file_tempo_(other.file_tempo_),
      base_tempo_(other.base_tempo_),
      octave_(other.octave_) {}

bool SongTransport::check(const Order& order, const Horizon& horizon) const {
  const std::string name(order.verb->name);
  if (order.is<verb::Pause>() || order.is<verb::Stop>()) return true;
  if (!order.verb->is(Verb::for_source) || order.is<verb::Shift>() || order.is<verb::RejectSong>() ||
      order.is<verb::Hold>() || order.is<verb::SetBpmRange>() || order.is<verb::DropCorrections>() ||
      order.is<verb::ReportPosition>()) {
    return false;
  }
  if (!song_.tempo) throw Error(name + " needs a song: load one first");
  if (order.is<verb::SetMeter>() || order.is<verb::Tap>() || order.is<verb::Nudge>() ||
      order.is<verb::Downbeat>())
    throw Error(name + " works on the metronome, and a song is loaded");
  if (const auto* loop = std::get_if<verb::LoopRange>(&order.value)) {
    const Loop range = range_of(*loop, moment_of({horizon}));
    if (range.end - range.begin < limits::shortest_loop)
      throw Error("a loop must end at least 0.02 s after it starts");
    check_position("loop", "a start in seconds", range.begin);
    check_position("loop", "an end in seconds", range.end);
    return true;
  }
  const auto* set = std::get_if<verb::SetBpm>(&order.value);
  const auto* scale = std::get_if<verb::ScaleTempo>(&order.value);
  if (!set && !scale) return order.is<verb::LoopSong>() || Transport::check(order, horizon);

  const double written = bpm_at(moment_of({horizon})).value;
  const Bpm bpm = set ? set->bpm : checked_bpm(written * speed_ * scale->factor);
  if (const double speed = set ? bpm.value / written : speed_ * scale->factor;
      is_charted() && (speed < limits::slowest || speed > limits::fastest)) {
    throw Error("bpm " + number_text(bpm.value) +
                " would play this chart at less than half or over twice its speed");
  }
  return true;
}

void SongTransport::obey(const verb::Any& value, const Timing& timing) {
  const Moment moment = moment_of(timing);
  std::visit(Overloaded{[&](const verb::LoopSong& loop) {
                          const auto part =
                              range_ ? range_
                                     : vamp_from(entry_at(moment).value_or(schedule_.position_at(moment)));
                          if (loop.on || !part) loops_ = loop.on;
                          if (!loop.on && part) let_go(*part, moment);
                          range_.reset();
                          change_loop(moment);
                        },
                        [&](const verb::LoopRange& loop) {
                          range_ = range_of(loop, moment);
                          change_loop(moment);
                        },
                        [&](const verb::SetBpm& set) { set_bpm(set.bpm, moment); },
                        [&](const verb::ScaleTempo& scale) { scale_tempo(scale.factor, moment); },
                        [&](const auto&) { Transport::obey(value, timing); }},
             value);
}

Loop SongTransport::range_of(const verb::LoopRange& loop, Moment moment) const {
  return loop.section.empty() ? loop.range : song_.section(loop.section, schedule_.position_at(moment)).range;
}

void SongTransport::let_go(Loop part, Moment moment) {
  const bool still_leaving = left_ && schedule_.position_at(moment) < left_->end;
  left_ = still_leaving ? Loop{std::min(left_->begin, part.begin), std::max(left_->end, part.end)} : part;
}

std::optional<Loop> SongTransport::vamp_from(Position position) const {
  const auto vamp = std::ranges::find_if(song_.vamps, [&](const Loop& one) {
    return one.end > position && !(left_ && one.end <= left_->end && one.end > left_->begin);
  });
  return vamp == song_.vamps.end() ? std::nullopt : within_song(*vamp, position);
}

Vamp SongTransport::vamp(const Horizon& horizon) const {
  if (state() == State::stopped) return Vamp::none;
  const Moment moment = moment_of({horizon});
  const Position position = entry_at(moment).value_or(schedule_.position_at(moment));
  const auto is_in = [&](const std::optional<Loop>& loop, Position at) {
    if (!loop || at >= loop->end) return false;
    const double beats = song_.tempo->beats_at(loop->begin).value;
    return at >=
           song_.tempo->position_at(Beats{beats - song_.tempo->place_of(std::llround(beats)).beats_in_bar});
  };
  if (is_in(range_ ? range_ : vamp_from(position), position)) return Vamp::repeating;
  const DaemonTime now = schedule_.clock().forward(horizon.now);
  return is_in(left_, timeline_at(schedule_.history(), now).position_at(now)) ? Vamp::leaving : Vamp::none;
}

void SongTransport::change_loop(Moment moment) {
  const Timeline& timeline = schedule_.newest();
  Position position = schedule_.position_at(moment);
  // On the very end of a loop that is being changed, the song has not gone round again.
  if (timeline.loop && moment.run > Duration{} && position == timeline.loop->begin &&
      timeline.place_after(moment.run).pass > 0 &&
      (!loops_ || range_ || timeline.loop->end < song_.loop_end)) {
    position = timeline.loop->end;
  }
  const bool is_past = range_ && entry_at(moment).value_or(position) >= range_->end;
  if (is_past) rewind();
  if (is_past && state() == State::stopped) {
    begin(state(), song_.origin, Start::jump, moment);
  } else if (is_past) {
    begin(state(), range_->begin, Start::jump, moment);
  } else {
    begin(state(), position, Start::carry_on, moment);
  }
}

std::optional<Loop> SongTransport::loop_from(Position start) {
  // A range that the song has left is over.
  if (range_) range_ = within_song(*range_, start);
  if (range_) return range_;
  if (const auto vamp = vamp_from(start); vamp || !loops_ || !song_.end) return vamp;
  return within_song({song_.origin, start < song_.loop_end ? song_.loop_end : *song_.end}, start);
}

std::optional<Loop> SongTransport::within_song(Loop loop, Position start) const {
  loop.end = std::min(loop.end, song_.end.value_or(loop.end));
  return start < loop.end && loop.end - loop.begin >= limits::shortest_loop ? std::optional{loop}
                                                                            : std::nullopt;
}

bool SongTransport::is_charted() const {
  return song_.chart && song_.chart->has_tempo && (!song_.chart->notes.empty() || !song_.chart->cues.empty());
}

void SongTransport::set_bpm(Bpm bpm, Moment moment) {
  const double speed = bpm.value / bpm_at(moment).value;
  if (is_charted()) {
    speed_ = std::clamp(speed, limits::slowest, limits::fastest);
    return carry_on(moment);
  }
  // Twice or half of the tempo that is shown means the same beats at another octave, and not a steady grid.
  constexpr double rounding = 1e-3;
  const TempoMap& map = *song_.tempo;
  for (const double factor : {2.0, 0.5}) {
    if (tempo_segments(map).size() > 1 && std::abs(speed / speed_ / factor - 1) < rounding)
      return scale_tempo(factor, moment);
  }
  song_.tempo = base_tempo_ = std::make_shared<const TempoMap>(Bpm{bpm.value / speed_}, map.place_of(0).meter,
                                                               map.position_at(Beats{}));
  octave_ = 1;
  carry_on(moment, Start::regrid);
}

void SongTransport::scale_tempo(double factor, Moment moment) {
  if (is_charted()) {
    speed_ *= factor;
    return carry_on(moment);
  }
  const double octave = octave_ * factor;
  song_.tempo =
      octave == 1 ? base_tempo_ : std::make_shared<const TempoMap>(with_beats_scaled(*base_tempo_, octave));
  octave_ = octave;
  carry_on(moment, Start::regrid);
}

const Cue* SongTransport::first_cue_past_loop() const {
  if (!loops_ || !song_.chart || !song_.end) return nullptr;
  const auto cue = std::ranges::lower_bound(song_.chart->cues, song_.loop_end, {}, &Cue::time);
  return cue == song_.chart->cues.end() ? nullptr : &*cue;
}

void SongTransport::edit(Song song, const Horizon& horizon) {
  const auto played = song_.tempo;
  const bool corrected = played != file_tempo_;
  const bool same_in_file = *song.tempo == *file_tempo_;
  song_ = std::move(song);
  if (corrected && same_in_file && !is_charted()) {
    song_.tempo = played;
  } else {
    file_tempo_ = base_tempo_ = song_.tempo;
    octave_ = 1;
  }
  carry_on(moment_of({horizon}), *song_.tempo == *played ? Start::carry_on : Start::regrid);
}

void SongTransport::foresee(const WaitingList& waiting, const Horizon& horizon) {
  const std::pair now{schedule_.newest().epoch, waiting.revision()};
  if (std::exchange(foreseen_, now) == now) return;
  if (waiting.entries().empty() || schedule_.newest().rate == 0) return schedule_.foresee({});

  Schedule sketch = schedule_.sketch();
  bool loops = loops_;
  SongTransport trial(*this, sketch, loops);
  WaitingList orders(waiting, sketch);
  orders.advance({horizon.now, {}, limits::longest_lead_in}, [&](const Order& order, const Timing& timing) {
    const auto* change = std::get_if<verb::ChangeSource>(&order.value);
    const bool leaves = order.is<verb::Stop>() || order.is<verb::Load>() || order.is<verb::StartNextSong>() ||
                        order.is<verb::StartLoadedSong>() || (change && change->kind != SourceKind::song);
    try {
      if (leaves) orders.clear();
      if (leaves || trial.check(order, horizon)) trial.obey(leaves ? verb::Stop{} : order.value, timing);
    } catch (const Error&) {
      // It will fail on its line, and change nothing.
      return;
    }
  });

  std::vector<Turn> turns;
  for (const Timeline& timeline : sketch.history().subspan(1)) {
    Turn turn{timeline.previous_run, timeline.state, timeline.start, timeline.speed, timeline.loop};
    // Orders for one line make one turn.
    if (!turns.empty() && turn.previous_run == Duration{}) {
      turn.previous_run = turns.back().previous_run;
      turns.pop_back();
    }
    if (turns.size() == Turn::most) break;
    turns.push_back(turn);
  }
  schedule_.foresee(std::move(turns));
}

void SongTransport::advance(const Horizon& horizon) {
  const Timeline& timeline = schedule_.newest();
  if (timeline.state != State::playing || timeline.loop || !timeline.end) return;
  const Moment end = schedule_.moment_after(std::max(*timeline.end - timeline.start, Duration{}));
  if (end.time > horizon.now + horizon.next_buffer) return;
  rewind();
  begin(State::stopped, schedule_.position_at(end), Start::carry_on, end);
}

}  // namespace tactus
