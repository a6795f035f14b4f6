#include "daemon/analysis/sections.hpp"

#include <numeric>

#include "daemon/detection/form/phrase_counter.hpp"

namespace tactus::analysis {

using namespace detect;

namespace {

/// What it costs to end a phrase after four bars, and after any other number.
constexpr float half_phrase = 4;
constexpr float odd_phrase = 10;
/// What speaks for a phrase's starting with the file or a drop, and half of it with a break.
constexpr float landmark = 3;

/// A phrase starts a section if its energy differs by this much from the one before.
constexpr double least_change = 0.08;
/// The beat network's mean chance over two bars at which another song has begun. It tells so many bars late.
constexpr float sure_of_song = 0.7F;
constexpr std::size_t song_lateness = 2;
constexpr std::size_t shortest_song_bars = 16;

struct Bar {
  std::span<const CountedBeat> beats;
  std::optional<MusicSignal> signal;
  double energy = 0;
  int in_phrase = 0;
  bool starts_song = false;
};

std::vector<Bar> bars_of(std::span<const CountedBeat> beats) {
  const auto is_downbeat = [](const CountedBeat& beat) { return beat.place.beat == 0; };
  std::vector<Bar> bars;
  for (auto line = std::ranges::find_if(beats, is_downbeat); line != beats.end();) {
    const auto next = std::find_if(line + 1, beats.end(), is_downbeat);
    bars.push_back({{line, next}});
    line = next;
  }
  return bars;
}

BeatWeight weight_of(std::span<const Bar> bars) {
  BeatWeight all;
  for (const Bar& bar : bars) {
    for (const CountedBeat& beat : bar.beats) all.add(beat.weight);
  }
  return all;
}

/// The live rules, with each signal put back on the bar line where it began.
void find_signals(std::span<Bar> bars) {
  float loudest = -200;
  for (std::size_t i = 0; i + 1 < bars.size(); ++i)
    loudest = std::max(loudest, Arrangement::level_of(weight_of(bars.subspan(i, 2))));

  Arrangement arrangement;
  std::vector<std::size_t> nearest_lines;
  std::size_t first_free = 1;
  const auto mark = [&](std::size_t bar, MusicSignal signal) {
    bar = std::max(bar, first_free);
    if (bar < bars.size()) bars[bar].signal = signal;
    first_free = bar + 1;
  };
  for (std::size_t i = 0; i < bars.size(); ++i) {
    if (bars[i].starts_song) arrangement.start_song();
    // A lone stroke on a bar line is no drop.
    if (i + 1 < bars.size() && arrangement.ends_break(bars[i].beats.front().weight) &&
        arrangement.ends_break(weight_of(bars.subspan(i + 1, 1)))) {
      arrangement.drop();
      mark(i, MusicSignal::drop);
    }
    for (const CountedBeat& beat : bars[i].beats) {
      if (beat.weight.empty()) break;
      nearest_lines.push_back(2 * beat.place.beat < beat.place.beats ? i : i + 1);
      if (const auto change = arrangement.add(beat.weight))
        mark(nearest_lines[nearest_lines.size() - change->beats_ago], change->signal);
    }
    arrangement.set_loudest(loudest);
    bars[i].energy = arrangement.energy();
  }
}

void find_songs(std::span<Bar> bars) {
  const auto chance_in = [&](std::size_t bar) { return bars[bar].beats.back().evidence.new_song; };
  for (std::size_t i = shortest_song_bars; i + shortest_song_bars / 2 < bars.size(); ++i) {
    if (chance_in(i) + chance_in(i + 1) < 2 * sure_of_song) continue;
    // The line where the sound changes most, of those from which it could have been told.
    const auto change_at = [&](std::size_t line) {
      const Weight before = weight_of(bars.subspan(line - 2, 2)).mean();
      const Weight after = weight_of(bars.subspan(line, 2)).mean();
      return std::hypot(after.bass - before.bass, after.middle - before.middle, after.treble - before.treble);
    };
    std::size_t best = i;
    for (std::size_t line = i - song_lateness; line <= i + song_lateness; ++line) {
      if (change_at(line) > change_at(best)) best = line;
    }
    bars[best].starts_song = true;
    i += shortest_song_bars;
  }
}

/// Viterbi over the bar's place in its phrase.
void find_phrases(std::span<Bar> bars) {
  std::array<float, phrase_bars> scores{};
  std::vector<int> before_start(bars.size());
  for (std::size_t i = 0; i < bars.size(); ++i) {
    auto ends = scores;
    for (int place = 0; place < phrase_bars - 1; ++place)
      ends[place] -= bars[i].starts_song ? 0 : place == phrase_bars / 2 - 1 ? half_phrase : odd_phrase;
    before_start[i] = static_cast<int>(std::ranges::max_element(ends) - ends.begin());
    const float top = std::ranges::max(scores);
    std::shift_right(scores.begin(), scores.end(), 1);
    scores[0] = ends[before_start[i]];
    if (i == 0 || bars[i].signal == MusicSignal::drop) scores[0] += landmark;
    if (bars[i].signal == MusicSignal::breakdown) scores[0] += landmark / 2;
    for (int place = 0; place < phrase_bars; ++place) {
      scores[place] -= top;
      for (const CountedBeat& beat : bars[i].beats) scores[place] += phrase_score(beat.evidence, place);
    }
  }
  auto place = static_cast<int>(std::ranges::max_element(scores) - scores.begin());
  for (std::size_t i = bars.size(); i-- > 0; place = place == 0 ? before_start[i] : place - 1)
    bars[i].in_phrase = place;
}

double energy_of(std::span<const Bar> bars) {
  return std::transform_reduce(bars.begin(), bars.end(), 0.0, std::plus{},
                               [](const Bar& bar) { return bar.energy; }) /
         static_cast<double>(bars.size());
}

bool starts_section(std::span<const Bar> bars, std::size_t since, std::size_t i) {
  if (bars[i].signal || bars[i].starts_song || bars[i].in_phrase != (bars[i - 1].in_phrase + 1) % phrase_bars)
    return true;
  if (bars[i].in_phrase != 0 || i < since + phrase_bars / 2) return false;
  std::size_t end = i + 1;
  while (end < bars.size() && bars[end].in_phrase != 0 && !bars[end].signal) ++end;
  return end >= i + 2 && std::abs(energy_of(bars.subspan(i, end - i)) -
                                  energy_of(bars.subspan(since, i - since))) > least_change;
}

}  // namespace

std::vector<SongSection> find_sections(std::span<const CountedBeat> beats) {
  std::vector<Bar> bars = bars_of(beats);
  if (bars.empty()) return {};
  find_songs(bars);
  find_signals(bars);
  find_phrases(bars);
  std::vector<SongSection> sections;
  for (std::size_t first = 0, end = 1; first < bars.size(); ++end) {
    if (end < bars.size() && !starts_section(bars, first, end)) continue;
    const Bar& bar = bars[first];
    sections.push_back({static_cast<std::int64_t>(first), bar.in_phrase, first == 0 || bar.starts_song,
                        bar.signal, energy_of(std::span{bars}.subspan(first, end - first))});
    first = end;
  }
  return sections;
}

}  // namespace tactus::analysis
