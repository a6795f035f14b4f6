#include "daemon/recognition/trace.hpp"

#include <utility>

#include "lib/time/duration.hpp"

namespace tactus::recognition {
namespace {

/// Other music is seldom more alike than this for long.
constexpr double chance = 0.14;

// These are sums of likeness, over blocks.
constexpr double proof = 2;       ///< Above chance, for a song or a place to be believed.
constexpr double beaten = 0.5;    ///< Above a rival's, for that to be ruled out.
constexpr double tempting = 0.3;  ///< Of another place above the path's, for the path to be in doubt,
constexpr double jumped = 0.7;    ///< and for it to be left.
constexpr double missed = 0.25;   ///< Below what is expected, for the path to be in doubt,
constexpr double drowned = 1.5;   ///< for the song to give up the lead,
constexpr double gone = 8;        ///< and for it to be forgotten.

/// Some place among so many always fits what has been heard, so the rest of the proof must come afterwards.
constexpr double most_by_hindsight = 1.25;
/// In frames, for which it may jump about and prove no place.
constexpr int longest_wander = 3 * rows_per_second;
constexpr int longest_look_back = 400;
/// Places that are closer than this many rows are one.
constexpr double one_place = 3;
constexpr int longest_loop = 35 * rows_per_second;

Position position_of(double row) { return at_seconds(seconds_of(row)); }
Duration length_of(double rows) { return from_seconds(rows / rows_per_second); }

}  // namespace

Trace::Trace(const Heard& heard, const KnownSong& song, Course course, int frames, double fidelity)
    : heard_(&heard), song_(song.id), path_(heard, song.print, course), since_(now()), fidelity_(fidelity) {
  for (int round = 0; round < 2; ++round)
    path_.fit(now() - frames, {.memory = 1.0 * frames, .redrawn = Heard::kept});
  // Most candidates are not worth a look at the rest of their song.
  if (path_.likeness(now() - frames, now()) < chance) return;
  look_around(frames);
  double sum = 0;
  for (int first = now() - block; first >= now() - longest_look_back; first -= block) {
    sum += path_.likeness(first, first + block) - by_chance();
    if (sum > evidence_) std::tie(evidence_, since_) = std::pair{sum, first};
  }
  evidence_ = std::min(evidence_, most_by_hindsight);
  leg_since_ = since_;
  entered_ = path_.row_at(now() - 1);
  likeness_ = usual_ = path_.likeness(std::max(since_, now() - 2 * rows_per_second), now());
}

void Trace::find_rivals(std::span<const KnownSong> others) {
  const int frames = std::clamp(now() - leg_since_, 3 * block, 150);
  for (const KnownSong& song : others) add_rivals(song, frames);
}

void Trace::add_rivals(const KnownSong& song, int frames) {
  constexpr std::size_t most_rivals = 200;
  const double own = path_.likeness(now() - frames, now());
  for (const Elsewhere& place : path_.scan(*song.print, frames, most_rivals)) {
    if (place.likeness < 0.6 * own) break;
    if (song.id == song_ && std::abs(place.offset) < one_place) continue;
    // The two places are compared with each other, which is free of the room's noise.
    Rival rival{song, place.offset};
    for (const double step : {0.4, 0.2, 0.1, 0.05}) {
      rival.offset = std::ranges::max(
          {rival.offset, rival.offset - step, rival.offset + step}, {},
          [&](double offset) { return path_.sameness(now() - frames, now(), *song.print, offset); });
    }
    // The first block may be from before it was there.
    for (int first = now() - block; first >= std::max(leg_since_ + block, now() - longest_look_back);
         first -= block)
      rival.behind += lead_over(rival, first);
    rivals_.push_back(std::move(rival));
  }
  judge_rivals();
}

double Trace::lead_over(const Rival& rival, int first) const {
  const int last = first + block;
  // Where the two are all but the same, rounding would decide.
  if (path_.sameness(first, last, *rival.song.print, rival.offset) > 0.9) return 0;
  return path_.likeness(first, last, path_.print(), 0) -
         path_.likeness(first, last, *rival.song.print, rival.offset);
}

void Trace::judge_rivals() {
  if (rivals_.empty()) return;
  if (Rival& best = *std::ranges::min_element(rivals_, {}, &Rival::behind); best.behind < -0.1) {
    const Rival taken = std::exchange(best, {{song_, path_.shared_print()}});
    for (Rival& rival : rivals_) {
      rival.offset -= taken.offset;
      rival.behind -= taken.behind;
    }
    song_ = taken.song.id;
    path_.move(taken.song.print, taken.offset);
    entered_ += taken.offset;
    if (round_) round_->length -= taken.offset;
    ++leg_;
  }
  std::erase_if(rivals_, [](const Rival& rival) { return rival.behind > beaten; });
}

void Trace::advance() {
  path_.extend();
  watch_seam();
  if (path_.likeness(now() - 3 * block, now()) > 0.1) {
    path_.fit(since_,
              {.memory = rows_per_second, .place_cost = 0.005, .speed_cost = 0.005, .redrawn = 2 * block});
  }
  const double latest = path_.likeness(now() - block, now());
  weigh(latest, path_.is_quiet(now() - block, now()));
  for (Rival& rival : rivals_) rival.behind += lead_over(rival, now() - block);
  judge_rivals();
  const int step = now() / block;
  if (step % 3 != 0 && (!is_proven_ || (latest > 0.9 * usual_ && tempted_ == 0))) return;
  const std::vector<Elsewhere> places = look_around(step % 3 == 0 ? 75 : 35);
  if (is_proven_) look_for_jump(places);
}

std::vector<Elsewhere> Trace::look_around(int frames) {
  constexpr std::size_t best = 4;
  // About as many places as the song has bars.
  const auto bars = static_cast<std::size_t>(path_.print().size() / (2 * rows_per_second)) + best;
  std::vector<Elsewhere> places = path_.scan(path_.print(), frames, bars);
  if (frames > rows_per_second) ordinary_ = places.size() == bars ? places.back().likeness : 0;
  places.resize(std::min(places.size(), best));
  return places;
}

double Trace::by_chance() const {
  const double usual = std::max(chance, std::min(1.3 * ordinary_, ordinary_ + 0.2));
  if (is_proven_) return usual;
  // A song with much the same drums and bass can be a third as alike as the right one, and twice as alike at
  // its best place as at most. On the line that is as much as the right one has in a bad room.
  return std::max(
      usual, fidelity_ > 0 ? 0.37 * fidelity_ : std::clamp(1.7 * ordinary_, 1.2 * chance, ordinary_ + 0.25));
}

void Trace::weigh(double likeness, bool is_quiet) {
  if (is_quiet) return;
  evidence_ = std::min(evidence_ + likeness - by_chance(), 2 * proof);
  is_proven_ = is_proven_ || evidence_ >= proof;
  if (evidence_ >= proof) landing_since_.reset();
  slump_ = std::max(slump_ + 0.55 * likeness_ - likeness, 0.0);
  likeness_ += (likeness - likeness_) * 0.15;
  if (misses_ == 0) usual_ += (likeness - usual_) * 0.05;
  const double least = std::max({chance / 2, usual_ / 5, std::min(1.25 * ordinary_, 0.6 * usual_)});
  misses_ = std::max(misses_ + least - likeness, 0.0);
  if (likeness > least + 0.3) misses_ /= 2;
  is_missing_ = misses_ > (is_missing_ ? 0.02 : missed);
}

bool Trace::is_heard() const {
  return is_proven_ && misses_ < drowned && now() - landing_since_.value_or(now()) < longest_wander;
}

bool Trace::is_lost() const {
  const bool is_over = path_.course().row > path_.print().size() + rows_per_second && !round_;
  return is_over || now() - landing_since_.value_or(now()) > 2 * longest_wander ||
         (is_proven_ ? misses_ > gone : evidence_ < 0);
}

Trace::Departure Trace::departure_for(double offset, int earliest) const {
  constexpr int step = block / 2;
  Departure best{offset, now()};
  double gain = 0;
  for (int first = now() - step; first >= std::max(earliest, now() - 200); first -= step) {
    gain += (path_.likeness(first, first + step, path_.print(), offset) -
             path_.likeness(first, first + step) - 0.02) /
            2;
    if (gain > best.gain) best = {offset, first, gain};
  }
  best.likeness = path_.likeness(best.frame, now(), path_.print(), offset);
  return best;
}

void Trace::look_for_jump(std::span<const Elsewhere> places) {
  Departure best;
  for (const Elsewhere& place : places) {
    const auto is_it = [&](const Rival& rival) {
      return rival.song.id == song_ && std::abs(rival.offset - place.offset) < one_place;
    };
    if (std::abs(place.offset) < 1 || std::ranges::any_of(rivals_, is_it)) continue;
    const Departure departure = departure_for(place.offset, leg_since_);
    if (departure.gain > best.gain && departure.likeness > std::max(by_chance() + 0.1, 0.6 * usual_))
      best = departure;
  }
  tempted_ = std::max(best.gain, tempted_ - 0.2);
  if (best.gain < jumped) return;

  const double left = path_.row_at(best.frame);
  jump(best);
  if (std::abs(best.offset) < 2 * one_place) return;
  // The song itself needs no proving again.
  evidence_ =
      std::min((best.likeness - by_chance()) * (now() - best.frame) / block + proof / 2, 0.75 * proof);
  landing_since_ = landing_since_.value_or(now());
  round_ = Round{left, -best.offset};
  rivals_.clear();
  add_rivals({song_, path_.shared_print()}, std::clamp(now() - leg_since_, 3 * block, 150));
}

void Trace::jump(const Departure& departure) {
  path_.leap(departure.frame, departure.offset);
  leg_since_ = departure.frame;
  entered_ = path_.row_at(leg_since_);
  misses_ = tempted_ = slump_ = 0;
  is_missing_ = false;
  seam_frame_.reset();
  ++leg_;
}

/// A loop that has gone round before is far likelier than any other place that sounds the same. After two
/// rounds, the path goes round with it unasked.
void Trace::watch_seam() {
  if (round_ && rivals_.empty() && (round_->length < rows_per_second / 2.0 || round_->length > longest_loop))
    round_.reset();
  if (!round_ || !rivals_.empty() || landing_since_) return;
  const Course course = path_.course();
  if (!seam_frame_) {
    if (course.row - course.speed < round_->end) return;
    seam_frame_ = now() - std::min(static_cast<int>((course.row - round_->end) / course.speed), 100);
    if (round_->times > 0) {
      path_.leap(*seam_frame_, -round_->length);
      entered_ = round_->end - round_->length;
      ++leg_;
    }
  }
  // The other way that it may have gone.
  const double offset = round_->times > 0 ? round_->length : -round_->length;
  double own = 0, other = 0;
  for (int first = now() - block; first >= std::max(*seam_frame_, now() - longest_look_back);
       first -= block) {
    own += path_.likeness(first, first + block, path_.print(), 0) - chance;
    other += path_.likeness(first, first + block, path_.print(), offset) - chance;
  }
  const double lead = own - other;
  const bool has_waited = (now() - *seam_frame_) * course.speed > std::min(round_->length - block, 150.0);
  const bool is_clear = std::abs(lead) >= tempting && std::max(own, other) >= tempting;
  if (!is_clear && !has_waited) return;
  if (!is_clear) rivals_.push_back({{song_, path_.shared_print()}, offset, lead});
  const bool turns = is_clear && lead < 0;
  const bool went_round = is_clear && (round_->times > 0) != turns;
  leg_since_ = *seam_frame_;
  if (turns) jump({offset, *seam_frame_});
  seam_frame_.reset();
  ++round_->times;
  if (!went_round) round_.reset();
}

Match Trace::match() const {
  using enum Match::Certainty;
  const Course course = path_.course();
  const bool is_in_doubt = is_missing_ || tempted_ > tempting || landing_since_;
  Match match{.song = song_,
              // The course is at the start of a frame that has yet to be heard.
              .position = position_of(course.row) +
                          from_seconds((1.0 * now() / rows_per_second - seconds_of(now())) * course.speed),
              .speed = course.speed,
              .certainty = !rivals_.empty() ? ambiguous
                           : is_in_doubt    ? doubtful
                                            : sure,
              .leg = leg_,
              .entered = position_of(entered_),
              .hesitates = seam_frame_ || slump_ > missed};
  if (round_ && rivals_.empty() && round_->length > 0)
    match.seam = {position_of(round_->end - round_->length), position_of(round_->end)};
  for (const Rival& rival : rivals_) {
    if (rival.song.id == song_) match.rivals.push_back(length_of(rival.offset));
  }
  return match;
}

}  // namespace tactus::recognition
