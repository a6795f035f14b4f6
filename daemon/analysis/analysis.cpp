#include "daemon/analysis/analysis.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "daemon/analysis/click_log.hpp"
#include "daemon/analysis/grid_fit.hpp"
#include "daemon/analysis/live_run.hpp"
#include "daemon/analysis/mono_blocks.hpp"
#include "daemon/detection/tracker.hpp"
#include "lib/time/segments.hpp"

namespace tactus {

using namespace analysis;
using namespace detect;

namespace {

/// Where the audio rises above -60 dB of its peak, and where it last does.
class Extent {
 public:
  explicit Extent(int rate) : rate_(rate), step_(rate / 100) {}

  void add(std::span<const float> samples) {
    while (!samples.empty()) {
      if (count_ % step_ == 0) peaks_.push_back(0);
      const auto part = samples.first(std::min<std::size_t>(samples.size(), step_ - count_ % step_));
      float peak = peaks_.back();
      for (const float sample : part) peak = std::max(peak, std::abs(sample));
      peaks_.back() = std::min(peak, 1.0F);
      count_ += std::ssize(part);
      samples = samples.subspan(part.size());
    }
  }

  std::pair<double, double> seconds() const {
    const auto audible = [least = std::ranges::max(peaks_) / 1000](float peak) { return peak >= least; };
    const auto first = std::ranges::find_if(peaks_, audible) - peaks_.begin();
    const auto end = std::find_if(peaks_.rbegin(), peaks_.rend(), audible).base() - peaks_.begin();
    return {static_cast<double>(first * step_) / rate_,
            static_cast<double>(std::min(end * step_, count_)) / rate_};
  }

