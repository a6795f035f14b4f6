#include "daemon/analysis/analysis.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <map>

#include "daemon/analysis/file_listener.hpp"
#include "daemon/analysis/grid_fit.hpp"
#include "daemon/analysis/live_run.hpp"
#include "daemon/analysis/mono_blocks.hpp"
#include "daemon/analysis/sections.hpp"
#include "daemon/analysis/stated_meter.hpp"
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
  return has_stretch(beats, 6, 0.6) || has_stretch(beats, 24, 0.2);
}

struct PulseGrid {
  std::vector<TempoSegment> tempos;  ///< Their quarters count the pulses.
  std::int64_t first = 0;
  std::vector<CountedBeat> pulses;  ///< From that one on. None if they would be under four.
};

/// The pulses between two times. Without a log there are no downbeats to find, and bars count from the first.
PulseGrid count_pulses(std::vector<TempoSegment> tempos, double begin, double end, const EvidenceLog* log,
                       const BarHints& hints) {
  const TempoMap map = map_of(tempos, {MeterSegment{}});
  const auto first = static_cast<std::int64_t>(std::ceil(map.quarters_at(at_seconds(begin)).value));
  std::vector<double> times;
  for (std::int64_t beat = first;; ++beat) {
    const double time = to_seconds(map.position_at(Quarters{static_cast<double>(beat)}));
    if (time > end) break;
    times.push_back(time);
  }
  if (times.size() < 4) return {};
  // A song that starts on a beat at its first sample must not have that beat a hair before it.
  if (times.front() < 0 && times.front() > -0.008) {
    const Duration shift = Position{} - map.position_at(Quarters{static_cast<double>(first)});
    for (TempoSegment& segment : tempos) segment.start += shift;
  }
  if (log) return {std::move(tempos), first, decode_bars(*log, times, hints)};
  std::vector<CountedBeat> pulses(times.size());
  for (int i = 0; i < std::ssize(pulses); ++i)
    pulses[i].place = {i % hints.beats.value_or(4), hints.beats.value_or(4)};
  return {std::move(tempos), first, std::move(pulses)};
}

/// Numbers the beats from the first downbeat. Each pulse is `steps` beats of that `unit`.
Analysis with_bars(const PulseGrid& grid, int steps, int unit) {
  const std::vector<CountedBeat>& pulses = grid.pulses;
  std::vector<TempoSegment> tempos = grid.tempos;
  const double quarters = 4.0 * steps / unit;
  const auto is_downbeat = [](const CountedBeat& pulse) { return pulse.place.beat == 0; };
  const auto found = std::ranges::find_if(pulses, is_downbeat);
  const auto downbeat = found == pulses.end() ? pulses.begin() : found;
  const std::int64_t upbeats = downbeat - pulses.begin();
  std::vector<MeterSegment> meters;
  std::int64_t bar = 0;
  for (auto line = downbeat; line != pulses.end(); ++bar) {
    const auto next = std::find_if(line + 1, pulses.end(), is_downbeat);
    const int count = next == pulses.end() ? line->place.beats : static_cast<int>(next - line);
    if (meters.empty() || meters.back().meter.beats != count * steps) {
      meters.push_back({bar,
                        (line - downbeat) * steps,
                        {static_cast<double>(line - downbeat) * quarters},
                        {count * steps, unit},
                        {count * quarters}});
    }
    line = next;
  }
  for (TempoSegment& segment : tempos) {
    segment.quarter.value = (segment.quarter.value - static_cast<double>(grid.first + upbeats)) * quarters;
    segment.bpm.value *= quarters;
  }
  if (tempos.size() == 1) {
    tempos[0] = {map_of(tempos, meters).position_at(Quarters{}), {}, tempos[0].bpm};
  }
  return {map_of(std::move(tempos), std::move(meters)), -upbeats * steps,
          (std::ssize(pulses) - upbeats - 1) * steps};
}

