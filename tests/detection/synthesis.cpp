#include "tests/detection/synthesis.hpp"

#include <numbers>
#include <numeric>
#include <random>

#include "daemon/analysis/sound_file.hpp"

namespace tactus::test {
namespace {

constexpr double turn = 2 * std::numbers::pi;

/// The standard distributions differ between libraries, and these tests must hear the same everywhere.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed * 7919 + 1) { engine_.discard(3); }
  double operator()(double low = -1, double high = 1) {
    return low + (high - low) * static_cast<double>(engine_()) / std::minstd_rand::max();
  }

 private:
  std::minstd_rand engine_;
};

/// A two-pole state-variable filter.
class Filter {
 public:
  Filter(double hertz, double q, int rate)
      : g_(std::tan(turn / 2 * std::min(hertz / rate, 0.45))), k_(1 / q) {}
  struct Outputs {
    double low, band, high;
  };
  Outputs operator()(double input) {
    const double high = (input - (g_ + k_) * a_ - b_) / (1 + g_ * (g_ + k_));
    const double band = g_ * high + a_;
    const double low = g_ * band + b_;
    a_ = g_ * high + band;
    b_ = g_ * band + low;
    return {low, band * k_, high};
  }

 private:
  double g_, k_, a_ = 0, b_ = 0;
};

template <class Sound>
void add(Recording& recording, double start, double length, Sound sound) {
  const auto first = static_cast<std::size_t>(std::ceil(start * recording.rate));
  const auto end =
      std::min(static_cast<std::size_t>((start + length) * recording.rate), recording.samples.size());
  for (std::size_t i = first; i < end; ++i) {
    const double t = static_cast<double>(i) / recording.rate - start;
    recording.samples[i] += static_cast<float>(sound(t) * std::min((length - t) / 0.01, 1.0));
  }
}

double tone(double note, double t) {
  const double angle = turn * 440 * std::exp2((note - 69) / 12) * t;
  const double sine = std::sin(angle);
  return sine * (1 + std::cos(angle) + 0.3 * (3 - 4 * sine * sine));
}

double chord(int root, double t) { return tone(root + 24, t) + tone(root + 31, t) + tone(root + 36, t); }

void play_hat(Recording& out, double time, double level, Dice& dice) {
  add(out, time, 0.08, [&, filter = Filter(6000, 0.7, out.rate)](double t) mutable {
    return level * filter(dice()).high * std::exp(-t / 0.02);
  });
}

void play_kick(Recording& out, double time) {
  add(out, time, 0.25, [](double t) {
    return 0.4 * std::sin(turn * (50 * t + 3 * (1 - std::exp(-t / 0.025)))) * std::exp(-t / 0.09);
  });
}

void play_snare(Recording& out, double time, Dice& dice) {
  add(out, time, 0.2,
      [&](double t) { return (0.2 * dice() + 0.15 * std::sin(turn * 190 * t)) * std::exp(-t / 0.05); });
}

void play_beat(Recording& out, const Section& section, int beat, double time, double length, Dice& dice) {
  constexpr std::array roots{33, 29, 36, 31};
  const int place = beat % section.beats_in_bar;
  const int root = roots[beat / section.beats_in_bar % roots.size()];
  const bool is_strong =
      section.drums.empty() ? (section.beats_in_bar == 3 ? place : place % 2) == 0 : place == 0;
  if (section.drums.empty()) {
    play_hat(out, time, 0.1, dice);
    play_hat(out, time + length / 2, section.off_beat_hats, dice);
    is_strong ? play_kick(out, time) : play_snare(out, time, dice);
  }
  const int steps = static_cast<int>(section.drums.size()) / section.beats_in_bar;
  for (int step = 0; step < steps; ++step) {
    const char drum = section.drums[place * steps + step];
    const double at = time + length * step / steps;
    if (drum != '.') play_hat(out, at, 0.1, dice);
    if (drum == 'k') play_kick(out, at);
    if (drum == 's') play_snare(out, at, dice);
  }
  if (!section.harmony) return;
  if (is_strong && (section.drums.empty() || section.drums[0] == 'k')) {
    add(out, time, length * 0.9,
        [&](double t) { return 0.1 * tone(root + (place == 0 ? 0 : 7), t) * std::exp(-t / 0.4); });
  }
  if (place == 0) {
    add(out, time, length * section.beats_in_bar,
        [&](double t) { return 0.035 * chord(root, t) * std::exp(-t); });
  }
}

void play_click(Recording& out, ClickKind sound, double time, bool accent, Dice& dice) {
  const double hertz = accent ? 1400 : 900;
  add(out, time, sound == ClickKind::beep ? 0.05 : 0.12, [&](double t) {
    const double sine = std::sin(turn * hertz * t);
    if (sound == ClickKind::beep) return 0.4 * sine;
    if (sound == ClickKind::wood)
      return 0.3 * (sine + std::sin(turn * 2.3 * hertz * t)) * std::exp(-t / 0.015);
    return (accent ? 0.7 : 0.3) * dice() * std::exp(-t / 0.004);
  });
}

/// Makes room for a section and labels its beats. Gives their times, and that of its end.
std::vector<double> lay_out(Recording& out, const Section& section) {
  const int count = section.bars * section.beats_in_bar;
  std::vector<double> times{out.seconds()};
  for (int beat = 0; beat < count; ++beat) {
    const double bpm =
        std::lerp(section.bpm, section.final_bpm > 0 ? section.final_bpm : section.bpm, 1.0 * beat / count);
    out.beats.push_back({times.back(), beat % section.beats_in_bar + 1});
    times.push_back(times.back() + 60 / bpm);
  }
  out.rest(times.back() - times.front());
  return times;
}

double power(std::span<const float> samples) {
  return std::inner_product(samples.begin(), samples.end(), samples.begin(), 1e-12) /
         static_cast<double>(samples.size());
}

void mix_in(std::span<float> target, std::span<const float> added, double relative_power) {
  const auto gain = static_cast<float>(std::sqrt(relative_power * power(target) / power(added)));
  for (std::size_t i = 0; i < target.size(); ++i) target[i] += gain * added[i];
}

/// Schroeder's reverberator: parallel combs, then all-pass filters.
std::vector<float> reverberation(const Recording& dry, double seconds, Dice& dice) {
  std::vector<float> wet(dry.samples.size());
  std::vector<float> line(wet.size());
  for (int comb = 0; comb < 12; ++comb) {
    const double delay = dice(0.012, 0.06);
    const auto lag = static_cast<std::size_t>(delay * dry.rate);
    const auto feedback = static_cast<float>(std::pow(10, -3 * delay / seconds));
    std::ranges::fill(line, 0.0F);
    for (std::size_t i = lag; i < wet.size(); ++i)
      wet[i] += line[i] = dry.samples[i - lag] + feedback * line[i - lag];
  }
  for (const double delay : {0.0051, 0.0017}) {
    const auto lag = static_cast<std::size_t>(delay * dry.rate);
    line = wet;
    for (std::size_t i = lag; i < wet.size(); ++i) wet[i] = 0.7F * (wet[i - lag] - line[i]) + line[i - lag];
  }
  return wet;
}

}  // namespace