 private:
  int rate_;
  std::int64_t step_;
  std::int64_t count_ = 0;
  std::vector<float> peaks_;
};

/// Whether so many beats in a row were heard with at least that mean weight.
bool has_stretch(std::span<const HeardBeat> beats, int count, double weight) {
  double sum = 0;
  for (int i = 0; i < std::ssize(beats); ++i) {
    sum += beats[i].weight - (i >= count ? beats[i - count].weight : 0);
    if (sum > weight * count) return true;
  }
  return false;
}

/// Speech has a pulse by chance, but only a faint and brief one.
bool has_pulse(std::span<const HeardBeat> beats) {
  return has_stretch(beats, 6, 0.6) || has_stretch(beats, 24, 0.3);
}

/// Numbers the beats from the first downbeat. `bar_beats` says which of `Evidence::bar_beats` each beat is,
/// from quarter `first` on.
Analysis with_bars(std::vector<TempoSegment> tempos, std::int64_t first, std::span<const int> bar_beats) {
  const auto is_downbeat = [](int bar_beat) { return beat_in_bar(bar_beat) == 0; };
  const auto downbeat = std::ranges::find_if(bar_beats, is_downbeat);
  const std::int64_t upbeats = downbeat - bar_beats.begin();
  std::vector<MeterSegment> meters;
  std::int64_t bar = 0;
  for (auto line = downbeat; line != bar_beats.end(); ++bar) {
    const auto next = std::find_if(line + 1, bar_beats.end(), is_downbeat);
    const int beats = next == bar_beats.end() ? beats_in_bar(*line) : static_cast<int>(next - line);
    if (meters.empty() || meters.back().meter.beats != beats) {
      meters.push_back(
          {bar, line - downbeat, {static_cast<double>(line - downbeat)}, {beats, 4}, {1.0 * beats}});
    }
    line = next;
  }
  for (TempoSegment& segment : tempos) segment.quarter.value -= static_cast<double>(first + upbeats);
  if (tempos.size() == 1) {
    tempos[0] = {map_of(tempos, meters).position_at(Quarters{}), {}, tempos[0].bpm};
  }
  return {map_of(std::move(tempos), std::move(meters)), -upbeats, std::ssize(bar_beats) - upbeats - 1};
}

/// Without a log there are no downbeats to find, and bars are counted in fours from the first beat.
std::optional<Analysis> conclude(std::vector<HeardBeat> beats, const Extent& extent, const EvidenceLog* log,
                                 std::span<const HeardClick> clicks = {}) {
  constexpr double early = 0.03;
  auto [begin, end] = extent.seconds();
  // A last click is a beat, however soon it is over.
  if (!clicks.empty()) end = std::max(end, clicks.back().time + 2 * early);
  std::erase_if(beats, [from = begin - early, to = end](const HeardBeat& beat) {
    return beat.time < from || beat.time > to;
  });
  if (beats.size() < 4 || !has_pulse(beats)) return std::nullopt;

  std::vector<TempoSegment> tempos = fit_tempo(beats, log ? log->onsets() : std::span<const float>{});
  const TempoMap heard = map_of(tempos, {MeterSegment{}});
  const auto first = static_cast<std::int64_t>(std::ceil(heard.quarters_at(at_seconds(begin - early)).value));
  std::vector<double> times;
  for (std::int64_t beat = first;; ++beat) {
    const double time = to_seconds(heard.position_at(Quarters{static_cast<double>(beat)}));
    if (time > end - early) break;
    times.push_back(time);
  }
  if (times.size() < 4) return std::nullopt;
  // A song that starts on a beat at its first sample must not have that beat a hair before it.
  if (times.front() < 0 && times.front() > -0.008) {
    const Duration shift = Position{} - heard.position_at(Quarters{static_cast<double>(first)});
    for (TempoSegment& segment : tempos) segment.start += shift;
  }

  std::vector<int> bar_beats(times.size());
  for (std::size_t i = 0; i < times.size(); ++i) bar_beats[i] = static_cast<int>(i % 4);
  if (log) bar_beats = decode_bars(*log, clicks, times);
  Analysis result = with_bars(std::move(tempos), first, bar_beats);
  for (const HeardBeat& beat : beats) result.confidence += beat.weight / static_cast<double>(beats.size());
  return result;
}

}  // namespace

Bpm Analysis::usual_bpm() const {
  std::vector<Bpm> all;
  for (std::int64_t beat = first_beat; beat <= last_beat; ++beat) all.push_back(tempo.bpm_at(time_of(beat)));
  const auto middle = all.begin() + std::ssize(all) / 2;
  std::nth_element(all.begin(), middle, all.end());
  return *middle;
}

Meter Analysis::usual_meter() const {
  std::int64_t in_three = 0;
  for (std::int64_t beat = first_beat; beat <= last_beat; ++beat) {
    in_three += tempo.place_of(beat).meter.beats == 3 ? 1 : -1;
  }
  return {in_three > 0 ? 3 : 4, 4};
}

std::optional<Analysis> analyze(SampleSource& source, const std::string& tracker, const Progress& progress) {
  const SampleSource::Format format = source.format();
  const TrackerKind kind = tracker_named(tracker);
  if (format.length() > longest_analysis) throw Error("audio of more than 12 hours cannot be analysed");
  if (format.frames <= 0) return std::nullopt;
  Extent extent(format.rate);
  const auto read_all = [&](auto take) {
    for_each_mono_block(source, [&](std::span<const float> samples, double share) {
      extent.add(samples);
      take(samples);
      if (progress) progress(share);
    });
  };

  if (kind == TrackerKind::aubio) {
    LiveRun run({.tracker = tracker}, format.rate);
    read_all([&](std::span<const float> samples) { run.feed(samples); });
    std::vector<HeardBeat> beats;
    for (const Event& event : run.events()) {
      if (event.type != EventType::beat) continue;
      beats.push_back({to_seconds(event.position), event.state == State::locked ? 0.7 : 0.1});
    }
    return conclude(std::move(beats), extent, nullptr);
  }

  Framer framer(format.rate);
  Spectrum spectrum(Spectrum::Scale::wide);
  FeatureExtractor features;
  Network network;
  EvidenceLog log;
  ClickLog clicks;
  read_all([&](std::span<const float> samples) {
    framer.feed(samples, 1, [&](detect::Frame frame) {
      const Bands& bands = spectrum.next(frame);
      const Features& input = features.next(frame, bands);
      const Evidence evidence = network.next(input);
      log.add(evidence, onset_strength(input));
      clicks.add(frame, bands, evidence);
    });
  });
  return conclude(clicks.merged_with(decode_beats(log)), extent, &log, clicks.clicks());
}

}  // namespace tactus