std::optional<Analysis> conclude(std::vector<HeardBeat> heard, const Extent& extent,
                                 std::optional<Meter> meter, const EvidenceLog* log,
                                 std::span<const HeardClick> clicks = {}) {
  constexpr double early = 0.03;
  auto [begin, end] = extent.seconds();
  // A last click is a beat, however soon it is over.
  if (!clicks.empty()) end = std::max(end, clicks.back().time + 2 * early);
  const auto is_outside = [from = begin - early, to = end](const HeardBeat& beat) {
    return beat.time < from || beat.time > to;
  };
  std::erase_if(heard, is_outside);
  if (heard.size() < 4 || !has_pulse(heard)) heard.clear();
  const bool all_clicks = !heard.empty() && 2 * clicks.size() > heard.size();
  auto [beats, steps, by_ear] =
      meter && log && !all_clicks ? fit_meter(std::move(heard), *log, *meter) : Pulses{std::move(heard)};
  std::erase_if(beats, is_outside);
  if (beats.size() < 4) return std::nullopt;

  std::vector<TempoSegment> tempos = fit_tempo(beats, log ? log->onsets() : std::span<const float>{});
  const BarHints hints{meter ? std::optional{meter->beats / steps} : std::nullopt, by_ear, clicks};
  const PulseGrid grid = count_pulses(std::move(tempos), begin - early, end - early, log, hints);
  if (grid.pulses.empty()) return std::nullopt;
  Analysis result = with_bars(grid, steps, meter ? meter->unit : 4);
  // The last pulse has as many of its beats as there is sound for.
  for (int step = 1; step < steps && to_seconds(result.time_of(result.last_beat + 1)) < end - early; ++step)
    ++result.last_beat;
  if (log && !all_clicks) result.sections = find_sections(grid.pulses);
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
  std::map<int, std::int64_t> counts;
  for (std::int64_t beat = first_beat; beat <= last_beat; ++beat) ++counts[tempo.place_of(beat).meter.beats];
  return {std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first,
          tempo.place_of(0).meter.unit};
}

int Analysis::beat_in_phrase(std::int64_t beat) const {
  const BeatPlace place = tempo.place_of(beat);
  std::int64_t bar = place.bar;
  if (!sections.empty()) {
    const SongSection& section = *holding(sections, bar, &SongSection::bar);
    bar += section.in_phrase - section.bar;
  }
  return place_in_phrase(bar) * place.beats_in_bar + place.beat_in_bar;
}

std::vector<Cue> Analysis::cues() const {
  const auto line_of = [&](std::int64_t bar) {
    return std::max(tempo.position_at(BarPosition{bar}), Position{});
  };
  std::vector<Cue> all;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const SongSection& section = sections[i];
    const Position time = line_of(section.bar);
    if (section.starts_song) all.push_back(signal_cue(MusicSignal::song, time));
    if (section.signal) all.push_back(signal_cue(*section.signal, time));
    Cue& range = all.emplace_back(signal_cue(MusicSignal::section, time));
    range.arguments.emplace_back(section.in_phrase + 1);
    // The last ends within the audio, since a song lasts until its last cue.
    const Position end = i + 1 < sections.size() ? line_of(sections[i + 1].bar) : time_of(last_beat);
    if (end > time) range.end = end;
    all.push_back(energy_cue(section.energy, time));
  }
  return all;
}

std::optional<Analysis> analyze(SampleSource& source, const AnalysisSettings& settings,
                                const Progress& progress) {
  const SampleSource::Format format = source.format();
  const TrackerKind kind = tracker_named(settings.tracker);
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
    LiveRun run({.tracker = settings.tracker}, format.rate);
    read_all([&](std::span<const float> samples) { run.feed(samples); });
    std::vector<HeardBeat> beats;
    for (const Event& event : run.events()) {
      if (event.type != EventType::beat) continue;
      beats.push_back({to_seconds(event.position), event.state == State::locked ? 0.7 : 0.1});
    }
    return conclude(std::move(beats), extent, settings.meter, nullptr);
  }

  FileListener listener(format.rate);
  read_all([&](std::span<const float> samples) { listener.add(samples); });
  listener.finish();
  return conclude(listener.clicks().merged_with(decode_beats(listener.log())), extent, settings.meter,
                  &listener.log(), listener.clicks().clicks());
}

}  // namespace tactus
