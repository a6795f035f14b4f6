// How the engine runs a show: `go`, one song following on from another, fades and one-shot sounds.
#include <tactus/error.hpp>

#include <algorithm>
#include <utility>

#include "daemon/engine/engine.hpp"
#include "lib/text/text.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// A foot switch bounces, and a nervous hand presses twice.
constexpr Duration go_guard = 500ms;
/// What comes by itself is decided this long before it must be, in case the timer is late.
constexpr Duration slack = 50ms;
constexpr Duration time_to_open_sound = 15ms;

/// Where the next song is to start, so that its first bar line falls on one of this song's.
Position crossfade_start(const Song& song, const Song& next, double bars, double pace) {
  const TempoMap& map = *song.tempo;
  const double end = map.beats_at(song.loop_end).value;
  const int beats_in_bar = map.place_of(std::llround(end) - 1).beats_in_bar;
  const Position wanted = map.position_at(Beats{end - bars * beats_in_bar});
  const Position half_bar_before = map.position_at(Beats{end - (bars + 0.5) * beats_in_bar});
  const Position line = bars < 1 ? wanted : line_at_or_after(map, At::bar, half_bar_before).value_or(wanted);
  const Duration upbeat = line_at_or_after(*next.tempo, At::bar, {}).value_or(Position{}).time_since_epoch();
  // A short song is heard alone for half of its length.
  return std::max(line - scaled(upbeat, pace), Position{song.loop_end.time_since_epoch() / 2});
}

}  // namespace

Reply Engine::go(const Order& order, const Sender& sender, Duration age, DaemonTime now) {
  if (last_go_ && now - age - *last_go_ < go_guard)
    return {true, "ignored: it came within 0.5 s of the last go"};
  const std::optional<Order> meant = meaning_of_go(order, horizon(now));
  if (!meant) return {true, "ignored: the vamp is ending already"};
  // A go is for what is there now, and never waits behind its sender's load.
  const Sender anyone{sender.request, 0, sender.peer};
  accept(*meant, anyone, age, now);
  if (meant->is<verb::LoopSong>() && schedule_.newest().state == State::paused)
    accept(parse_order({"play"}), anyone, age, now);
  last_go_ = now - age;
  return {true, {}};
}

std::optional<Order> Engine::meaning_of_go(const Order& order, const Horizon& horizon) const {
  const State state = schedule_.newest().state;
  const bool is_alone = !songs_.standing_by() && songs_.size() == 0 && songs_.has_song();
  const bool has_begun = !songs_.is_cued() && !(is_alone && state != State::playing);
  if (const Vamp vamp = source_->vamp(horizon); vamp != Vamp::none && has_begun)
    return vamp == Vamp::repeating ? std::optional{parse_order({"loop", {"off"}})} : std::nullopt;
  if (runs_song() && !has_begun) {
    Order play = parse_order({"play"});
    if (state == State::stopped) play.value = verb::Play{songs_.playing().request.entrance.count_in};
    return play;
  }
  if (is_alone && !runs_song()) return parse_order({"source", {"song"}, order.at});
  Order start = order;
  start.value = verb::StartNextSong{};
  return start;
}

void Engine::start_next_song(bool paused, const Timing& timing, DaemonTime now) {
  const bool stays = source_->needs().charts;
  songs_.call_next();
  begin_source(stays ? source_->status().kind : SourceKind::song, paused && !stays, timing, now);
}

/// While nothing plays, `seek` and `play` are meant for the song that stands by.
void Engine::cue_if_idle(DaemonTime now) {
  const Timeline& timeline = schedule_.newest();
  const bool is_idle =
      timeline.state == State::stopped || (timeline.state == State::paused && !songs_.has_played());
  if (is_idle && timeline.chart == songs_.playing().song.chart && !songs_.loading())
    start_next_song(true, {horizon(now)}, now);
}

void Engine::follow_on(const Horizon& horizon, DaemonTime now) {
  const Staging& staging = songs_.playing().request.staging;
  const Timeline& timeline = schedule_.newest();
  const Staging::Then then = staging.then.value_or(Staging::Then::wait);
  if (then == Staging::Then::wait || !runs_song() || source_->needs().charts ||
      timeline.state != State::playing || timeline.loop || !timeline.end || faded_out_at_ ||
      !songs_.standing_by() || songs_.is_cued() || songs_.has_called_song()) {
    return;
  }
  const Song song = songs_.playing().song;
  const bool crosses = then == Staging::Then::crossfade;
  const double pace = timeline.speed / settings_.sources.transport.speed;
  const Position leaves =
      crosses ? crossfade_start(song, songs_.standing_by()->song, staging.crossfade_bars.value_or(1), pace)
              : song.loop_end;
  const auto moment_at = [&](Position position) {
    return schedule_.moment_after(std::max(position - timeline.start, Duration{}));
  };
  Moment line = moment_at(leaves);
  if (line.time > horizon.now + horizon.lead + slack) return;
  const Moment end = moment_at(*timeline.end);
  if (line.time < horizon.now + horizon.next_buffer) {
    // After a stall, or a seek into the last bars, the next song follows as soon as it can.
    line = schedule_.moment_at(horizon.now + horizon.lead);
    line.run = std::min(line.run, end.run);
  }

  // The cues of its last bars, and any after its audio, fire as it sounds on.
  decltype(tail_cues_) tail;
  const Position left = timeline.start + line.run;
  for (auto cue = std::ranges::lower_bound(song.chart->cues, left, {}, &Cue::time);
       cue != song.chart->cues.end() && left < *timeline.end && tail.size() < Schedule::kept_cues; ++cue) {
    tail.emplace_back(moment_at(cue->time).time, *cue);
  }
  const StreamTime over = std::max(moment_at(song.loop_end).time, line.time);
  if (crosses && song.sound) {
    planner_.fade(0, 0, line.time, over, true);
    for (std::size_t stem = 0; stem < song.sound->stems.size(); ++stem) {
      if (song.sound->stems[stem].is_guide) planner_.fade(stem + 1, 0, line.time, line.time);
    }
  }
  songs_.call_next();
  // Its last samples are kept: the voice's own fade comes after them.
  begin_source(SourceKind::song, false, {horizon, line}, now, Position{}, over - line.time + 2 * fade_time);
  if (crosses) planner_.fade(0, 1, line.time, over, true, 0);
  tail_cues_ = std::move(tail);
}

