#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "daemon/analysis/mono_blocks.hpp"
#include "daemon/analysis/reports.hpp"
#include "daemon/detection/music_signal.hpp"

namespace tactus {
namespace {

// In pixels.
constexpr int margin = 60;
constexpr int width = 1200;
constexpr int tempo_top = 50;
constexpr int tempo_height = 90;
constexpr int energy_top = tempo_top + tempo_height + 40;
constexpr int energy_height = 60;
constexpr int rows_top = energy_top + energy_height + 40;
constexpr int wave_height = 70;
constexpr int row_height = wave_height + 44;
/// Longer audio gets longer rows, so that the picture stays small enough to open.
constexpr int most_rows = 120;

/// The length of the valid UTF-8 character that `text` starts with, or 0.
std::size_t character_size(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U; };
  const unsigned lead = byte(0);
  if (lead < 0x80) return lead >= 0x20 ? 1 : 0;
  const std::size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
  unsigned code = lead & (0xffU >> (size + 1));
  for (std::size_t i = 1; i < size; ++i) {
    if ((byte(i) & 0xc0U) != 0x80) return 0;
    code = code << 6U | (byte(i) & 0x3fU);
  }
  const unsigned least = size == 2 ? 0x80 : size == 3 ? 0x800 : 0x10000;
  const bool allowed =
      code < 0xd800 || (code >= 0xe000 && code < 0xfffe) || (code >= 0x10000 && code <= 0x10ffff);
  return lead >= 0xc2 && lead <= 0xf4 && code >= least && allowed ? size : 0;
}

/// A file's name may hold any bytes, and one that XML forbids would spoil the whole picture.
std::string escaped(std::string_view text) {
  std::string xml;
  while (!text.empty()) {
    const std::size_t size = character_size(text);
    if (text[0] == '&' || text[0] == '<' || text[0] == '>') {
      xml += fmt::format("&#{};", static_cast<int>(text[0]));
    } else {
      xml += size > 0 ? text.substr(0, size) : "?";
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return xml;
}

std::string label(double x, int y, std::string_view anchor, const std::string& text) {
  return fmt::format("<text x='{:.1f}' y='{}' text-anchor='{}'>{}</text>\n", x, y, anchor, text);
}

std::string clock_text(double seconds) {
  const auto whole = std::lround(seconds);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string draw_tempo(std::span<const MarkedBeat> beats, double seconds) {
  std::string svg = fmt::format("<rect x='{}' y='{}' width='{}' height='{}' fill='#f2f4f7'/>\n", margin,
                                tempo_top, width, tempo_height);
  for (int quarter = 0; quarter <= 4; ++quarter) {
    svg += label(margin + width * quarter / 4.0, tempo_top + tempo_height + 14, "middle",
                 clock_text(seconds * quarter / 4));
  }
  if (beats.empty()) return svg;
  const double low = std::floor(std::ranges::min(beats, {}, &MarkedBeat::bpm).bpm.value) - 2;
  const double high = std::ceil(std::ranges::max(beats, {}, &MarkedBeat::bpm).bpm.value) + 2;
  svg += label(margin - 6, tempo_top + 10, "end", fmt::format("{}", high));
  svg += label(margin - 6, tempo_top + tempo_height / 2 + 4, "end", "BPM");
  svg += label(margin - 6, tempo_top + tempo_height, "end", fmt::format("{}", low));
  svg += "<path class='tempo' d='";
  for (std::size_t i = 0; i < beats.size(); ++i) {
    if (i > 0 && i + 1 < beats.size() && beats[i].bpm == beats[i - 1].bpm) continue;
    svg += fmt::format(fmt::runtime(i == 0 ? "M{:.1f} {:.1f}" : "H{:.1f}V{:.1f}"),
                       margin + to_seconds(beats[i].time) / seconds * width,
                       tempo_top + (high - beats[i].bpm.value) / (high - low) * tempo_height);
  }
  return svg + "'/>\n";
}

/// A block for each energy, as high as that and coloured by the signal before it.
std::string draw_energy(std::span<const Cue> signals, double seconds) {
  const auto x_of = [&](Position time) { return margin + std::min(to_seconds(time) / seconds, 1.0) * width; };
  const auto is_energy = [](const Cue& cue) { return signal_of(cue.id) == MusicSignal::energy; };
  std::string svg = label(margin - 6, energy_top + energy_height / 2 + 4, "end", "Energy");
  std::string_view kind = "song";
  for (auto cue = signals.begin(); cue != signals.end(); ++cue) {
    const MusicSignal signal = signal_of(cue->id).value_or(MusicSignal::section);
    if (signal < MusicSignal::energy) kind = name_of(signal);
    if (signal != MusicSignal::energy) continue;
    const auto next = std::find_if(cue + 1, signals.end(), is_energy);
    const double height = std::max(energy_in(cue->arguments) * energy_height, 1.0);
    svg +=
        fmt::format("<rect class='section {}' x='{:.1f}' y='{:.1f}' width='{:.1f}' height='{:.1f}'/>\n", kind,
                    x_of(cue->time), energy_top + energy_height - height,
                    x_of(next == signals.end() ? at_seconds(seconds) : next->time) - x_of(cue->time), height);
    if (kind == "drop") kind = "song";
  }
  for (const Cue& cue : signals) {
    if (const auto signal = signal_of(cue.id); signal && signal < MusicSignal::energy)
      svg += label(x_of(cue.time), energy_top - 4, "start", std::string(name_of(*signal)));
  }
  return svg;
}

struct Spot {
  double x = 0;
  int top = 0;
};

Spot spot_of(Position time, double row_seconds) {
  const double rows = std::max(to_seconds(time), 0.0) / row_seconds;
  return {margin + (rows - std::floor(rows)) * width, rows_top + static_cast<int>(rows) * row_height};
}

/// Under the waveform, what starts at each time.
std::string draw_signals(std::span<const Cue> signals, double row_seconds) {
  std::string svg;
  std::string words;
  for (std::size_t i = 0; i < signals.size(); ++i) {
    const Cue& cue = signals[i];
    const MusicSignal signal = signal_of(cue.id).value_or(MusicSignal::section);
    if (signal < MusicSignal::energy) words += fmt::format("{} ", name_of(signal));
    if (signal == MusicSignal::section) words += "section, ";
    if (signal == MusicSignal::energy && !words.empty())
      words += fmt::format("energy {:.2f}", energy_in(cue.arguments));
    if (words.empty() || (i + 1 < signals.size() && signals[i + 1].time == cue.time)) continue;
    const auto [x, top] = spot_of(cue.time, row_seconds);
    svg += label(x, top + wave_height + 13, x > width ? "end" : "start", std::exchange(words, {}));
  }
  return svg;
}

std::string draw_waveform(SampleSource& song, int rows, double row_seconds) {
  std::vector<float> peaks(static_cast<std::size_t>(rows) * width);
  const double pixels_per_frame = width / row_seconds / song.format().rate;
  double frame = 0;
  analysis::for_each_mono_block(song, [&](std::span<const float> samples, double /*share*/) {
    for (const float sample : samples) {
      float& peak = peaks[std::min(static_cast<std::size_t>(frame++ * pixels_per_frame), peaks.size() - 1)];
      peak = std::max(peak, std::min(std::abs(sample), 1.0F));
    }
  });
  const float scale = wave_height / 2.0F / std::max(std::ranges::max(peaks), 1e-3F);
  std::string svg;
  for (int row = 0; row < rows; ++row) {
    const int middle = rows_top + row * row_height + wave_height / 2;
    svg += label(margin - 6, middle + 4, "end", clock_text(row * row_seconds)) + "<path class='wave' d='";
    for (int x = 0; x < width; ++x) {
      const auto height = std::lround(peaks[row * width + x] * scale);
      if (height > 0) svg += fmt::format("M{}.5 {}v{}", margin + x, middle - height, 2 * height);
    }
    svg += "'/>\n";
  }
  return svg;
}

std::string draw_beats(std::span<const MarkedBeat> beats, double row_seconds) {
  std::string svg;
  for (const MarkedBeat& beat : beats) {
    const auto [x, top] = spot_of(beat.time, row_seconds);
    const bool downbeat = beat.beat_in_bar == 0;
    svg +=
        fmt::format("<path class='{}' d='M{:.1f} {}v{}'/>\n", downbeat ? "bar" : "beat", x, top, wave_height);
    if (downbeat) svg += label(x, top - 4, "middle", std::to_string(beat.bar));
  }
  return svg;
}

}  // namespace

std::string draw_svg(const std::string& title, SampleSource& song, std::span<const MarkedBeat> beats,
                     std::span<const Cue> signals) {
  const double seconds = to_seconds(song.format().length());
  const double row_seconds = 15 * std::ceil(seconds / 15 / most_rows);
  const auto rows = static_cast<int>(std::ceil(seconds / row_seconds));
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} {1}' width='{0}' height='{1}' "
      "font-family='sans-serif' font-size='11'>\n<!-- {7} -->\n"
      "<style>path{{fill:none}}.wave{{stroke:#a9b4c2}}.beat{{stroke:#1f6fd0}}"
      ".bar{{stroke:#d1362f;stroke-width:2}}.tempo{{stroke:#1f6fd0;stroke-width:2}}"
      ".section{{stroke:white}}.song{{fill:#7fa6d6}}.break{{fill:#b9c0c9}}.build{{fill:#f0b34a}}"
      ".drop{{fill:#d1362f}}</style>\n"
      "<rect width='100%' height='100%' fill='white'/>\n<text x='{2}' y='30' "
      "font-size='17'>{3}</text>\n{4}{5}{6}</svg>\n",
      width + margin * 3 / 2, rows_top + rows * row_height, margin, escaped(title),
      draw_tempo(beats, seconds) + draw_energy(signals, seconds), draw_waveform(song, rows, row_seconds),
      draw_beats(beats, row_seconds) + draw_signals(signals, row_seconds), blank_checksum);
}

}  // namespace tactus
