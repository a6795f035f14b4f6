#include "tests/analysis/notes/band.hpp"

#include <numbers>
#include <utility>

#include "tests/detection/synthesis.hpp"

namespace tactus::test {
namespace {

constexpr double turn = 2 * std::numbers::pi;

class Samples final : public SampleSource {
 public:
  explicit Samples(std::span<const float> samples) : samples_(samples) {}

  Format format() const override { return {NoteBand::rate, 1, std::ssize(samples_)}; }
  void read(std::int64_t first, std::span<float> samples) override {
    std::ranges::copy(samples_.subspan(first, samples.size()), samples.begin());
  }

 private:
  std::span<const float> samples_;
};

/// Three harmonics, from one sine and one cosine.
double tone(double phase) {
  const double sine = std::sin(phase);
  const double cosine = std::cos(phase);
  return sine * (1 + cosine + 0.25 * (4 * cosine * cosine - 1));
}

}  // namespace

double NoteBand::noise() { return static_cast<double>(random_() % 2001) / 1000 - 1; }

void NoteBand::play(Part part, double beat, int key, double beats) {
  const double start = seconds_at(beat);
  const double length = part <= Part::hat ? 0.25 : seconds_at(beat + beats) - start;
  const double hertz = 440 * std::exp2((key - 69) / 12.0);
  const auto first = static_cast<std::size_t>(start * rate);
  const auto count = static_cast<std::size_t>(length * rate);
  samples_.resize(std::max(samples_.size(), first + count + rate));
  starts_.push_back(start);
  double last_noise = 0;
  const auto sound = [&](double t) {
    switch (part) {
      case Part::kick:
        return 0.4 * std::sin(turn * (50 * t + 2 * (1 - std::exp(-40 * t)))) * std::exp(-20 * t);
      case Part::snare: return (0.2 * noise() + 0.15 * std::sin(turn * 190 * t)) * std::exp(-28 * t);
      case Part::hat: {
        const double before = std::exchange(last_noise, noise());
        return 0.05 * (last_noise - before) * std::exp(-70 * t);
      }
      case Part::bass: return 0.13 * tone(turn * hertz * t) * std::exp(-4 * t);
      case Part::pluck: return 0.16 * tone(turn * hertz * t) * std::exp(-7 * t);
      case Part::organ: return 0.13 * tone(turn * hertz * t + 0.3 * std::sin(turn * 5 * t));
      case Part::pad: return 0.025 * tone(turn * hertz * t) * std::min(t / 0.25, 1.0);
    }
    return 0.0;
  };
  for (std::size_t i = 0; i < count; ++i) {
    const double t = static_cast<double>(i) / rate;
    samples_[first + i] +=
        static_cast<float>(volume * sound(t) * std::min({t / 0.002, (length - t) / 0.03, 1.0}));
  }
}

void NoteBand::drums(int bar, double swing) {
  for (int beat = 4 * bar; beat < 4 * bar + 4; ++beat) {
    play(beat % 2 == 0 ? Part::kick : Part::snare, beat);
    play(Part::hat, beat + swing);
  }
}

void NoteBand::all(int bar, unsigned seed, double swing) {
  constexpr std::array scale{0, 2, 4, 7, 9, 12, 14, 16};
  std::mt19937 choice(seed);
  const int root = scale[choice() % 4];
  drums(bar, swing);
  for (const int key : {55, 59, 62}) play(Part::pad, 4 * bar, key + root, 4);
  for (const double beat : {0.0, 1 + swing, 2.0}) play(Part::bass, 4 * bar + beat, 36 + root, 0.5);
  for (int beat = 4 * bar; beat < 4 * bar + 4; ++beat) {
    for (const double part : {0.0, swing, 0.75}) {
      const int key = 67 + scale[choice() % scale.size()];
      if (choice() % 3 != 0 && (part != 0.75 || swing == 0.5)) play(Part::pluck, beat + part, key);
    }
  }
}

double NoteBand::distance_to_start(Position time) const {
  double least = 1e9;
  for (const double start : starts_) least = std::min(least, std::abs(start - to_seconds(time)));
  return least;
}

charting::Hearing NoteBand::hear() const {
  Samples source(samples_);
  return charting::hear(source);
}

std::vector<Note> NoteBand::notes(std::string_view level, int lanes) const {
  return charting::make_notes(hear(), tempo, charting::level_named(level), lanes);
}

void NoteBand::save(const std::filesystem::path& wav) const { Recording{rate, samples_}.save(wav); }

const NoteBand& varied_song() {
  static const NoteBand song = [] {
    NoteBand band(TempoMap(TempoPlan{.first_beat = Position{from_seconds(0.5)},
                                     .tempos = {{Quarters{0}, Bpm{104}}, {Quarters{80}, Bpm{150}}}}));
    for (int bar = 0; bar < 40; ++bar) {
      if (bar == 16 || bar == 17) continue;
      band.volume = bar < 6 ? 0.2 : 1;
      band.all(bar, static_cast<unsigned>(bar), bar < 32 ? 0.5 : 2.0 / 3);
      if (bar % 4 == 3) band.play(Part::organ, 4 * bar + 1, 88, 2.5);
    }
    return band;
  }();
  return song;
}

}  // namespace tactus::test
