#include "daemon/detection/form/arrangement.hpp"

#include <algorithm>

namespace tactus::detect {
namespace {

/// A bar has drums if the network is so sure of a bass drum in it.
constexpr float clear_kick = 0.35F;
/// Drums must have played for so many beats before they can leave, and what is usual is a mean over so many.
constexpr int least_groove = 8;
constexpr int groove_memory = 32;

// A loss of 1 is this share of the bass drum, or so many dB of bass or of middle, or a part of each.
constexpr float lost_kick = 1;
constexpr float lost_bass = 9;
constexpr float lost_middle = 60;
/// A fader takes every band and leaves this share of the bass drum. A filter takes so many dB more of one.
constexpr float kept_kick = 0.7F;
constexpr float filtered_bass = 12;
constexpr float filtered_treble = 25;
/// An MC hides the drums, but makes the middle louder. So many dB of that outweigh so much loss.
constexpr float most_talk = 7;
constexpr float talk_weight = 4;

/// A break is a loss of 1 over so many beats, none of which is full. A bar's rest or a fill is none.
constexpr int least_break = 7;
constexpr float full_beat = 0.25F;
/// A drop is a beat that has lost no more than this, and so much less than the break's own beats.
constexpr float drop_loss = 0.5F;
constexpr float drop_step = 0.2F;
/// A break also ends when its loss has fallen to this, and when it has become the music.
constexpr float back_loss = 0.1F;
constexpr int longest_break = 256;

/// In a build, the treble rises from bar to bar, and by so many dB over two bars.
constexpr float least_rise = 3;

/// Energy falls to its least at so many dB under the loudest, which is forgotten by so many dB a beat.
constexpr float energy_range = 18;
constexpr float forgetting = 0.005F;

template <class Join>
Weight joined(const Weight& a, const Weight& b, Join join) {
  return {join(a.kick, b.kick), join(a.bass, b.bass), join(a.middle, b.middle), join(a.treble, b.treble)};
}

}  // namespace

void BeatWeight::add(const Weight& frame) {
  BeatWeight one;
  one.peak_ = one.sum_ = frame;
  one.frames_ = 1;
  add(one);
}

void BeatWeight::add(const BeatWeight& other) {
  peak_ = joined(peak_, other.peak_, [](float a, float b) { return std::max(a, b); });
  sum_ = joined(sum_, other.sum_, std::plus{});
  frames_ += other.frames_;
}

Weight BeatWeight::mean() const {
  return joined(sum_, {}, [&](float sum, float) { return sum / static_cast<float>(std::max(frames_, 1)); });
}

BeatWeight Arrangement::latest(int beats, int ago) const {
  BeatWeight all;
  for (const BeatWeight& beat : std::span{beats_}.subspan(ago, beats)) all.add(beat);
  return all;
}

Weight Arrangement::mean_peak(int beats) const {
  BeatWeight peaks;
  for (const BeatWeight& beat : std::span{beats_}.first(beats)) peaks.add(beat.peak());
  return peaks.mean();
}

float Arrangement::loss(const Weight& heard, const Weight& usual) {
  const float kick = std::min(heard.kick / usual.kick, 1.0F);
  const Weight lost =
      joined(usual, heard, [](float before, float now) { return std::max(before - now, 0.0F); });
  if (lost.treble > lost.bass + filtered_treble) return 1 + lost.treble / filtered_treble;
  const float all = (1 - kick) / lost_kick + lost.bass / lost_bass + lost.middle / lost_middle;
  return kick > kept_kick && lost.bass < lost.middle + filtered_bass ? std::min(all, 0.9F) : all;
}

float Arrangement::least_loss(int beats, int ago) const {
  float least = 100;
  for (const BeatWeight& beat : std::span{beats_}.subspan(ago, beats))
    least = std::min(least, loss(beat.peak(), strongest_));
  return least;
}

bool Arrangement::ends_break(const BeatWeight& beat) const {
  // The last bar may be a fill, with strokes as heavy as the drop's.
  return in_break() && loss(beat.peak(), strongest_) < std::min(drop_loss, least_loss(4, 4) - drop_step);
}

void Arrangement::drop() {
  building_ = false;
  break_beats_ = 0;
  since_break_ = 0;
}

void Arrangement::start_song() {
  if (!in_break()) groove_beats_ = 0;
}

std::optional<Arrangement::Change> Arrangement::add(const BeatWeight& beat) {
  std::shift_right(beats_.begin(), beats_.end(), 1);
  beats_[0] = beat;
  loudest_ = std::max(loudest_ - forgetting, level_of(latest(8)));
  return in_break() ? follow_break() : follow_groove();
}

std::optional<Arrangement::Change> Arrangement::follow_groove() {
  since_break_ = std::min(since_break_ + 1, groove_memory);
  if (groove_beats_ >= least_groove && since_break_ > least_break && least_loss(least_break, 0) > full_beat) {
    const Weight heard = mean_peak(least_break);
    const float talk = std::clamp(heard.middle - usual_.middle, 0.0F, most_talk) / most_talk;
    if (loss(heard, usual_) - talk * talk_weight >= 1) {
      break_beats_ = least_break;
      return Change{MusicSignal::breakdown, break_beats_};
    }
  }
  // What is usual is learnt two bars late, so that the start of a break is no part of it.
  const Weight bar = latest(4, 8).peak();
  if (since_break_ < 12) return std::nullopt;
  groove_beats_ = std::clamp(groove_beats_ + (bar.kick < clear_kick ? -1 : 1), 0, groove_memory);
  if (bar.kick < clear_kick) return std::nullopt;
  const auto learn = [&](float usual, float now) {
    return std::lerp(usual, now, 1 / static_cast<float>(groove_beats_));
  };
  strongest_ = joined(strongest_, bar, learn);
  usual_ = joined(usual_, beats_[8].peak(), learn);
  return std::nullopt;
}

std::optional<Arrangement::Change> Arrangement::follow_break() {
  ++break_beats_;
  if (loss(mean_peak(8), usual_) < back_loss) {
    drop();
    return Change{MusicSignal::drop, 7};
  }
  if (break_beats_ > longest_break) {
    drop();
    start_song();
  }
  if (building_ || break_beats_ < 16) return std::nullopt;
  const auto treble = [&](int bars_ago) { return latest(4, 4 * bars_ago).mean().treble; };
  building_ = treble(0) > treble(1) + least_rise / 4 && treble(1) > treble(2) + least_rise / 4 &&
              treble(0) > treble(2) + least_rise;
  return building_ ? std::optional{Change{MusicSignal::build, 8}} : std::nullopt;
}

float Arrangement::level_of(const BeatWeight& beat) {
  const Weight mean = beat.mean();
  return 0.3F * mean.bass + 0.45F * mean.middle + 0.25F * mean.treble;
}

double Arrangement::energy() const {
  const BeatWeight bar = latest(4);
  if (bar.empty()) return 0;
  const float loudness = std::clamp(1 - (loudest_ - level_of(bar)) / energy_range, 0.0F, 1.0F);
  return loudness * (0.6 + 0.4 * bar.peak().kick);
}

}  // namespace tactus::detect
