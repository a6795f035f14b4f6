#include "daemon/sources/recognised_song.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <utility>

#include "lib/chase/landing.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;
using Start = Schedule::Start;

constexpr Duration latest_cue = 1s;
/// It runs on for so long when the input has died, or the place gives no beat.
constexpr Duration longest_coast = 1500ms;
/// A DJ jumps on a beat, which may be this long before the jump was heard to be.
constexpr Duration jump_error = 200ms;
/// More epochs than this would push the older out of the history that clients catch up from.
constexpr Duration shortest_epoch = 600ms;
constexpr Duration longest_slip = 250ms;
/// In beats.
constexpr double tick_margin = 0.3;
/// An entry that the music never reaches.
constexpr Duration never = 24h;

/// Whether every place that it could be has the same beat and bar.
bool has_one_beat(const Match& match, const TempoMap& map) {
  const double here = map.beats_at(match.position).value;
  const std::int64_t beat = std::llround(here);
  return std::ranges::all_of(match.rivals, [&](Duration offset) {
    const double beats = map.beats_at(match.position + offset).value - here;
    return std::abs(beats - std::round(beats)) < 0.1 &&
           map.place_of(beat + std::llround(beats)).beat_in_bar == map.place_of(beat).beat_in_bar;
  });
}

}  // namespace

Moment between_ticks(const Schedule& schedule, StreamTime earliest) {
  const Moment moment = schedule.moment_at(earliest);
  const Timeline& timeline = schedule.newest();
  if (!is_ticking(timeline.state) || timeline.rate == 0) return moment;
  const double beats = timeline.tempo->beats_at(timeline.start + moment.run).value;
  const double clear = std::floor(beats + tick_margin) + tick_margin;
  if (beats >= clear) return moment;
  const Duration run = timeline.tempo->position_at(Beats{clear}) - timeline.start;
  return schedule.moment_after(std::clamp(run, moment.run, moment.run + 1s));
}

void RecognisedSong::hear(const std::optional<Match>& match, const SongRequest* request, StreamTime time) {
  const bool is_same_song = match_ && match && match_->song == match->song;
  match_ = match && request && std::ranges::count(rejected_, match->song) == 0 ? match : std::nullopt;
  heard_ = time;
  if (!match_) return;
  request_ = *request;
  const double change = match_->speed - speed_;
  speed_ += is_same_song && std::abs(change) < 0.01 ? change / 8 : change;
}

Position RecognisedSong::position_at(StreamTime time) const {
  return match_->position + scaled(time - heard_, match_->speed);
}

const Song* RecognisedSong::usable_song() {
  const LoadedSong* loaded = match_ ? songs_.recognised(request_) : nullptr;
  return loaded && has_one_beat(*match_, *loaded->song.tempo) ? &loaded->song : nullptr;
}

std::optional<Moment> RecognisedSong::advance(const Horizon& horizon) {
  for (; !rejected_.empty() && rejected_until_.front() < horizon.now; rejected_.erase(rejected_.begin()))
    rejected_until_.erase(rejected_until_.begin());
  const StreamTime soon = horizon.now + horizon.lead;
  const Song* song = usable_song();
  if (song && horizon.now - heard_ < longest_coast && position_at(soon + 500ms) < song->end) {
    usable_at_ = heard_;
    // Each match is acted on when the epoch before it has begun, so that they do not pile up.
    if (schedule_.pending(horizon.now) > 1) return std::nullopt;
    // A push on the platter is no jump, and must not bring a cue again.
    const bool follows = led_ && led_->id == match_->song && error_at(soon) < longest_slip;
    if (follows) led_->leg = match_->leg;
    follows ? follow(*song, horizon) : jump(*song, horizon);
  }
  if (!led_) return std::nullopt;

  const Timeline& timeline = schedule_.newest();
  std::optional<Moment> over;
  if (!match_ || horizon.now - usable_at_ > longest_coast) {
    hold_cues(soon);
    over = between_ticks(schedule_, soon);
  } else if (const Moment end =
                 schedule_.moment_after(std::max(*timeline.end - timeline.start, Duration{}) + 1ns);
             end.time < soon + 150ms) {
    over = after_last_tick(end);
  } else if (!song && (match_->song == led_->id || match_->certainty != Match::Certainty::sure)) {
    hold_cues(soon);
  }
  if (over) led_.reset();
  return over;
}

Duration RecognisedSong::error_at(StreamTime time) const {
  const Moment moment = schedule_.moment_at(time);
  return std::chrono::abs(position_at(moment.time) - schedule_.newest().start - moment.run);
}

void RecognisedSong::hold_cues(StreamTime time) {
  if (!led_ || led_->held_from) return;
  const Moment moment = schedule_.moment_at(time);
  led_->held_from = schedule_.position_at(moment);
  begin(Start::carry_on, moment, *led_->held_from, {});
}

/// The song runs to its end, for its last cues. The tracker's ticks count from clear of the song's last one.
Moment RecognisedSong::after_last_tick(Moment end) const {
  const Timeline& timeline = schedule_.newest();
  const double beats = timeline.tempo->beats_at(*timeline.end).value;
  const double clear = std::max(std::ceil(beats - 1e-6) - 1 + tick_margin, beats - 0.1);
  end.time =
      schedule_.moment_after(std::max(timeline.tempo->position_at(Beats{clear}) - timeline.start, Duration{}))
          .time;
  return end;
}

