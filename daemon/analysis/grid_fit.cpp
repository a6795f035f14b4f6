#include "daemon/analysis/grid_fit.hpp"

#include <algorithm>

#include "daemon/analysis/onset_period.hpp"
#include "lib/time/segments.hpp"

namespace tactus::analysis {
namespace {

using Heard = std::span<const HeardBeat>;

// In seconds.
constexpr double off_grid = 0.018;
constexpr double map_tolerance = 0.005;
/// A round BPM is taken when it moves no beat by more than this.
constexpr double rounding_tolerance = 0.004;
/// The longest stretch after which a return to the grid shows that the tracker had strayed, not the music.
constexpr double longest_lapse = 15;
/// The longest stretch in another octave that counts as a half-time or double-time feel.
constexpr double longest_feel = 60;

constexpr double clearly_heard = 0.8;
// How many clearly heard beats may lie off a constant grid.
constexpr double most_strays_in_a_row = 5;
constexpr double most_stray_share = 0.15;

struct Line {
  double origin = 0;
  double period = 0;

  double at(double number) const { return origin + number * period; }
  /// The nearest beat or off-beat.
  double number_of(double time) const { return std::round((time - origin) / period * 2) / 2; }
  double miss(double time) const { return time - at(number_of(time)); }
};

class LeastSquares {
 public:
  void add(double number, const HeardBeat& beat, double share = 1) {
    const double weight = (beat.weight * beat.weight + 1e-4) * share;
    w_ += weight;
    x_ += weight * number;
    y_ += weight * beat.time;
    xx_ += weight * number * number;
    xy_ += weight * number * beat.time;
  }
  std::optional<Line> line() const {
    const double spread = w_ * xx_ - x_ * x_;
    const double period = (w_ * xy_ - x_ * y_) / spread;
    if (!(spread > 1e-9 * w_ * w_ && period > 0.05)) return std::nullopt;
    return Line{(y_ - period * x_) / w_, period};
  }
  double middle() const { return x_ / w_; }

