#include "daemon/detection/clicks/click_tracker.hpp"

namespace tactus::detect {
namespace {

// In seconds: 300 to 40 BPM, and a little more.
constexpr double shortest_period = 0.195;
constexpr double longest_period = 1.52;

/// How many hits start a train, and by how many seconds their spacing may vary. Among irregular knocks a few
/// are even by chance, so one bar is enough only after a pause, or after other clicks.
struct Opening {
  std::size_t hits;
  double scatter;
  double ramp;  ///< The share by which each gap may also grow or shrink, steadily.
};
constexpr Opening count_in{4, 0.0035, 0};
constexpr Opening any_time{7, 0.0085, 0.02};
constexpr double pause = 2;

/// How far a click may be from where it is due, in beats.
constexpr double reach = 0.05;
/// The period is the mean over so many clicks.
constexpr std::size_t timed_clicks = 4;
/// A train ends when two clicks are missing, but its pulse lasts this many seconds from the latest, for the
/// network to find the music that was counted in.
constexpr double handover = 3.2;

constexpr float music_certainty = 0.4F;
/// Of each frame in the running certainty.
constexpr float share = 0.04F;
/// A hit that rises less has other sound beneath it.
constexpr float bare_rise = 10;

/// In the choice of a bar, each accent counts for this share of the next, and the count so far for this many.
constexpr double accent_memory = 0.9;
constexpr double habit = 0.9;

bool is_bare(const Hit& hit) { return hit.rise[Hit::signal] > bare_rise; }

bool is_even(std::span<const Hit> hits, const Opening& opening) {
  const auto gap = [&](std::size_t i) { return hits[i + 1].time - hits[i].time; };
  const std::size_t last = hits.size() - 2;
  const double steepest = opening.ramp * gap(0);
  const double growth = std::clamp((gap(last) - gap(0)) / static_cast<double>(last), -steepest, steepest);
  double shortest = INFINITY;
  double longest = 0;
  for (std::size_t i = 0; i <= last; ++i) {
    const double levelled = gap(i) - growth * static_cast<double>(i);
    shortest = std::min(shortest, levelled);
    longest = std::max(longest, levelled);
  }
  return shortest > shortest_period && longest < longest_period && longest - shortest < opening.scatter;
}

}  // namespace

void ClickTracker::LatestHits::add(const Hit& hit) {
  if (size_ == hits_.size()) std::shift_left(hits_.begin(), hits_.end(), 1);
  size_ = std::min(size_ + 1, hits_.size());
  hits_[size_ - 1] = hit;
}

bool ClickTracker::hears_music() const { return certainty_ > music_certainty; }

void ClickTracker::add(const Hit& click, std::int64_t beat) {
  if (clicks().size() == beats_.size()) std::shift_left(beats_.begin(), beats_.end(), 1);
  clicks_.add(click);
  beats_[clicks().size() - 1] = beat;
  const std::size_t from = clicks().size() - std::min(clicks().size(), timed_clicks);
  if (beat > 0) period_ = (click.time - clicks()[from].time) / static_cast<double>(beat - beats_[from]);
}

bool ClickTracker::extend(const Hit& hit) {
  const double beats = (hit.time - clicks().back().time) / period_;
  const std::int64_t step = std::llround(beats);
  // If every other click is missing, the tempo has halved.
  const std::int64_t longest_step = latest_beat() - beats_[clicks().size() - 2] > 1 ? 1 : 2;
  if (step < 1 || step > longest_step || std::abs(beats - static_cast<double>(step)) > reach) return false;
  LatestHits longer = clicks_;
  longer.add(hit);
  if (!sound_like_clicks(longer.all())) return false;
  add(hit, latest_beat() + step);
  return true;
}

std::size_t ClickTracker::start() {
  const std::span<const Hit> hits = hits_.all();
  for (const Opening& opening : {count_in, any_time}) {
    if (hits.size() < opening.hits) break;
    const std::span<const Hit> run = hits.last(opening.hits);
    const double first = run.front().time;
    const bool after_pause =
        hits.size() == run.size() || first - hits[hits.size() - run.size() - 1].time > pause;
    const bool after_clicks = !clicks().empty() && first - clicks().back().time < pause;
    if (opening.hits == count_in.hits && !after_pause && !after_clicks) continue;
    if (!is_even(run, opening) || !sound_like_clicks(run)) continue;
    // A lone drum in a break is part of the music, and need not play on the beat.
    const bool in_music = (music_since_ < first && !after_clicks) || !std::ranges::all_of(run, is_bare);
    if (hears_music() && in_music) continue;

    clicks_.clear();
    for (std::size_t i = 0; i < run.size(); ++i) add(run[i], static_cast<std::int64_t>(i));
    running_ = true;
    beats_in_bar_ = 4;
    downbeat_ = 0;
    return run.size();
  }
  return 0;
}

void ClickTracker::count_bars() {
  const auto accents = accents_of(clicks());
  const auto score_of = [&](int beats_in_bar, std::int64_t downbeat) {
    double score = 0;
    for (std::size_t i = 0; i < clicks().size(); ++i) {
      const bool is_downbeat = (beats_[i] - downbeat) % beats_in_bar == 0;
      score = score * accent_memory + (accents[i] && is_downbeat ? 1 : 0);
    }
    return score;
  };
  double best = score_of(beats_in_bar_, downbeat_) + habit;
  for (const int beats_in_bar : {4, 3}) {
    for (int downbeat = 0; downbeat < beats_in_bar; ++downbeat) {
      const double score = score_of(beats_in_bar, downbeat);
      if (score > best) std::tie(best, beats_in_bar_, downbeat_) = std::tuple{score, beats_in_bar, downbeat};
    }
  }
}

std::size_t ClickTracker::next(Frame frame, const Bands& bands, const Evidence& evidence) {
  ++frames_;
  const float certainty = std::abs(evidence.pointer) * evidence.music;
  certainty_ += share * (certainty - certainty_);
  if (!hears_music()) music_since_ = now();
  if (running_ && now() > clicks().back().time + 2.5 * period_) running_ = false;

  const std::optional<Hit> hit = finder_.next(frame, bands);
  if (!hit) return 0;
  hits_.add(*hit);
  // A cough or a spoken cue does not end a train, but the band does.
  const bool may_extend = running_ && (is_bare(*hit) || !hears_music());
  std::size_t added = may_extend && extend(*hit) ? 1 : 0;
  if (added == 0 && hears_music()) running_ = false;
  if (added == 0) added = start();
  if (added > 0) count_bars();
  return added;
}

std::optional<HeardPulse> ClickTracker::pulse() const {
  if (clicks().empty()) return std::nullopt;
  const double since = now() - clicks().back().time;
  if (!running_ && (since > handover || hears_music())) return std::nullopt;
  const double beats = since / period_;
  const std::int64_t beat = latest_beat() + static_cast<std::int64_t>(beats) - downbeat_;
  return HeardPulse{
      fraction(beats), {60 / period_}, static_cast<int>(beat % beats_in_bar_), beats_in_bar_, 1, 1};
}

}  // namespace tactus::detect