void RecognisedSong::jump(const Song& song, const Horizon& horizon) {
  hold_cues(horizon.now + horizon.lead);
  const Moment moment = between_ticks(schedule_, horizon.now + horizon.lead);
  const Position position = position_at(moment.time);
  const bool is_same_song = led_ && led_->id == match_->song;
  const Timeline grid{.tempo = song.tempo, .chart = song.chart};
  // What the DJ jumps to has been heard, and so has its cue. Where a song was first heard is not known.
  const Position from = is_same_song && led_->leg != match_->leg
                            ? landing_of(grid, match_->entered + jump_error / 2, jump_error)
                            : position_at(horizon.now);
  led_ = {match_->song, match_->leg, song, {}, std::min(from, position), is_same_song && led_->was_sure};
  if (!is_sure()) return begin(Start::jump, moment, position, {});
  const Position entry = std::max(*led_->held_from, position - latest_cue);
  count_held_back(entry);
  begin(Start::jump, moment, position, entry);
}

void RecognisedSong::follow(const Song& song, const Horizon& horizon) {
  const StreamTime soon = horizon.now + horizon.lead;
  const Timeline& timeline = schedule_.newest();
  schedule_.steer(heard_ + scaled(timeline.start - match_->position, 1 / match_->speed), match_->speed,
                  error_at(soon) > 500us);

  const auto seam = seam_before(soon + 50ms);
  const bool may_fire = is_sure() && !seam;
  if (led_->held_from && may_fire) return release_cues(horizon);
  const bool holds = !led_->held_from && !may_fire;
  const Moment moment = holds && is_sure() ? *seam : schedule_.moment_at(soon);
  const Position position = schedule_.position_at(moment);
  const bool is_edited = song.chart != led_->song.chart;
  const bool has_drifted = std::abs(speed_ - timeline.speed) > 0.0015 ||
                           std::chrono::abs(schedule_.playbacks().back().begins - led_->began) > 250ms;
  if (!holds && !is_edited && !(has_drifted && soon - led_->began > shortest_epoch)) return;
  if (holds) led_->held_from = position;
  const bool regrids = is_edited && *song.tempo != *led_->song.tempo;
  led_->song = song;
  begin(regrids ? Start::regrid : Start::carry_on, moment, position,
        led_->held_from ? std::nullopt : std::optional{position});
}

/// Where the cues must wait to see whether the DJ's loop goes round again.
std::optional<Moment> RecognisedSong::seam_before(StreamTime time) const {
  if (!match_->seam) return std::nullopt;
  const Timeline& timeline = schedule_.newest();
  const Position end = landing_of(timeline, match_->seam->end, jump_error) - 10ms;
  const Moment moment = schedule_.moment_after(std::max(end - timeline.start, Duration{}));
  return moment.time <= time ? std::optional{moment} : std::nullopt;
}

void RecognisedSong::release_cues(const Horizon& horizon) {
  Moment moment = schedule_.moment_at(horizon.now + horizon.lead);
  // Only a new leg forgets the cues that are too old.
  const bool is_late = schedule_.position_at(moment) - *led_->held_from > latest_cue;
  if (is_late) moment = between_ticks(schedule_, moment.time);
  const Position position = schedule_.position_at(moment);
  const Position entry = is_late ? position - latest_cue : std::min(*led_->held_from, position);
  count_held_back(entry);
  begin(is_late ? Start::jump : Start::carry_on, moment, position, entry);
}

void RecognisedSong::count_held_back(Position until) {
  const Position from = *std::exchange(led_->held_from, std::nullopt);
  led_->was_sure = true;
  held_back_ += static_cast<std::size_t>(std::ranges::count_if(led_->song.chart->cues, [&](const Cue& cue) {
    return !cue.end && cue.time >= from && cue.time < until;
  }));
}

/// With no entry, the cues are held back.
void RecognisedSong::begin(Start start, Moment moment, Position position, std::optional<Position> entry) {
  const Song& song = led_->song;
  led_->began = moment.time;
  schedule_.begin({.state = State::playing,
                   .start = position,
                   .speed = std::round(speed_ * 1e4) / 1e4,
                   .end = song.end,
                   .entry = entry.value_or(position + never),
                   .tempo = song.tempo,
                   .chart = song.chart,
                   .track = led_->was_sure ? song.track : Track{0, song.track.timecode}},
                  start, moment);
}

void RecognisedSong::reject(StreamTime now) {
  if (!led_) throw Error("reject needs a recognised song, and there is none");
  // It may well be played later in the night.
  rejected_.push_back(led_->id);
  rejected_until_.push_back(now + 10min);
  if (match_ && match_->song == led_->id) match_.reset();
}

std::optional<Match::Certainty> RecognisedSong::certainty() const {
  if (!led_) return std::nullopt;
  return match_ && match_->song == led_->id ? match_->certainty : Match::Certainty::doubtful;
}

}  // namespace tactus