void Engine::fire_tail_cues(const Horizon& horizon) {
  const bool is_cut_short = schedule_.newest().state != State::playing;
  for (; !tail_cues_.empty(); tail_cues_.pop_front()) {
    auto& [time, cue] = tail_cues_.front();
    if (is_cut_short && time >= schedule_.playbacks().back().begins) return tail_cues_.clear();
    if (time > horizon.now + horizon.lead + slack) return;
    schedule_.fire(std::move(cue.id), std::move(cue.arguments), {horizon, Moment{time}});
  }
}

void Engine::tell_of_songs(DaemonTime now) {
  const Timeline& timeline = schedule_.newest();
  if (runs_song() && timeline.state == State::playing) songs_.note_start();
  const LoadedSong* next = songs_.standing_by();
  if (next && next->song.sound && expected_.lock() != next->song.sound && !source_->needs().charts) {
    expected_ = next->song.sound;
    actions_.sounds.emplace_back(Expect{next->song.sound});
  }
  if (songs_.size() == 0 && timeline.track.number == 0 && told_track_ == 0) return;

  const auto tell = [&](std::string_view id, const Billing& billing, StreamTime time) {
    const Horizon soon = horizon(now);
    schedule_.fire(std::string(id), {billing.number, billing.title},
                   {soon, Moment{std::max(time, soon.now)}});
  };
  if (std::exchange(told_track_, timeline.track.number) != timeline.track.number)
    tell(track_cue, Billing::of(timeline.track, timeline.chart.get()), schedule_.playbacks().back().begins);
  const Billing standby = next ? Billing::of(next->song.track, next->song.chart.get()) : Billing{};
  if (outputs_.set_standby(standby) && songs_.size() > 0) tell(standby_cue, standby, {});
}

std::size_t Engine::fader_of(const verb::Fade& fade) const {
  const Sound* sound = runs_song() && !source_->needs().charts ? songs_.playing().song.sound.get() : nullptr;
  if (!sound) throw Error("fade needs a song that has sound");
  if (fade.stem.empty()) return 0;
  auto stem =
      std::ranges::find_if(sound->stems, [&](const Stem& one) { return same_word(one.name, fade.stem); });
  const auto holds_word = [&](const Stem& one) { return has_word(one.name, fade.stem); };
  if (stem == sound->stems.end() && std::ranges::count_if(sound->stems, holds_word) == 1)
    stem = std::ranges::find_if(sound->stems, holds_word);
  if (stem != sound->stems.end()) return static_cast<std::size_t>(stem - sound->stems.begin()) + 1;
  std::string names;
  for (const Stem& one : sound->stems) names += (names.empty() ? "" : ", ") + in_quotes(one.name);
  throw Error("there is no one stem " + in_quotes(fade.stem) + "; there are: " + names);
}

void Engine::fade(const verb::Fade& fade, const Timing& timing) {
  const Timeline& timeline = schedule_.newest();
  const StreamTime begin =
      timing.line ? timing.line->time : timing.horizon.now + timing.horizon.next_buffer + fade_time;
  Duration length = from_seconds(fade.length);
  if (fade.unit != verb::Fade::Unit::seconds) {
    const Position position = schedule_.position_at(schedule_.moment_at(begin));
    const double beat = timeline.tempo->beats_at(position).value;
    const int beats = fade.unit == verb::Fade::Unit::bars
                          ? timeline.tempo->place_of(std::llround(std::floor(beat + 1e-3))).beats_in_bar
                          : 1;
    length =
        scaled(timeline.tempo->position_at(Beats{beat + fade.length * beats}) - position, 1 / timeline.speed);
  }
  const std::size_t fader = fader_of(fade);
  planner_.fade(fader, static_cast<float>(fade.gain), begin, begin + length);
  if (fader == 0) faded_out_at_ = fade.stops ? std::optional{begin + length} : std::nullopt;
}

void Engine::end_fade_out(const Horizon& horizon) {
  if (!faded_out_at_) return;
  const bool has_stopped = schedule_.newest().state == State::stopped;
  if (!has_stopped && *faded_out_at_ > horizon.now + horizon.next_buffer) return;
  faded_out_at_.reset();
  if (!has_stopped) source_->obey(verb::Stop{}, {horizon});
}

void Engine::play_sound(const verb::PlaySound& sound, const Timing& timing) {
  if (!clock_.running()) return;
  const StreamTime time =
      timing.line ? timing.line->time : timing.horizon.now + timing.horizon.next_buffer + time_to_open_sound;
  actions_.sounds.emplace_back(PlayOnce{clock_.frame_at(time), sound.sound, static_cast<float>(sound.gain)});
}

}  // namespace tactus
