#include "daemon/analysis/stated_meter.hpp"

#include <numbers>
#include <numeric>

namespace tactus::analysis {

using namespace detect;

namespace {

// In frames. So much of the file's middle is searched for its bar, which may be so long.
constexpr std::int64_t longest_search = 240 * frame_rate;
constexpr int longest_lag = 24 * frame_rate;
/// The metre's beat, from 600 a minute to 30.
constexpr double shortest_beat = 5;
constexpr double longest_beat = 100;

/// What the network's pulse is worth against a repetition of 1, and more if it is the metre's usual one.
constexpr double trust = 0.15;
constexpr double trust_in_usual = 0.35;
/// The pulse that is easiest to count, and what one costs that is an octave away.
constexpr double easiest_pulse = 0.5 * frame_rate;
constexpr double octave_cost = 0.3;
/// Bars that repeat less than this may be chance.
constexpr double least_repetition = 0.25;
/// A sound's onset strength is centred so many seconds after its start.
constexpr double onset_lateness = 0.018;

/// How alike the rises of the bands are to those some frames earlier, from -1 to 1.
class Repetition {
 public:
  explicit Repetition(const EvidenceLog& log) : by_lag_(longest_lag + 2) {
    constexpr std::int64_t bands = 12;
    const std::int64_t frames = std::min(log.size(), longest_search);
    std::vector<float> rises((frames + 1) * bands);
    std::array<float, bands> means{};
    for (std::int64_t frame = 0; frame < frames; ++frame) {
      const Texture texture = log.detail((log.size() - frames) / 2 + frame).texture;
      for (std::int64_t band = 0; band < bands; ++band) {
        // Spread over two frames, since a bar is no whole number of them.
        means[band] += (texture[bands + band] - means[band]) /
                       static_cast<float>(std::min<std::int64_t>(frame + 1, 100));
        for (const std::int64_t at : {frame, frame + 1})
          rises[at * bands + band] += texture[bands + band] - means[band];
      }
    }
    for (std::int64_t lag = 0; lag < std::min<std::int64_t>(std::ssize(by_lag_), frames / 2); ++lag) {
      by_lag_[lag] = std::transform_reduce(rises.begin() + lag * bands, rises.end(), rises.begin(), 0.0F) /
                     static_cast<double>(frames - lag);
    }
  }

  double operator()(double lag) const {
    if (lag > longest_lag) return 0;
    const auto whole = static_cast<std::size_t>(lag);
    return std::lerp(by_lag_[whole], by_lag_[whole + 1], fraction(lag)) / (by_lag_[0] + 1e-12);
  }

 private:
  std::vector<double> by_lag_;
};

int usual_steps(Meter meter) { return meter.unit < 8 ? 1 : meter.beats % 3 == 0 ? 3 : 2; }

double score_of(double beat, const Repetition& repetition, Meter meter) {
  double within = 0;
  for (int beats = 1; beats <= meter.beats; ++beats) within += repetition(beats * beat) / meter.beats;
  return repetition(meter.beats * beat) + repetition(2 * meter.beats * beat) / 2 + within -
         octave_cost * std::pow(std::log2(beat * usual_steps(meter) / easiest_pulse), 2);
}

/// The middle half's mean, in frames.
double period_of(std::span<const HeardBeat> beats) {
  std::vector<double> gaps(beats.size() - 1);
  for (std::size_t i = 0; i < gaps.size(); ++i) gaps[i] = (beats[i + 1].time - beats[i].time) * frame_rate;
  std::ranges::sort(gaps);
  const auto middle = std::span{gaps}.subspan(gaps.size() / 4, gaps.size() - gaps.size() / 4 * 2);
  return std::reduce(middle.begin(), middle.end()) / static_cast<double>(middle.size());
}

/// Follows the phase of the onsets at about that period, over some seconds to either side.
std::vector<HeardBeat> beats_in(std::span<const float> onsets, double period) {
  constexpr double turn = 2 * std::numbers::pi;
  constexpr double share = 1.0 / (2 * frame_rate);
  const double mean = std::reduce(onsets.begin(), onsets.end(), 0.0) / static_cast<double>(onsets.size());
  std::vector<std::complex<double>> drift(onsets.size());
  std::complex<double> running;
  for (std::size_t frame = 0; frame < onsets.size(); ++frame) {
    const auto unwound =
        std::polar(1.0, -turn * static_cast<double>(frame) / period) * (onsets[frame] - mean);
    drift[frame] = running += share * (unwound - running);
  }
  running = {};
  for (std::size_t frame = onsets.size(); frame-- > 0;)
    drift[frame] = running += share * (drift[frame] - running);

  std::vector<HeardBeat> beats;
  double before = 0;
  for (std::int64_t frame = 0; frame < std::ssize(drift); ++frame) {
    const double phase = fraction(static_cast<double>(frame) / period + std::arg(drift[frame]) / turn);
    const double time = end_of(frame) - phase * period * frame_seconds - onset_lateness;
    if (phase < before - 0.5 && (beats.empty() || time > beats.back().time + period * frame_seconds / 2))
      beats.push_back({time, 0.7});
    before = phase;
  }
  return beats;
}

}  // namespace

Pulses fit_meter(std::vector<HeardBeat> heard, const EvidenceLog& log, Meter meter) {
  const Repetition repetition(log);
  Pulses pulses{std::move(heard)};
  double best = -1e9;
  const double pulse = pulses.beats.empty() ? 0 : period_of(pulses.beats);
  for (int steps = 1; pulse > 0 && steps <= 4; ++steps) {
    const double score =
        score_of(pulse / steps, repetition, meter) + (steps == usual_steps(meter) ? trust_in_usual : trust);
    if (meter.beats % steps == 0 && score > best) std::tie(best, pulses.steps) = std::pair{score, steps};
  }

  constexpr int tries = 6000;
  double own = 0;
  for (int i = 0; i <= tries; ++i) {
    const double beat = shortest_beat * std::pow(longest_beat / shortest_beat, 1.0 * i / tries);
    if (repetition(meter.beats * beat) < least_repetition) continue;
    // In 7/8 the network's quarters run across the bar lines, but they still tell the tempo.
    const bool fits_pulse = meter.beats % usual_steps(meter) != 0 &&
                            std::abs(beat * usual_steps(meter) / (pulse + 1e-9) - 1) < 0.01;
    const double score = score_of(beat, repetition, meter) + (fits_pulse ? trust_in_usual : 0);
    if (score > best) std::tie(best, own) = std::pair{score, beat};
  }
  return own > 0 ? Pulses{beats_in(log.onsets(), own), 1, true} : pulses;
}

}  // namespace tactus::analysis
