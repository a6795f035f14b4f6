#include "daemon/analysis/bar_path.hpp"

#include <numeric>

#include "daemon/detection/form/bar_places.hpp"
#include "daemon/detection/form/beat_features.hpp"

namespace tactus::analysis {

using namespace detect;

namespace {

/// What it costs to cut a bar short or to change the metre, and to start in another than 4/4.
constexpr float odd_bar = 20;
constexpr float odd_meter = 2;
/// A click this many seconds from a beat is that beat.
constexpr double click_reach = 0.05;

/// Cuts the log into beats. The last is as long as the one before.
class BeatTimes {
 public:
  BeatTimes(const EvidenceLog& log, std::span<const double> times) : log_(log), times_(times) {}

  double length(std::size_t beat) const {
    const std::size_t from = std::min(beat, times_.size() - 2);
    return times_[from + 1] - times_[from];
  }

  /// Calls `take(frame, phase)` for those that end in the beat, or so much of a beat earlier.
  template <class Take>
  void each_frame(std::size_t beat, double lead, Take take) const {
    const double start = times_[beat] - lead * length(beat);
    for (auto frame = std::max<std::int64_t>(std::llround(std::ceil(start * frame_rate)) - 1, 0);
         frame < log_.size() && end_of(frame) < start + length(beat); ++frame) {
      take(frame, (end_of(frame) - start) / length(beat));
    }
  }

  BeatSound sound(std::size_t beat) const {
    BeatSound sound;
    each_frame(beat, 0, [&](std::int64_t frame, double phase) {
      const Detail detail = log_.detail(frame);
      sound.add(detail.texture, phase);
      if (log_[frame].agreement(phase) > 0) sound.add_count(detail.bar);
    });
    return sound;
  }

 private:
  const EvidenceLog& log_;
  std::span<const double> times_;
};

std::vector<CountedBeat> hear_beats(const EvidenceLog& log, const BeatTimes& times, std::size_t count) {
  std::vector<CountedBeat> beats(count);
  BeatFeatures features;
  Network<OfBeats> network;
  Hindsight<OfBeats> hindsight;
  Hindsight<OfBeats>::Answers answers;
  for (std::size_t beat = 0; beat < count; ++beat) {
    // The last beat may lie past the end of the sound.
    const BeatSound sound = times.sound(beat);
    network.next(
        features.next(sound.empty() && beat > 0 ? times.sound(beat - 1) : sound, times.length(beat)));
    hindsight.add(network.hidden(), answers);
    times.each_frame(beat, BeatWeight::lead,
                     [&](std::int64_t frame, double) { beats[beat].weight.add(log.detail(frame).weight); });
  }
  hindsight.finish(answers);
  for (std::size_t beat = 0; beat < count; ++beat) beats[beat].evidence = BeatEvidence::from(answers[beat]);
  return beats;
}

void standardize(std::span<float> values) {
  const auto count = static_cast<float>(values.size());
  const float mean = std::reduce(values.begin(), values.end()) / count;
  for (float& value : values) value -= mean;
  const float spread =
      std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 1e-9F) / count);
  for (float& value : values) value /= spread;
}

/// How much each beat is like a downbeat, with no network: the bass is struck on it, and the notes change.
std::vector<float> accents(const BeatTimes& times, std::size_t count, std::size_t beats_in_bar) {
  constexpr int first_rise = 12;
  constexpr int first_note = 24;
  std::vector<float> struck(count);
  std::vector<float> changed(count);
  std::vector<Texture> totals(count + 1);
  for (std::size_t beat = 0; beat < count; ++beat) {
    const BeatSound sound = times.sound(beat);
    struck[beat] = sound.texture(0)[first_rise] + sound.texture(1)[first_rise];
    std::ranges::transform(totals[beat], sound.texture(BeatSound::slots - 1), totals[beat + 1].begin(),
                           std::plus{});
  }
  const std::size_t span = std::max<std::size_t>(beats_in_bar / 2, 1);
  for (std::size_t beat = span; beat + span <= count; ++beat) {
    for (std::size_t note = first_note; note < totals[beat].size(); ++note)
      changed[beat] +=
          std::abs(totals[beat + span][note] - 2 * totals[beat][note] + totals[beat - span][note]);
  }
  standardize(struck);
  standardize(changed);
  std::ranges::transform(struck, changed, struck.begin(), [](float a, float b) { return (a + b) / 2; });
  return struck;
}

/// How much `click` speaks for that place. With no accents, bars are counted in fours from the first.
float click_score(const HeardClick& click, BarPlace place) {
  const float as_downbeat = (click.is_accent ? odd_bar / 3 : 0) + (click.opens_train ? odd_bar / 2 : 0);
  return (place.beat == 0 ? as_downbeat : 0) + (place.beats == 4 ? 0.1F : 0);
}

}  // namespace

std::vector<CountedBeat> decode_bars(const EvidenceLog& log, std::span<const double> times,
                                     const BarHints& hints) {
  const BeatTimes beat_times(log, times);
  std::vector<CountedBeat> beats = hear_beats(log, beat_times, times.size());
  const BarPlaces places(hints.beats);
  const bool needs_accents = hints.by_ear || (hints.beats && *hints.beats > 4);
  const std::vector<float> accent =
      needs_accents ? accents(beat_times, times.size(), places.size()) : std::vector<float>(times.size());

  // Viterbi. A bar may be cut short, but never starts in its middle.
  std::vector<float> scores(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) scores[i] = places[i].beats == 4 ? 0 : -odd_meter;
  struct Step {
    std::size_t best = 0;
    unsigned restarted = 0;  ///< A bit for each number of beats whose bar starts from `best`.
  };
  const auto bit_of = [](BarPlace place) { return 1U << static_cast<unsigned>(place.beats % 8); };
  std::vector<Step> steps(times.size());
  auto clicks = hints.clicks;
  for (std::size_t beat = 0; beat < times.size(); ++beat) {
    while (!clicks.empty() && clicks.front().time < times[beat] - click_reach) clicks = clicks.subspan(1);
    const bool clicked = !clicks.empty() && clicks.front().time < times[beat] + click_reach;
    const BeatSound sound = beat_times.sound(beat);
    const auto before = scores;
    Step& step = steps[beat];
    step.best = std::ranges::max_element(before) - before.begin();
    for (std::size_t i = 0; i < places.size(); ++i) {
      scores[i] = before[places.after(i, -1)] - before[step.best];
      if (places[i].beat == 0 && scores[i] < -odd_bar) {
        scores[i] = -odd_bar;
        step.restarted |= bit_of(places[i]);
      }
      scores[i] += clicked ? click_score(clicks.front(), places[i])
                           : (hints.by_ear ? 0 : places.score(i, beats[beat].evidence, sound)) +
                                 (places[i].beat == 0 ? accent[beat] : 0);
    }
  }
  std::size_t index = std::ranges::max_element(scores) - scores.begin();
  for (std::size_t beat = times.size(); beat-- > 0;) {
    const BarPlace place = beats[beat].place = places[index];
    const bool restarted = place.beat == 0 && (steps[beat].restarted & bit_of(place)) != 0;
    index = restarted ? steps[beat].best : places.after(index, -1);
  }
  return beats;
}

}  // namespace tactus::analysis
