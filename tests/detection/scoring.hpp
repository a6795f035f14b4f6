// Beat scores as the field defines them: the F-measure within 70 ms, after the first five seconds.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "daemon/analysis/analysis.hpp"
#include "daemon/analysis/live_run.hpp"

namespace tactus::test {

struct Beat {
  double time = 0;
  int place = 0;      ///< 1 for a downbeat, 0 if unknown.
  int in_phrase = 0;  ///< From 1, likewise.
};
using BeatList = std::vector<Beat>;

inline constexpr double tolerance = 0.07;

inline BeatList between(BeatList beats, double from, double to = 1e9) {
  std::erase_if(beats, [&](const Beat& beat) { return beat.time < from || beat.time >= to; });
  return beats;
}

inline BeatList downbeats(BeatList beats) {
  std::erase_if(beats, [](const Beat& beat) { return beat.place != 1; });
  return beats;
}

/// Found minus true time, for each true beat that has a found one of its own.
inline std::vector<double> errors(const BeatList& truth, const BeatList& found) {
  std::vector<double> matched;
  auto next = found.begin();
  for (const Beat& beat : truth) {
    while (next != found.end() && next->time < beat.time - tolerance) ++next;
    if (next != found.end() && next->time <= beat.time + tolerance)
      matched.push_back(next++->time - beat.time);
  }
  return matched;
}

inline double f_measure(const BeatList& truth, const BeatList& found) {
  const auto hits = static_cast<double>(errors(truth, found).size());
  return hits == 0 ? 0 : 2 * hits / static_cast<double>(truth.size() + found.size());
}

inline double percentile(std::vector<double> values, double share) {
  if (values.empty()) return NAN;
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(std::lround(share * static_cast<double>(values.size() - 1)))];
}

inline double median_size(std::vector<double> values) {
  for (double& value : values) value = std::abs(value);
  return percentile(values, 0.5);
}

/// Seconds from `start` to the first of four true beats in a row that are found, with nothing in between.
inline double lock_time(const BeatList& truth, const BeatList& found, double start) {
  const BeatList later = between(truth, start);
  for (auto first = later.begin(); later.end() - first >= 4; ++first) {
    const BeatList near = between(found, first->time - tolerance, first[3].time + tolerance);
    if (f_measure({first, first + 4}, near) == 1) return first->time - start;
  }
  return INFINITY;
}

inline BeatList beats_of(const LiveRun& run) {
  BeatList beats;
  for (const Event& event : run.events()) {
    if (event.type != EventType::beat) continue;
    beats.push_back(
        {to_seconds(event.position), event.beat_in_bar + 1, run.beats_in_phrase()[beats.size()] + 1});
  }
  return beats;
}

inline BeatList beats_of(const std::optional<Analysis>& analysis) {
  BeatList beats;
  if (!analysis) return beats;
  for (std::int64_t beat = analysis->first_beat; beat <= analysis->last_beat; ++beat) {
    beats.push_back({to_seconds(analysis->time_of(beat)), analysis->tempo.place_of(beat).beat_in_bar + 1,
                     analysis->beat_in_phrase(beat) + 1});
  }
  return beats;
}

/// Mono samples as a source, repeated to fill `frames` if that is given.
class MemorySource final : public SampleSource {
 public:
  MemorySource(std::span<const float> samples, int rate, std::int64_t frames = 0)
      : samples_(samples), format_{rate, 1, frames > 0 ? frames : std::ssize(samples)} {}

  Format format() const override { return format_; }
  void read(std::int64_t first, std::span<float> samples) override {
    for (float& sample : samples) {
      sample = first >= 0 && first < format_.frames ? samples_[first % std::ssize(samples_)] : 0;
      ++first;
    }
  }

 private:
  std::span<const float> samples_;
  Format format_;
};

}  // namespace tactus::test