std::span<const float> Recording::part(double from, double to) const {
  const auto index = [&](double time) {
    return static_cast<std::size_t>(std::llround(std::min(time, seconds()) * rate));
  };
  return std::span{samples}.subspan(index(from), index(to) - index(from));
}

Recording& Recording::rest(double length) {
  samples.resize(samples.size() + static_cast<std::size_t>(std::llround(length * rate)));
  return *this;
}

Recording& Recording::play(const Section& section) {
  const std::vector<double> times = lay_out(*this, section);
  Dice dice(static_cast<unsigned>(samples.size()));
  if (!section.rhythm)
    add(*this, times.front(), times.back() - times.front(), [](double t) { return 0.04 * chord(33, t); });
  for (int beat = 0; section.rhythm && beat + 1 < std::ssize(times); ++beat) {
    play_beat(*this, section, beat, times[beat], times[beat + 1] - times[beat], dice);
  }
  return *this;
}

Recording& Recording::click(const Section& section, ClickKind sound) {
  const std::vector<double> times = lay_out(*this, section);
  Dice dice(1);
  for (int beat = 0; beat + 1 < std::ssize(times); ++beat) {
    play_click(*this, sound, times[beat], beat % section.beats_in_bar == 0, dice);
  }
  return *this;
}

Recording& Recording::knock(double length, ClickKind sound, unsigned seed) {
  Dice dice(seed);
  double time = seconds();
  rest(length);
  while (time < seconds()) {
    play_click(*this, sound, time, false, dice);
    time += dice(0.2, 0.9);
  }
  return *this;
}

