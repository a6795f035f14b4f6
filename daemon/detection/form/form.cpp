#include "daemon/detection/form/form.hpp"

#include <algorithm>

#include "daemon/detection/frame.hpp"

namespace tactus::detect {
namespace {

using namespace std::chrono_literals;

/// The estimates that are listened to again once their beats are known: 8 s.
constexpr std::size_t kept_estimates = 400;
/// What is this much quieter than the latest sound came before the music.
constexpr float before_music = 0.02F;

/// The beat network's chance of a new song, as a running mean, at which there is one; and just after a cut.
constexpr float sure_of_song = 0.7F;
constexpr float sure_after_cut = 0.1F;
constexpr int beats_after_cut = 24;
/// A cut to a tempo that differs by this share is another song too, once it has stood for so many beats.
constexpr double other_tempo = 0.025;
constexpr int beats_at_other_tempo = 8;
/// No song is shorter.
constexpr Duration shortest_song = 45s;
constexpr Duration shortest_cut_song = 15s;

/// A drop is heard in this much of its beat.
constexpr double attack = 0.45;
/// The share of the belief in the phrases that a drop takes for its own bar.
constexpr double drop_starts_phrase = 0.6;

/// Energy moves by this share of its distance in each beat, and is told when it has moved so far.
constexpr double energy_share = 0.2;
constexpr double energy_step = 0.05;

std::int64_t whole(double beats) { return static_cast<std::int64_t>(std::floor(beats)); }

}  // namespace

Form::Form(std::optional<int> stated_beats) : recent_(kept_estimates), bars_(stated_beats) {}

double Form::beats_at(Position time) const {
  return static_cast<double>(aligned_) + (to_seconds(time) - grid_.beat) / grid_.period;
}

void Form::hear(const Estimate& estimate, const TempoMap& map) {
  recent_[estimates_++ % kept_estimates] = estimate;
  now_ = estimate.heard;
  if (!ticking_) return;
  gather(estimate, map);
  if (estimate.detail) weigh(estimate, map);
}

void Form::align(std::int64_t beat, Grid grid, Beats change, const TempoMap& map) {
  const double tempo_change = std::abs(std::log(grid_.period / grid.period));
  aligned_ = beat;
  grid_ = grid;
  is_first_beat_ = change == Beats::start;
  if (change == Beats::cut) {
    bars_.loosen();
    phrases_.loosen();
    beats_since_cut_ = 0;
    cut_changed_tempo_ = tempo_change > other_tempo;
    // A drop would have come on the old beats.
    arrangement_.drop();
    arrangement_.start_song();
  } else if (change != Beats::carry_on) {
    listen_again(map);
    phrases_.loosen();
  }
  if (change != Beats::start) return;
  ticking_ = true;
  bars_.guess();
  weighed_beat_ = beat - 1;
  weight_ = {};
  awaits_song_ = true;
}

void Form::hear_music() {
  if (!std::exchange(awaits_song_, false) || (song_began_ && now_ - *song_began_ < shortest_cut_song)) return;
  song_began_ = now_;
  signal(MusicSignal::song);
}

void Form::stop() {
  ticking_ = false;
  arrangement_.drop();
  arrangement_.start_song();
  if (told_energy_ > 0) signals_.push_back(energy_cue(0, now_));
  energy_ = told_energy_ = 0;
}

void Form::listen_again(const TempoMap& map) {
  const auto at = [&](std::size_t count) -> const Estimate& { return recent_[count % kept_estimates]; };
  std::size_t first = estimates_ - std::min(estimates_, kept_estimates);
  float loudest = 0;
  for (std::size_t i = first; i < estimates_; ++i) loudest = std::max(loudest, at(i).levels.rms);
  // From the end of the last silence of a second or more, if there is one.
  std::size_t quiet = frame_rate;
  bool after_silence = false;
  for (std::size_t i = first; i < estimates_; ++i) {
    const bool is_quiet = at(i).levels.rms <= before_music * loudest;
    if (!is_quiet && quiet >= frame_rate) {
      after_silence = i > first;
      first = i;
    }
    quiet = is_quiet ? quiet + 1 : 0;
  }

  features_.restart();
  network_.restart();
  sound_ = {};
  new_song_ = 0;
  beats_since_cut_ = -1;
  first_heard_ = beat_ = whole(beats_at(first < estimates_ ? at(first).heard : now_) + 0.7);
  bars_.restart(beat_);
  if (after_silence && std::abs(beats_at(at(first).heard) - static_cast<double>(beat_)) < 0.2)
    bars_.expect_downbeat();
  for (std::size_t i = first; i < estimates_; ++i) {
    if (beats_at(at(i).heard) >= static_cast<double>(first_heard_)) gather(at(i), map);
  }
}

void Form::gather(const Estimate& estimate, const TempoMap& map) {
  const double beats = beats_at(estimate.heard);
  if (whole(beats) > beat_) {
    if (!sound_.empty()) end_beat(estimate.heard == now_, map);
    beat_ = whole(beats);
    sound_ = {};
  }
  const double phase = beats - static_cast<double>(beat_);
  const HeardPulse& pulse = estimate.pulse;
  const bool in_step =
      std::abs(pulse.bpm.value * grid_.period / 60 - 1) < 0.1 && std::abs(pulse.phase - phase) < 0.2;
  if (estimate.detail) {
    sound_.add(estimate.detail->texture, phase);
    if (in_step) sound_.add_count(estimate.detail->bar);
  } else if (in_step && pulse.confidence > 0 && pulse.beats_in_bar > 0) {
    bars_.assume(beat_, {pulse.beat_in_bar, pulse.beats_in_bar});
  }
}

void Form::end_beat(bool is_news, const TempoMap& map) {
  const auto evidence = BeatEvidence::from(network_.next(features_.next(sound_, grid_.period)));
  bars_.add(beat_, evidence, sound_);
  if (!ticking_ || !is_news) return;
  phrases_.add(map.place_of(beat_).bar, evidence);
  notice_song(evidence.new_song);
}

void Form::notice_song(float chance) {
  new_song_ = std::lerp(new_song_, chance, 0.3F);
  if (beats_since_cut_ >= 0)
    beats_since_cut_ = beats_since_cut_ < beats_after_cut ? beats_since_cut_ + 1 : -1;
  const bool after_cut = beats_since_cut_ >= 0;
  const bool is_new = new_song_ > (after_cut ? sure_after_cut : sure_of_song) ||
                      (cut_changed_tempo_ && beats_since_cut_ >= beats_at_other_tempo);
  if (!is_new || (song_began_ && now_ - *song_began_ < (after_cut ? shortest_cut_song : shortest_song))) {
    return;
  }
  song_began_ = now_;
  signal(MusicSignal::song);
  arrangement_.start_song();
  phrases_.unpin();
  if (after_cut) return;
  bars_.unsettle();
  phrases_.loosen();
}

std::optional<BarPlace> Form::recount(BarPlace published, bool may_move) {
  if (is_first_beat_) {
    const BarPlace place = bars_.likeliest(aligned_);
    bars_.new_bar_at(aligned_, place);
    return place;
  }
  const std::optional<int> beats = bars_.new_bar_at(aligned_, published, may_move);
  if (!beats) return std::nullopt;
  // A line that moves a little later is still that of the same bar in the phrase.
  if (published.beat > 0 && 2 * published.beat < published.beats) phrases_.renumber();
  return BarPlace{0, *beats};
}

void Form::start_phrases(const TempoMap& map) {
  const BeatPlace place = map.place_of(first_heard_);
  phrases_ = {};
  phrases_.suggest(place.bar + (2 * place.beat_in_bar > place.beats_in_bar ? 1 : 0), 1);
  phrases_.loosen();
}

void Form::weigh(const Estimate& estimate, const TempoMap& map) {
  const double beats = beats_at(estimate.heard) + BeatWeight::lead;
  if (whole(beats) > weighed_beat_) {
    if (const auto change = weight_.empty() ? std::nullopt : arrangement_.add(weight_))
      signal(change->signal);
    follow_energy();
    weighed_beat_ = whole(beats);
    weight_ = {};
  }
  weight_.add(estimate.detail->weight);
  if (beats - static_cast<double>(weighed_beat_) > attack || !arrangement_.ends_break(weight_)) return;
  // The break's own length tells of a line too, should the count be out. It may have begun with a last
  // stroke.
  const BeatPlace place = map.place_of(weighed_beat_);
  if (place.beat_in_bar != 0 && (bars_.confidence() > 0.9 || (arrangement_.break_beats() + 1) % 16 > 1))
    return;
  arrangement_.drop();
  signal(MusicSignal::drop);
  if (place.beat_in_bar == 0) phrases_.suggest(place.bar, drop_starts_phrase);
}

void Form::follow_energy() {
  energy_ = std::lerp(energy_, arrangement_.energy(), energy_share);
  if (std::abs(energy_ - told_energy_) < energy_step) return;
  told_energy_ = energy_;
  signals_.push_back(energy_cue(energy_, now_));
}

}  // namespace tactus::detect
