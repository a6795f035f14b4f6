#include "daemon/audio/mixer.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace tactus {
namespace {

std::vector<float> click_sound(int rate, double hertz) {
  constexpr double seconds = 0.03;
  std::vector<float> samples(static_cast<std::size_t>(seconds * rate));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double time = static_cast<double>(i) / rate;
    samples[i] = static_cast<float>(0.5 * std::cos(2 * std::numbers::pi * hertz * time) *
                                    std::pow(1 - time / seconds, 4));
  }
  return samples;
}

}  // namespace

Mixer::Mixer(int rate)
    : fade_(std::llround(to_seconds(fade_time) * rate)),
      click_sounds_{click_sound(rate, 1000), click_sound(rate, 1500)} {}

void Mixer::render(std::int64_t first, std::span<StereoFrame> out) TACTUS_REALTIME {
  for (Order order = Switch{}; orders_.pop(order);) obey(order);
  std::ranges::fill(out, StereoFrame{});
  while (!out.empty()) {
    const std::span<StereoFrame> part = out.first(std::min(out.size(), block));
    for (Playing& playing : playing_) {
      if (!playing.voice || add_voice(playing, first, part)) continue;
      playing.voice->retired.store(true, std::memory_order_release);
      playing = {};
    }
    add_clicks(first, part);
    apply_volume(first, part);
    first += std::ssize(part);
    out = out.subspan(part.size());
  }
}

void Mixer::obey(const Order& order) {
  if (const auto* change = std::get_if<Switch>(&order)) {
    for (Playing& playing : playing_) playing.stop = std::min(playing.stop, change->frame);
    if (!change->voice) return;
    // The player keeps to `max_voices`, so there is a place.
    const auto place = std::ranges::find(playing_, nullptr, &Playing::voice);
    if (place != playing_.end()) *place = {change->voice, change->voice->first};
  } else if (const auto* click = std::get_if<Click>(&order)) {
    const auto place = std::ranges::find_if(clicks_, [](const auto& taken) { return !taken; });
    if (place != clicks_.end()) *place = *click;
  } else if (const auto* volume = std::get_if<SetVolume>(&order)) {
    volume_ = next_volume_.value_or(volume_);
    next_volume_ = *volume;
  }
}

bool Mixer::add_voice(Playing& playing, std::int64_t first, std::span<StereoFrame> out) {
  const std::int64_t fade_out = playing.stop - fade_;
  if (playing.level == 0 && std::max(first, playing.next) >= fade_out) return false;
  Ring<StereoFrame>& ring = playing.voice->frames;

  // Samples that came too late are skipped: the song stays where the timeline says that it is.
  while (playing.next < first) {
    const std::size_t skipped = ring.pop(scratch_.data(), std::min<std::size_t>(block, first - playing.next));
    if (skipped == 0) break;
    playing.next += static_cast<std::int64_t>(skipped);
  }
  const std::int64_t begin = std::max(first, playing.next);
  const std::int64_t wanted = first + std::ssize(out) - begin;
  if (wanted <= 0) return true;
  const std::int64_t ready = playing.next == begin ? static_cast<std::int64_t>(ring.read_available()) : 0;
  const auto count = static_cast<std::int64_t>(ring.pop(scratch_.data(), std::min(ready, wanted)));
  playing.next += count;

  for (std::int64_t i = 0; i < count; ++i) {
    // Fade out, too, ahead of a ring that is about to run dry.
    const bool sounding = begin + i < fade_out && ready - i > fade_;
    playing.level = std::clamp<std::int64_t>(playing.level + (sounding ? 1 : -1), 0, fade_);
    const float gain = static_cast<float>(playing.level) / static_cast<float>(fade_);
    StereoFrame& frame = out[begin - first + i];
    frame = {frame.left + scratch_[i].left * gain, frame.right + scratch_[i].right * gain};
  }
  if (count < wanted) {
    playing.level = 0;
    underruns_.fetch_add(1, std::memory_order_relaxed);
  }
  return true;
}

void Mixer::add_clicks(std::int64_t first, std::span<StereoFrame> out) {
  for (std::optional<Click>& click : clicks_) {
    if (!click) continue;
    const std::vector<float>& sound = click_sounds_[click->accent ? 1 : 0];
    const std::int64_t end = click->frame + std::ssize(sound);
    for (std::int64_t frame = std::max(first, click->frame); frame < std::min(end, first + std::ssize(out));
         ++frame) {
      out[frame - first].left += sound[frame - click->frame];
      out[frame - first].right += sound[frame - click->frame];
    }
    if (end <= first + std::ssize(out)) click.reset();
  }
}

void Mixer::apply_volume(std::int64_t first, std::span<StereoFrame> out) {
  const float step = 0.25F / static_cast<float>(fade_);
  for (StereoFrame& frame : out) {
    if (next_volume_ && next_volume_->frame <= first) volume_ = *std::exchange(next_volume_, std::nullopt);
    gain_ = std::clamp(volume_.gain, gain_ - step, gain_ + step);
    frame = {frame.left * gain_, frame.right * gain_};
    ++first;
  }
}

}  // namespace tactus
