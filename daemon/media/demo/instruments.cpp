#include "daemon/media/demo/instruments.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace tactus::demo {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;
constexpr float tick = 1.0F / rate;

/// Falls from 1 by a factor of e every so many seconds.
class Decay {
 public:
  explicit Decay(float seconds) : factor_(std::exp(-tick / seconds)) {}
  // The floor keeps the level clear of denormal numbers, which are slow.
  float next() { return level_ = std::max(level_ * factor_, 1e-9F); }

 private:
  float factor_;
  float level_ = 1;
};

class Oscillator {
 public:
  float sine(float hertz) { return std::sin(turn * advance(hertz)); }

  /// Each edge is rounded over two samples, which takes out most of the aliasing.
  float saw(float hertz) {
    const float phase = advance(hertz);
    const float from_edge = std::min(phase, 1 - phase) / (hertz * tick);
    const float rounding = from_edge < 1 ? (1 - from_edge) * (1 - from_edge) : 0;
    return 2 * phase - 1 + (phase < 0.5F ? rounding : -rounding);
  }

 private:
  float advance(float hertz) {
    phase_ += hertz * tick;
    if (phase_ >= 1) phase_ -= 1;
    return phase_;
  }

  float phase_ = 0;
};

/// A two-pole state-variable filter, stable for cutoffs up to 8 kHz.
class TwoPoleFilter {
 public:
  float low(float input, float hertz) {
    high(input, hertz);
    return low_;
  }
  float high(float input, float hertz) {
    const float gain = std::min(turn * hertz * tick, 1.0F);
    low_ += gain * band_;
    const float rest = input - low_ - band_;
    band_ += gain * rest;
    return rest;
  }

 private:
  float low_ = 0;
  float band_ = 0;
};

/// `voice` gives one sample after another. They fade in over `attack`, and out over `release` after `held`.
template <class Voice>
std::vector<float> shaped(float attack, float held, float release, Voice voice) {
  std::vector<float> samples(static_cast<std::size_t>((held + release) * rate));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const float rise = std::min(static_cast<float>(i) * tick / attack, 1.0F);
    const float fall = std::min(static_cast<float>(samples.size() - 1 - i) * tick / release, 1.0F);
    samples[i] = voice() * rise * fall * fall;
  }
  return samples;
}

float white(std::minstd_rand& random) { return static_cast<float>(random()) * 0x1p-30F - 1; }

std::vector<float> cymbal(float cutoff, float decay) {
  return shaped(0.0005F, decay * 3, decay,
                [=, random = std::minstd_rand(), filter = TwoPoleFilter(), level = Decay(decay)]() mutable {
                  return 0.3F * filter.high(white(random), cutoff) * level.next();
                });
}

}  // namespace

std::vector<float> synthesise(Tone tone) {
  const float hertz = 440 * std::exp2(static_cast<float>(tone.key - 69) / 12);
  const float held = static_cast<float>(tone.steps * frames_per_step) * tick;
  std::minstd_rand random;
  Oscillator first;
  Oscillator second;
  TwoPoleFilter filter;
  switch (tone.instrument) {
    case Instrument::kick:
      return shaped(0.0005F, 0.2F, 0.1F, [&, sweep = Decay(0.02F), level = Decay(0.13F)]() mutable {
        return first.sine(48 + 190 * sweep.next()) * level.next();
      });
    case Instrument::snare:
      return shaped(0.0005F, 0.2F, 0.1F, [&, body = Decay(0.04F), wires = Decay(0.07F)]() mutable {
        return 0.5F * (first.sine(190) * body.next() + filter.high(white(random), 1500) * wires.next());
      });
    case Instrument::hat: return cymbal(6500, 0.015F);
    case Instrument::open_hat: return cymbal(6000, 0.07F);
    case Instrument::crash: return cymbal(4000, 0.45F);
    case Instrument::bass:
      return shaped(0.003F, held - 0.04F, 0.04F, [&, sweep = Decay(0.08F)]() mutable {
        return 0.6F * filter.low(first.saw(hertz), 260 + 1100 * sweep.next()) - 0.4F * second.sine(hertz);
      });
    case Instrument::pad:
      return shaped(0.08F, held, 0.35F, [&] {
        return 0.5F * filter.low(first.saw(hertz * 0.997F) + second.saw(hertz * 1.003F), 1400);
      });
    case Instrument::pluck:
      return shaped(0.002F, 0.3F, 0.15F, [&, sweep = Decay(0.06F), level = Decay(0.14F)]() mutable {
        return filter.low(first.saw(hertz), hertz + 4000 * sweep.next()) * level.next();
      });
    case Instrument::lead: break;
  }
  return shaped(0.004F, held - 0.03F, 0.12F, [&, accent = Decay(0.2F)]() mutable {
    const float strength = accent.next();
    const float pitch = hertz * (1 + 0.004F * (1 - strength) * second.sine(5.5F));
    return filter.low(first.saw(pitch), 2200 + 2500 * strength) * (0.6F + 0.4F * strength);
  });
}

}  // namespace tactus::demo
