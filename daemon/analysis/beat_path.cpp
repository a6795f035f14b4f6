#include "daemon/analysis/beat_path.hpp"

#include <algorithm>
#include <complex>
#include <numbers>

namespace tactus::analysis {

using namespace detect;

namespace {

// Beat lengths in frames: 214 to 55 BPM.
constexpr int shortest = 14;
constexpr int longest = 55;
constexpr int lengths = longest - shortest + 1;

constexpr float phase_weight = 0.2F;
constexpr float tempo_weight = 0.05F;
/// No frame speaks against a path by more than this log probability: the network can be sure and wrong.
constexpr float least_evidence = -6.0F;
/// It can also take the off-beat for the beat for seconds on end, so a phase gets its opposite's, less this.
constexpr float off_beat_cost = 2;
constexpr float tempo_stiffness = 1500;
constexpr float tempo_jump = 100;

/// The part of a beat whose frames tell when it began.
constexpr double timing_share = 0.9;

/// What it costs for a beat of one length to follow one of another. Lengths are whole frames, so a steady
/// tempo alternates between two of them.
float change_cost(int from, int to) {
  const float change =
      std::max(static_cast<float>(std::abs(from - to)) - 0.7F, 0.0F) * 2 / static_cast<float>(from + to);
  return std::min(tempo_stiffness * change * change, tempo_jump);
}

/// Viterbi over (length of this beat, frames into it). Returns the frames on which beats fall; the first may
/// be before the log's start and the last after its end.
std::vector<std::int64_t> best_path(const EvidenceLog& log) {
  constexpr int phase_steps = 4 * Evidence::phases;
  std::array<std::array<float, lengths>, lengths> costs{};
  std::array<std::array<std::uint8_t, longest>, lengths> steps{};
  std::array<float, lengths> tempo_bins{};
  for (int to = 0; to < lengths; ++to) {
    tempo_bins[to] = Evidence::tempo_bin({60.0 * frame_rate / (to + shortest)});
    for (int from = 0; from < lengths; ++from) costs[to][from] = change_cost(from + shortest, to + shortest);
    for (int i = 0; i < to + shortest; ++i) {
      steps[to][i] = static_cast<std::uint8_t>(std::lround(1.0 * i * phase_steps / (to + shortest)));
    }
  }

  std::array<std::array<float, longest>, lengths> scores{};
  std::vector<std::array<std::uint8_t, lengths>> came_from(log.size());
  for (std::int64_t frame = 0; frame < log.size(); ++frame) {
    const Evidence evidence = log[frame];
    std::array<float, phase_steps> fits{};
    evidence.fine_phases(fits);
    const auto heard = fits;
    for (int i = 0; i < phase_steps; ++i) {
      const float opposite = heard[(i + phase_steps / 2) % phase_steps] - off_beat_cost;
      fits[i] = phase_weight * std::max({heard[i], opposite, least_evidence});
    }
    std::array<float, lengths> ends{};
    for (int n = 0; n < lengths; ++n) ends[n] = scores[n][n + shortest - 1];
    const float top = std::ranges::max(ends);
    for (int n = 0; n < lengths; ++n) {
      const int length = n + shortest;
      const float tempo = tempo_weight * std::max(evidence.tempo_at(tempo_bins[n]), least_evidence) - top;
      for (int i = length - 1; i > 0; --i) scores[n][i] = scores[n][i - 1] + fits[steps[n][i]] + tempo;
      int best = n;
      float best_score = ends[n];
      for (int from = 0; from < lengths; ++from) {
        if (ends[from] - costs[n][from] <= best_score) continue;
        best = from;
        best_score = ends[from] - costs[n][from];
      }
      scores[n][0] = best_score + fits[0] + tempo;
      came_from[frame][n] = static_cast<std::uint8_t>(best);
    }
  }

  int n = 0;
  int into = 0;
  for (int other = 0; other < lengths; ++other) {
    for (int i = 0; i < other + shortest; ++i) {
      if (scores[other][i] > scores[n][into]) std::tie(n, into) = std::pair{other, i};
    }
  }
  std::vector<std::int64_t> path{log.size() - 1 - into + n + shortest, log.size() - 1 - into};
  while (path.back() >= 0) {
    n = came_from[path.back()][n];
    path.push_back(path.back() - n - shortest);
  }
  std::ranges::reverse(path);
  return path;
}

/// Times the beat on `frame` by the phase that the network gives in the frames after it.
HeardBeat refine(const EvidenceLog& log, std::int64_t frame, double length) {
  constexpr double turn = 2 * std::numbers::pi;
  constexpr double reach = 0.2;
  const auto count = static_cast<int>(length * timing_share);
  std::complex<double> pointer;
  double weight = 0;
  for (std::int64_t at = std::max<std::int64_t>(frame + 1, 0); at <= frame + count && at < log.size(); ++at) {
    const Evidence evidence = log[at];
    const double expected = static_cast<double>(at - frame) / length;
    for (int bin = 0; bin < Evidence::phases; ++bin) {
      const double ahead = std::remainder(1.0 * bin / Evidence::phases - expected, 1);
      if (std::abs(ahead) < reach) pointer += std::polar<double>(std::exp(evidence.phase[bin]), turn * ahead);
    }
    weight += evidence.agreement(expected) * evidence.music / static_cast<float>(count);
  }
  weight = std::clamp(weight, 0.0, 1.0);
  const double early = std::arg(pointer) / turn * length * frame_seconds;
  return {end_of(frame) - early * std::min(4 * weight, 1.0), weight};
}

}  // namespace

std::vector<HeardBeat> decode_beats(const EvidenceLog& log) {
  if (log.size() == 0) return {};
  const std::vector<std::int64_t> path = best_path(log);
  std::vector<HeardBeat> beats;
  for (std::int64_t i = 0; i < std::ssize(path); ++i) {
    // The beats around it give its length to a fraction of a frame, unless the tempo jumps there.
    const auto own =
        static_cast<double>(i + 1 < std::ssize(path) ? path[i + 1] - path[i] : path[i] - path[i - 1]);
    const std::int64_t from = std::max<std::int64_t>(i - 3, 0);
    const std::int64_t to = std::min<std::int64_t>(i + 3, std::ssize(path) - 1);
    const double mean = static_cast<double>(path[to] - path[from]) / static_cast<double>(to - from);
    beats.push_back(refine(log, path[i], std::abs(mean - own) < 1.5 ? mean : own));
  }
  return beats;
}

}  // namespace tactus::analysis
