#include "daemon/media/demo/score.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace tactus::demo {
namespace {

struct Chord {
  int bass;
  std::array<int, 3> keys;
};
constexpr Chord a_minor{33, {57, 60, 64}};
constexpr Chord c_major{36, {55, 60, 64}};
constexpr Chord d_minor{38, {57, 62, 65}};
constexpr Chord e_major{28, {56, 59, 64}};
constexpr Chord f_major{29, {57, 60, 65}};
constexpr Chord g_major{31, {55, 59, 62}};

/// A melody's next note, or a rest where `key` is 0.
struct Sung {
  int key;
  int steps;
};
// clang-format off
constexpr auto verse = std::to_array<Sung>({
    {69, 4}, {72, 2}, {76, 4}, {74, 2}, {72, 4},    {69, 8}, {0, 4}, {69, 2}, {72, 2},
    {76, 4}, {79, 2}, {76, 4}, {74, 2}, {72, 4},    {74, 12}, {0, 4},
    {69, 4}, {72, 2}, {76, 4}, {74, 2}, {72, 4},    {77, 8}, {76, 4}, {72, 4},
    {76, 4}, {74, 2}, {72, 4}, {74, 2}, {76, 4},    {71, 12}, {0, 4}});
constexpr auto chorus = std::to_array<Sung>({
    {81, 3}, {79, 3}, {77, 2}, {76, 4}, {77, 4},    {79, 3}, {77, 3}, {76, 2}, {74, 8},
    {76, 3}, {79, 3}, {84, 2}, {83, 4}, {79, 4},    {81, 12}, {76, 2}, {79, 2},
    {81, 3}, {79, 3}, {77, 2}, {76, 4}, {77, 4},    {79, 3}, {81, 3}, {83, 2}, {86, 8},
    {84, 3}, {83, 3}, {81, 2}, {79, 4}, {76, 4},    {81, 12}, {0, 4}});
constexpr auto bridge = std::to_array<Sung>({
    {77, 8}, {74, 8},    {76, 8}, {72, 8},    {69, 4}, {72, 4}, {77, 4}, {81, 4},    {80, 12}, {0, 4}});
// clang-format on
constexpr auto last_note = std::to_array<Sung>({{81, 16}});

/// A bar of each part, one character a step. `x` is a hit and `o` a soft one; in the bass, `x` is the
/// chord's root and `o` its octave.
struct Groove {
  std::string_view kick, snare, hat, open_hat, bass, pluck;
};
constexpr Groove sparse{"x...x...x...x...", "", "..x...x...x...x.", "", "", "x.o.x.o.x.o.x.o."};
constexpr Groove steady{"x...x...x...x...", "....x.......x...", "o.x.o.x.o.x.o.xo", "",
                        "x.x.x.o.x.x.o.x.", "..o...o...o...o."};
constexpr Groove driving{"x...x...x...x...", "....x.......x...", "xo.oxo.oxo.oxo.o",
                         "..x...x...x...x.", "x.o.x.o.x.o.x.o.", "xooxooxoxooxooxo"};
constexpr Groove floating{"x.........x.....", "", "o...x...o...x...", "", "", "xooxooxoxooxooxo"};
constexpr Groove ending{"x", "", "", "", "x", "x"};
constexpr std::string_view fill = "........x.oox.xx";

struct SongPart {
  const char* name;
  double energy;
  int bars;
  Groove groove;
  std::array<Chord, 4> chords;
  std::span<const Sung> melody;
};
constexpr std::array sections{
    SongPart{"intro", 0.25, 4, sparse, {a_minor, f_major, c_major, g_major}, {}},
    SongPart{"verse", 0.5, 8, steady, {a_minor, f_major, c_major, g_major}, verse},
    SongPart{"chorus", 1, 8, driving, {f_major, g_major, c_major, a_minor}, chorus},
    SongPart{"bridge", 0.25, 4, floating, {d_minor, a_minor, f_major, e_major}, bridge},
    SongPart{"chorus", 1, 8, driving, {f_major, g_major, c_major, a_minor}, chorus},
    SongPart{"ending", 0, 1, ending, {a_minor}, last_note},
};

constexpr int lanes = 4;
constexpr int shortest_hold = 8;

Position position_of(int step) { return at_seconds(static_cast<double>(step) * frames_per_step / rate); }

void add_bar(Arrangement& score, int first, const Groove& groove, const Chord& chord) {
  const auto each = [&](std::string_view pattern, auto add) {
    for (int i = 0; i < std::ssize(pattern); ++i) {
      if (pattern[i] != '.') add(first + i, pattern[i] == 'x');
    }
  };
  const auto drum = [&](std::string_view pattern, Instrument instrument, float gain, float pan) {
    each(pattern, [&](int step, bool hard) {
      score.hits.push_back({step, {instrument}, hard ? gain : gain / 2, pan});
    });
  };
  drum(groove.kick, Instrument::kick, 0.42F, 0);
  drum(groove.snare, Instrument::snare, 0.26F, -0.1F);
  drum(groove.hat, Instrument::hat, 0.12F, 0.4F);
  drum(groove.open_hat, Instrument::open_hat, 0.1F, 0.4F);
  each(groove.bass, [&](int step, bool root) {
    score.hits.push_back({step, {Instrument::bass, chord.bass + (root ? 0 : 12), 2}, 0.22F, 0});
  });
  std::size_t turn = 0;
  each(groove.pluck, [&](int step, bool hard) {
    const Tone tone{Instrument::pluck, chord.keys[turn % chord.keys.size()] + 12};
    score.hits.push_back({step, tone, hard ? 0.1F : 0.06F, ++turn % 2 == 0 ? 0.6F : -0.6F});
  });
  float pan = -0.8F;
  for (const int key : chord.keys) {
    score.hits.push_back({first, {Instrument::pad, key, steps_per_bar}, 0.07F, pan});
    pan += 0.8F;
  }
}

/// The lanes follow the tune: one to the right for a rise and one to the left for a fall, two for a leap.
void add_melody(Arrangement& score, int step, std::span<const Sung> melody) {
  int lane = 1;
  int previous = melody.front().key;
  for (const auto [key, steps] : melody) {
    if (key != 0) {
      const Tone tone{Instrument::lead, key, steps};
      score.hits.push_back({step, tone, 0.17F, 0});
      score.hits.push_back({step + 3, tone, 0.045F, -0.9F});
      score.hits.push_back({step + 6, tone, 0.025F, 0.9F});
      lane =
          (lane + lanes + std::clamp((key - previous) * 2 / 5, -1, 1) + std::clamp(key - previous, -1, 1)) %
          lanes;
      previous = key;
      Note note{position_of(step), {}, lane};
      // A hold ends an eighth early, to free the finger for the next note.
      if (steps >= shortest_hold) note.end = position_of(step + steps - 2);
      score.chart.notes.push_back(note);
    }
    step += steps;
  }
}

/// With no tune the player has the kick drum, after two bars to find the beat.
void add_kick_notes(Arrangement& score, int first, int bars) {
  for (int beat = 2 * 4; beat < bars * 4; ++beat) {
    score.chart.notes.push_back({position_of(first + beat * 4), {}, beat % lanes});
  }
}

void add_section(Arrangement& score, const SongPart& section) {
  const int first = score.steps;
  score.steps += section.bars * steps_per_bar;
  score.chart.cues.push_back({position_of(first), "section", {section.name, section.energy}});
  if (first > 0) score.hits.push_back({first, {Instrument::crash}, 0.16F, -0.4F});
  for (int bar = 0; bar < section.bars; ++bar) {
    Groove groove = section.groove;
    const int step = first + bar * steps_per_bar;
    if (bar > 0 && bar == section.bars - 1) {
      groove.snare = fill;
      score.chart.cues.push_back({position_of(step + static_cast<int>(fill.find('x'))), "fill", {}});
    }
    add_bar(score, step, groove, section.chords[bar % section.chords.size()]);
  }
  section.melody.empty() ? add_kick_notes(score, first, section.bars)
                         : add_melody(score, first, section.melody);
}

}  // namespace

Arrangement compose() {
  Arrangement score;
  score.chart.title = "First Light";
  score.chart.artist = "Tactus";
  score.chart.tempo = TempoMap(Bpm{60.0 * rate / (4 * frames_per_step)});
  score.chart.has_tempo = true;
  for (const SongPart& section : sections) add_section(score, section);
  // One more bar lets the last chord ring out.
  score.steps += steps_per_bar;
  std::ranges::stable_sort(score.hits, {}, &DemoNote::step);
  normalize(score.chart);
  return score;
}

}  // namespace tactus::demo