 private:
  double w_ = 0, x_ = 0, y_ = 0, xx_ = 0, xy_ = 0;
};

double length(Heard run) { return run.back().time - run.front().time; }
double period(Heard run) { return length(run) / static_cast<double>(run.size() - 1); }

/// Splits where the tempo jumps. Neighbouring runs share a beat.
std::vector<Heard> steady_runs(Heard beats) {
  std::vector<Heard> runs;
  std::size_t first = 0;
  for (std::size_t i = 1; i + 1 < beats.size(); ++i) {
    const double change = (beats[i + 1].time - beats[i].time) / (beats[i].time - beats[i - 1].time);
    if (std::abs(std::log(change)) < 0.12) continue;
    runs.push_back(beats.subspan(first, i + 1 - first));
    first = i;
  }
  runs.push_back(beats.subspan(first));
  return runs;
}

/// Brings a run into the octave of a longer one nearby.
std::vector<HeardBeat> in_one_octave(Heard beats) {
  const std::vector<Heard> runs = steady_runs(beats);
  std::vector<HeardBeat> even{beats.front()};
  for (const Heard run : runs) {
    Heard model = run;
    for (const Heard other : runs) {
      const double apart =
          std::max(other.front().time - run.back().time, run.front().time - other.back().time);
      if (apart > 3 || length(other) <= length(model) || length(run) > longest_feel) continue;
      if (std::abs(std::abs(std::log2(period(other) / period(run))) - 1) < 0.05) model = other;
    }
    const double ratio = period(model) / period(run);
    for (std::size_t i = 1; i < run.size(); ++i) {
      if (ratio < 0.75) even.push_back({(run[i - 1].time + run[i].time) / 2, run[i].weight / 2});
      if (ratio < 1.5 || run[i].time - even.back().time > 0.75 * period(model)) even.push_back(run[i]);
    }
  }
  return even;
}

std::optional<Line> line_through(Heard run) {
  LeastSquares fit;
  for (std::size_t i = 0; i < run.size(); ++i) fit.add(static_cast<double>(i), run[i]);
  return fit.line();
}

/// Where the beat fades the network runs on from memory, and drifts. If the beat then returns in step with
/// the tempo before, the gap is filled evenly.
std::vector<HeardBeat> with_gaps_bridged(Heard beats) {
  constexpr std::size_t side = 8;
  const auto is_clear = [&](std::size_t i) { return beats[i].weight > clearly_heard; };
  std::vector<HeardBeat> bridged;
  for (std::size_t i = 0; i < beats.size(); ++i) {
    bridged.push_back(beats[i]);
    if (i + 1 < side || !is_clear(i)) continue;
    std::size_t next = i + 1;
    while (next + side <= beats.size() && !(is_clear(next) && is_clear(next + 1))) ++next;
    if (next < i + 4 || next + side > beats.size()) continue;
    const double before = period(beats.subspan(i + 1 - side, side));
    const double after = period(beats.subspan(next, side));
    const double gap = beats[next].time - beats[i].time;
    const auto count = std::lround(2 * gap / (before + after));
    const double even = gap / static_cast<double>(count);
    if (std::abs(even / before - 1) > 0.01 || std::abs(even / after - 1) > 0.01) continue;
    // Beats that were faint, but heard all along, may be a band's own timing.
    double weight = 0;
    for (std::size_t n = i + 1; n < next; ++n) weight += beats[n].weight;
    if (weight > 0.5 * clearly_heard * static_cast<double>(next - i - 1)) continue;
    for (int n = 1; n < count; ++n) bridged.push_back({beats[i].time + n * even, 0.1});
    i = next - 1;
  }
  return bridged;
}

/// The straightest few bars of the steady run that was heard best.
Heard clearest_stretch(Heard beats) {
  const Heard run = std::ranges::max(steady_runs(beats), {}, [](Heard candidate) {
    double weight = 0;
    for (const HeardBeat& beat : candidate) weight += beat.weight;
    return weight * period(candidate);
  });
  constexpr std::size_t size = 24;
  Heard best = run;
  double best_score = 0;
  for (std::size_t first = 0; first + size <= run.size(); first += 4) {
    const Heard stretch = run.subspan(first, size);
    const std::optional<Line> line = line_through(stretch);
    if (!line) continue;
    double score = 0;
    for (const HeardBeat& beat : stretch)
      score += beat.weight / (1 + std::abs(line->miss(beat.time)) / 0.006);
    if (score > best_score) std::tie(best, best_score) = std::pair{stretch, score};
  }
  return best;
}

/// A line through the clearest stretch, carried outwards through every beat that lies on it.
std::optional<Line> dominant_line(Heard beats, std::span<const float> onsets) {
  const Heard seed = clearest_stretch(beats);
  std::optional<Line> line = line_through(seed);
  LeastSquares fit;
  const double middle = seed[seed.size() / 2].time;
  for (int round = 0; line && round < 15; ++round) {
    fit = {};
    for (const HeardBeat& beat : beats) {
      if (std::abs(beat.time - middle) > std::ldexp(length(seed), round - 1)) continue;
      const double miss = line->miss(beat.time) / (round < 6 ? 0.02 : 0.006);
      fit.add(line->number_of(beat.time), beat, 1 / (1 + miss * miss) / (1 + miss * miss));
    }
    line = fit.line();
  }
  if (!line) return line;

  const auto turn_to = [&](double period) {
    line = Line{line->at(fit.middle()) - fit.middle() * period, period};
  };
  // The network and the onsets err in different ways, and their mean is better than either.
  turn_to((line->period + onset_period(onsets, line->period)) / 2);
  // Software keeps a round tempo, which then is more exact than any measurement.
  for (const double unit : {1.0, 0.5}) {
    const double round = 60 / (std::round(60 / line->period / unit) * unit);
    if (std::abs(round / line->period - 1) * length(beats) / 2 > rounding_tolerance / (unit < 1 ? 2 : 1))
      continue;
    turn_to(round);
    break;
  }
  double on_beats = 0;
  for (const HeardBeat& beat : beats) {
    on_beats += detect::fraction(line->number_of(beat.time)) == 0 ? beat.weight : -beat.weight;
  }
  if (on_beats < 0) line->origin += line->period / 2;
  return line;
}

bool explains(const Line& line, Heard beats) {
  // What sounds on the off-beats is often played less exactly.
  const auto miss_of = [&](double time) {
    return std::abs(line.miss(time)) / (detect::fraction(line.number_of(time)) == 0 ? 1 : 2);
  };
  // One loose beat says nothing, so each is judged by the median of its neighbours' misses.
  const auto strays = [&](std::int64_t i) {
    std::array<double, 7> misses{};
    for (std::int64_t n = 0; n < 7; ++n) {
      misses[n] = miss_of(beats[std::clamp<std::int64_t>(i + n - 3, 0, std::ssize(beats) - 1)].time);
    }
    std::ranges::sort(misses);
    return misses[3] > off_grid;
  };
  double total = 0;
  double astray = 0;
  for (std::int64_t i = 0; i < std::ssize(beats); ++i) {
    const std::int64_t first = i;
    double weight = 0;
    double worst = 0;
    for (; i < std::ssize(beats) && strays(i); ++i) {
      weight += std::pow(beats[i].weight, 3);
      worst = std::max(worst, std::abs(line.miss(beats[i].time)));
    }
    astray += weight;
    total += weight + (i < std::ssize(beats) ? std::pow(beats[i].weight, 3) : 0);
    const bool lapse = first > 0 && i + 8 < std::ssize(beats) && worst > 0.2 * line.period &&
                       beats[i].time - beats[first].time < longest_lapse;
    if (weight > most_strays_in_a_row && !lapse) return false;
  }
  return astray < most_stray_share * total;
}

/// Where one steady tempo steps to another, the network rounds the corner. This puts the beats around it on
/// the two lines.
void sharpen_steps(std::span<HeardBeat> beats) {
  constexpr std::int64_t side = 8;
  constexpr std::int64_t blurred = 2;
  constexpr double least_step = 0.025;
  // The line through a side, by the beats' numbers, and its largest miss.
  const auto fit_side = [&](std::int64_t first) {
    std::optional<Line> line = line_through(beats.subspan(first, side));
    if (line) line->origin -= static_cast<double>(first) * line->period;
    double worst = 0;
    for (std::int64_t n = first; line && n < first + side; ++n)
      worst =
          std::max(worst, beats[n].is_exact ? 1 : std::abs(beats[n].time - line->at(static_cast<double>(n))));
    return std::pair{line, worst};
  };
  for (std::int64_t i = side + blurred; i + blurred + side < std::ssize(beats); ++i) {
    const auto [before, before_miss] = fit_side(i - blurred - side);
    const auto [after, after_miss] = fit_side(i + blurred + 1);
    if (!before || !after) continue;
    // The sides of a ramp bend by more than this share of their difference.
    const double step = std::abs(after->period - before->period);
    if (step < least_step * before->period ||
        std::max(before_miss, after_miss) > std::min(step / 12, off_grid))
      continue;
    const double corner = (after->origin - before->origin) / (before->period - after->period);
    if (std::abs(corner - static_cast<double>(i)) > 0.5) continue;
    for (std::int64_t n = i - blurred - 1; n <= i + blurred + 1; ++n) {
      beats[n].time = (static_cast<double>(n) < corner ? before : after)->at(static_cast<double>(n));
      beats[n].is_exact = true;
    }
  }
}

/// Each beat's time on a line through its neighbours in the same run, unless its own is exact.
std::vector<double> smoothed(Heard beats) {
  constexpr std::int64_t reach = 3;
  std::vector<double> times{beats.front().time};
  for (const Heard run : steady_runs(beats)) {
    for (std::int64_t i = 1; i < std::ssize(run); ++i) {
      LeastSquares fit;
      for (auto n = std::max(-i, -reach); n <= reach && i + n < std::ssize(run); ++n) {
        fit.add(static_cast<double>(n), run[i + n], static_cast<double>(reach + 1 - std::abs(n)));
      }
      const std::optional<Line> line = fit.line();
      times.push_back(std::max(line && !run[i].is_exact ? line->origin : run[i].time, times.back() + 0.1));
    }
  }
  return times;
}

/// The longest straight pieces, one after another, that pass near every beat.
std::vector<TempoSegment> straight_pieces(std::span<const double> times) {
  std::vector<TempoSegment> segments;
  double start = times.front();
  for (std::size_t first = 0, last = 0; first + 1 < times.size(); first = last) {
    double low = 0.05;
    double high = 1e9;
    double period = 0;
    for (; last + 1 < times.size(); ++last) {
      const auto count = static_cast<double>(last + 1 - first);
      const double exact = (times[last + 1] - start) / count;
      low = std::max(low, exact - map_tolerance / count);
      high = std::min(high, exact + map_tolerance / count);
      if (low > high) break;
      period = std::clamp(exact, low, high);
    }
    segments.push_back({at_seconds(start), {static_cast<double>(first)}, {60 / period}});
    start += period * static_cast<double>(last - first);
  }
  return segments;
}

}  // namespace

std::vector<TempoSegment> fit_tempo(std::vector<HeardBeat> beats, std::span<const float> onsets) {
  beats = with_gaps_bridged(in_one_octave(beats));
  if (const auto line = dominant_line(beats, onsets); line && explains(*line, beats)) {
    const double first = std::round((beats.front().time - line->origin) / line->period);
    return {{at_seconds(line->at(first)), {}, {std::round(60 / line->period * 1e6) / 1e6}}};
  }
  sharpen_steps(beats);
  return straight_pieces(smoothed(beats));
}

}  // namespace tactus::analysis
