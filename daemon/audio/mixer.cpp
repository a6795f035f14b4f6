#include "daemon/audio/mixer.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "lib/verbs/values.hpp"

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

Mixer::Mixer(int rate, int outputs)
    : fade_(std::llround(to_seconds(fade_time) * rate)),
      outputs_(static_cast<std::size_t>(outputs)),
      click_sounds_{click_sound(rate, 1000), click_sound(rate, 1500)},
      scratch_(block * max_lanes),
      ltc_(rate) {}

// NOLINTNEXTLINE(bugprone-exception-escape): an order is a plain value, which `std::visit` never finds empty.
void Mixer::render(std::int64_t first, std::span<float> out) TACTUS_REALTIME {
  for (Order order = Switch{}; orders_.pop(order);) obey(order);
  std::ranges::fill(out, 0.0F);
  while (!out.empty()) {
    const std::size_t frames = std::min(out.size() / outputs_, block);
    const std::span<float> part = out.first(frames * outputs_);
    for (Playing& playing : playing_) {
      if (!playing.voice || add_voice(playing, first, part)) continue;
      playing.voice->retired.store(true, std::memory_order_release);
      playing = {};
    }
    add_clicks(first, part);
    apply_volume(first, part);
    if (patch_.ltc.any()) {
      ltc_.write(first, std::span(gains_).first(frames));
      add_to(patch_.ltc, part);
    }
    first += static_cast<std::int64_t>(frames);
    out = out.subspan(part.size());
  }
}

void Mixer::obey(const Order& order) {
  std::visit(
      Overloaded{
          [&](const Switch& change) { switch_voice(change); },
          [&](const Once& once) { add({once.voice, Playing::Kind::once, once.voice->first, once.end}); },
          [&](const Hush& hush) {
            for (Playing& playing : playing_) {
              if (playing.kind == Playing::Kind::once) playing.stop = std::min(playing.stop, hush.frame);
            }
          },
          [&](const MoveFader& move) { move_fader(move); }, [&](const Patch& patch) { patch_ = patch; },
          [&](const SwitchTimecode& change) { ltc_.plan(change); },
          [&](const Click& click) {
            const auto place = std::ranges::find_if(clicks_, [](const auto& taken) { return !taken; });
            if (place != clicks_.end()) *place = click;
          },
          [&](const SetVolume& volume) {
            volume_ = next_volume_.value_or(volume_);
            next_volume_ = volume;
          }},
      order);
}

void Mixer::switch_voice(const Switch& change) {
  for (Playing& playing : playing_) {
    if (playing.kind == Playing::Kind::once || (playing.kind == Playing::Kind::tail && change.voice))
      continue;
    playing.stop = std::min(playing.stop, change.frame + change.overlap);
    if (change.overlap > 0) playing.kind = Playing::Kind::tail;
  }
  if (change.voice) add({change.voice, Playing::Kind::song, change.voice->first});
}

void Mixer::move_fader(const MoveFader& move) {
  for (const Playing& playing : playing_) {
    Voice* voice = playing.voice;
    if (!voice || playing.kind == Playing::Kind::once || voice->song != move.song ||
        move.fader > voice->strips.size())
      continue;
    (move.fader == 0 ? voice->fader : voice->strips[move.fader - 1].fader).set(move.ramp);
  }
}

void Mixer::add(Playing playing) {
  // The player keeps to `max_voices`, so there is a place.
  const auto place = std::ranges::find(playing_, nullptr, &Playing::voice);
  if (place != playing_.end()) *place = playing;
}

bool Mixer::add_voice(Playing& playing, std::int64_t first, std::span<float> out) {
  const std::int64_t fade_out = playing.stop - fade_;
  if (playing.level == 0 && std::max(first, playing.next) >= fade_out) return false;
  Voice& voice = *playing.voice;
  const auto pop = [&](std::int64_t frames) {
    const auto count =
        static_cast<std::int64_t>(voice.samples.pop(scratch_.data(), frames * voice.lanes) / voice.lanes);
    playing.next += count;
    return count;
  };

  // Samples that came too late are skipped: the song stays where the timeline says that it is.
  while (playing.next < first && pop(std::min<std::int64_t>(block, first - playing.next)) > 0) {
  }
  const std::int64_t begin = std::max(first, playing.next);
  const std::int64_t wanted = first + static_cast<std::int64_t>(out.size() / outputs_) - begin;
  if (wanted <= 0) return true;
  const auto ready =
      static_cast<std::int64_t>(playing.next == begin ? voice.samples.read_available() / voice.lanes : 0);
  const std::int64_t count = pop(std::min(ready, wanted));

  for (std::int64_t i = 0; i < count; ++i) {
    // Fade out, too, ahead of a ring that is about to run dry.
    const bool sounding = begin + i < fade_out && ready - i > fade_;
    playing.level = std::clamp<std::int64_t>(playing.level + (sounding ? 1 : -1), 0, fade_);
    envelope_[i] = static_cast<float>(playing.level) / static_cast<float>(fade_);
    faded_[i] = envelope_[i] * voice.fader.at(begin + i);
  }
  add_strips(voice, begin, out.subspan((begin - first) * outputs_, count * outputs_));
  if (count < wanted) {
    playing.level = 0;
    underruns_.fetch_add(1, std::memory_order_relaxed);
  }
  return true;
}

void Mixer::add_strips(const Voice& voice, std::int64_t first, std::span<float> out) {
  const std::size_t frames = out.size() / outputs_;
  for (const Voice::Strip& strip : voice.strips) {
    const std::array<float, block>& song = strip.is_guide ? envelope_ : faded_;
    const bool rests = strip.fader.rests_from(first);
    for (std::size_t i = 0; i < frames; ++i)
      gains_[i] =
          song[i] * (rests ? strip.fader.latest.to : strip.fader.at(first + static_cast<std::int64_t>(i)));
    for (const Voice::Send& send : strip.sends) {
      for (std::size_t i = 0; i < frames; ++i)
        out[i * outputs_ + send.output] += scratch_[i * voice.lanes + send.lane] * gains_[i] * send.gain;
    }
  }
}

void Mixer::add_clicks(std::int64_t first, std::span<float> out) {
  const std::int64_t last = first + static_cast<std::int64_t>(out.size() / outputs_);
  for (std::optional<Click>& click : clicks_) {
    if (!click) continue;
    const std::vector<float>& sound = click_sounds_[click->accent ? 1 : 0];
    const std::int64_t end = click->frame + std::ssize(sound);
    for (std::int64_t frame = first; frame < last; ++frame)
      gains_[frame - first] = frame >= click->frame && frame < end ? sound[frame - click->frame] : 0;
    add_to(patch_.click, out);
    if (end <= last) click.reset();
  }
}

void Mixer::add_to(const std::bitset<Routes::most_outputs>& outputs, std::span<float> out) const {
  for (std::size_t output = 0; output < std::min(outputs_, outputs.size()); ++output) {
    for (std::size_t i = 0; outputs[output] && i < out.size() / outputs_; ++i)
      out[i * outputs_ + output] += gains_[i];
  }
}

void Mixer::apply_volume(std::int64_t first, std::span<float> out) {
  const float step = 0.25F / static_cast<float>(fade_);
  for (; !out.empty(); out = out.subspan(outputs_), ++first) {
    if (next_volume_ && next_volume_->frame <= first) volume_ = *std::exchange(next_volume_, std::nullopt);
    gain_ = std::clamp(volume_.gain, gain_ - step, gain_ + step);
    for (float& sample : out.first(outputs_)) sample *= gain_;
  }
}

}  // namespace tactus
