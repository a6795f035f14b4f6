#include "daemon/analysis/notes/onset_sound.hpp"

#include <numeric>

#include "daemon/detection/fourier.hpp"

namespace tactus::charting {
namespace {

constexpr int sound_window = 2048;
constexpr int bin_count = sound_window / 2;
constexpr float bin_hertz = static_cast<float>(sample_rate) / sound_window;
constexpr int sustain_hop = sample_rate / 40;
constexpr float lowest_key = 30;
/// Pitches are looked for up to 4 kHz.
constexpr int pitch_bins = 340;
/// A pitch is held until it is 10 dB under its loudest.
constexpr float faded = 0.32F;

float key_of(float bin) { return 69 + 12 * std::log2(bin * bin_hertz / 440); }

/// The ear makes less of the bass.
float ear_weight(int bin) {
  const float hertz = static_cast<float>(bin) * bin_hertz;
  return hertz / (hertz + 250);
}

/// The power of a partial, which the window spreads over some bins.
float power_near(std::span<const float> spectrum, int bin) {
  const auto bins = spectrum.subspan(bin - 1, 3);
  return std::inner_product(bins.begin(), bins.end(), bins.begin(), 0.0F);
}

/// Whether a steady partial is at `bin`. A drum's is wider, since it dies or slides within the window.
bool is_partial(std::span<const float> spectrum, int bin) {
  const float top = spectrum[bin];
  return top >= spectrum[bin - 1] && top > spectrum[bin + 1] &&
         std::min(spectrum[bin - 3], spectrum[bin + 3]) < 0.12F * top;
}

class OnsetListener {
 public:
  explicit OnsetListener(std::span<const float> samples) : samples_(samples) {
    for (std::ptrdiff_t middle = 0; middle < std::ssize(samples); middle += sustain_hop) {
      const std::vector<float> bins = fourier_.around(samples, middle);
      course_.emplace_back(bins.begin(), bins.begin() + pitch_bins + 2);
    }
    for (int bin = 1; bin < bin_count; ++bin) keys_[bin] = key_of(static_cast<float>(bin));
  }

  Onset describe(const Rise& rise) {
    const std::vector<float> before = fourier_.around(samples_, rise.sample - sound_window / 2);
    // A drum is over too soon for a window that only begins with it, and a pitch is clear only in such a one.
    const std::vector<float> attack = gain(before, fourier_.around(samples_, rise.sample + sound_window / 5));
    const std::vector<float> body = fourier_.around(samples_, rise.sample + sound_window * 5 / 8);
    Onset onset{.clarity = rise.clarity};
    take_timbre(onset, attack);
    take_pitch(onset, rise, attack, body, gain(before, body));
    return onset;
  }

 private:
  static std::vector<float> gain(std::span<const float> before, std::vector<float> after) {
    for (int bin = 0; bin < bin_count; ++bin) {
      // Vibrato moves a partial to the next bin, where that is less than half a semitone away.
      const bool may_waver = bin >= 36 && bin + 1 < bin_count;
      const float was = may_waver ? std::ranges::max(before.subspan(bin - 1, 3)) : before[bin];
      after[bin] = std::max(after[bin] - was, 0.0F) * ear_weight(bin);
    }
    return after;
  }

  void take_timbre(Onset& onset, std::span<const float> attack) const {
    auto& powers = onset.timbre;
    const auto last = static_cast<float>(powers.size() - 1);
    for (int bin = 3; bin < bin_count; ++bin) {
      const float place = std::clamp(keys_[bin] - lowest_key + 0.5F, 0.0F, last);
      powers[static_cast<std::size_t>(place)] += attack[bin] * attack[bin];
    }
    const auto power_of = [&](std::ptrdiff_t from, std::ptrdiff_t to) {
      return std::accumulate(powers.begin() + from, powers.begin() + to, 0.0F);
    };
    const float total = power_of(0, std::ssize(powers));
    if (total <= 0) return;
    for (int key = 0; key < std::ssize(powers); key += 6)
      onset.loudness += std::pow(power_of(key, key + 6), 0.3F);
    // Under 150 Hz, and over 1.5 kHz.
    onset.is_broad = std::min(power_of(0, 20), power_of(60, std::ssize(powers))) > 0.03F * total;
    for (std::size_t key = 0; key < powers.size(); ++key) {
      onset.height += (lowest_key + static_cast<float>(key)) * powers[key] / total;
      powers[key] = std::sqrt(powers[key] / total);
    }
  }

  void take_pitch(Onset& onset, const Rise& rise, std::span<const float> attack, std::span<const float> body,
                  std::span<const float> fresh) const {
    const auto is_new_partial = [&](int bin) {
      return bin >= 4 && is_partial(body, bin) && fresh[bin] > 0.3F * body[bin] * ear_weight(bin);
    };
    int top = 0;
    for (int bin = 0; bin < pitch_bins; ++bin) {
      if (fresh[bin] > fresh[top] && is_new_partial(bin)) top = bin;
    }
    const float all = std::inner_product(attack.begin(), attack.end(), attack.begin(), 0.0F);
    if (top == 0 || power_near(fresh, top) < 0.1F * all) return;
    const Duration held = sustain(rise, top);
    // A kick drum rings for a moment.
    if (static_cast<float>(top) * bin_hertz < 120 && held < std::chrono::milliseconds{130}) return;

    // The strongest partial may be an overtone.
    const float exact = centre_of(body, top);
    float fundamental = exact;
    for (const float harmonic : {2.0F, 3.0F, 4.0F}) {
      const auto bin = static_cast<int>(exact / harmonic);
      for (const int at : {bin, bin + 1}) {
        if (is_new_partial(at) && fresh[at] > 0.4F * fresh[top]) fundamental = exact / harmonic;
      }
    }
    onset.is_pitched = true;
    onset.height = key_of(fundamental);
    onset.held = held;
  }

  static float centre_of(std::span<const float> spectrum, int bin) {
    const float below = spectrum[bin - 1];
    const float above = spectrum[bin + 1];
    return static_cast<float>(bin) + 2 * (above - below) / (below + 2 * spectrum[bin] + above);
  }

  /// Until the partial fades, or is struck again.
  Duration sustain(const Rise& rise, int bin) const {
    const std::ptrdiff_t first = (rise.sample + sound_window / 2) / sustain_hop + 1;
    const std::ptrdiff_t end = std::min<std::ptrdiff_t>(
        std::ssize(course_), first + longest_held.count() * sample_rate / sustain_hop);
    float loudest = 0;
    float trough = 0;
    std::ptrdiff_t frame = first;
    for (; frame < end; ++frame) {
      const float level = std::sqrt(power_near(course_[frame], bin));
      if (level < faded * loudest || (trough < 0.8F * loudest && level > 1.5F * trough)) break;
      trough = level > loudest ? level : std::min(trough, level);
      loudest = std::max(loudest, level);
    }
    return from_seconds(static_cast<double>((frame - 1) * sustain_hop - rise.sample) / sample_rate);
  }

  std::span<const float> samples_;
  detect::Fourier fourier_{sound_window};
  std::vector<std::vector<float>> course_;  ///< The spectrum at each `sustain_hop`.
  std::array<float, bin_count> keys_{};
};

}  // namespace

std::vector<Onset> describe_onsets(std::span<const float> samples, std::span<const Rise> rises) {
  OnsetListener listener(samples);
  std::vector<Onset> onsets;
  onsets.reserve(rises.size());
  for (const Rise& rise : rises) onsets.push_back(listener.describe(rise));
  return onsets;
}

}  // namespace tactus::charting