Recording& Recording::hiss(double length, double level) {
  const double start = seconds();
  add(rest(length), start, length, [&, dice = Dice(1)](double) mutable { return level * dice(); });
  return *this;
}

Recording& Recording::swell(double length) {
  add(*this, seconds() - length, length,
      [&, dice = Dice(1), filter = Filter(2000, 0.7, rate)](double t) mutable {
        return 0.2 * std::pow(t / length, 2) * filter(dice()).high;
      });
  return *this;
}

Recording& Recording::talk_over(double start, double length) {
  const Recording voice = Recording{rate}.speak(length);
  auto sample = samples.begin() + std::llround(start * rate);
  for (const float spoken : voice.samples) {
    *sample = 0.35F * *sample + spoken;
    ++sample;
  }
  return *this;
}

Recording& Recording::speak(double length, unsigned seed) {
  Dice dice(seed);
  const double voice = dice(95, 220);
  double time = seconds();
  rest(length);
  while (time < seconds()) {
    const double syllable = dice(0.08, 0.3);
    const double pitch = voice * dice(0.85, 1.2);
    const double glide = dice(-0.4, 0.3);
    const double level = dice(0.1, 0.4);
    const double breath = dice() > 0.3 ? 0.1 : 0;
    std::array formants{Filter(dice(300, 800), 5, rate), Filter(dice(900, 2300), 8, rate),
                        Filter(2700, 8, rate)};
    add(*this, time, syllable, [&](double t) {
      const double cycles = pitch * t * (1 + glide * t);
      double sum = t < 0.05 ? breath * dice() : 0;
      for (Filter& formant : formants) sum += formant(cycles - std::floor(cycles) - 0.5).band;
      return level * sum * std::min(t / 0.03, 1.0);
    });
    time += syllable + (dice() > 0.7 ? dice(0.1, 0.7) : dice(0, 0.05));
  }
  return *this;
}

Recording Recording::in_room(unsigned seed) const {
  Dice dice(seed);
  Recording heard = *this;
  mix_in(heard.samples, reverberation(*this, 0.8, dice), 1);
  Recording crowd{rate};
  crowd.speak(seconds(), seed * 8);
  for (unsigned talker = 1; talker < 8; ++talker) {
    mix_in(crowd.samples, Recording{rate}.speak(seconds(), seed * 8 + talker).samples, 1.0 / talker);
  }
  mix_in(crowd.samples, reverberation(crowd, 0.8, dice), 1);
  mix_in(heard.samples, crowd.samples, 0.1);
  Filter bottom(150, 0.7, rate);
  Filter top(7000, 0.7, rate);
  for (float& sample : heard.samples)
    sample = static_cast<float>(std::tanh(top(bottom(sample).high).low / 2));
  return heard;
}

void Recording::save(const std::filesystem::path& wav) const {
  const SoundFile file =
      create_sound_file(wav, {.samplerate = rate, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT});
  if (!file || sf_write_float(file.get(), samples.data(), std::ssize(samples)) != std::ssize(samples)) {
    throw std::runtime_error("cannot write " + wav.string());
  }
}

}  // namespace tactus::test
