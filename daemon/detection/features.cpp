#include "daemon/detection/features.hpp"

#include <aubio/aubio.h>

#include <Eigen/Core>
#include <algorithm>
#include <numbers>

namespace tactus::detect {
namespace {

template <int size>
using Values = Eigen::Array<float, size, 1>;

constexpr int wide_window = 1024;
constexpr int semitone_window = 2048;

/// Band n rises from edge n to edge n + 1 and falls to edge n + 2. Edges are in FFT bins.
double band_edge(Spectrum::Scale scale, int n) {
  if (scale == Spectrum::Scale::wide) return 9 * std::pow(480.0 / 9, n / (band_count + 1.0)) - 8;
  return 440 * std::exp2((n + 44 - 69) / 12.0) * semitone_window / sample_rate;
}

struct Triangle {
  int first_bin = 0;
  Eigen::ArrayXf weights;
};

Triangle triangle(Spectrum::Scale scale, int band) {
  const double centre = band_edge(scale, band + 1);
  const double below = std::max(centre - band_edge(scale, band), 1.0);
  const double above = std::max(band_edge(scale, band + 2) - centre, 1.0);
  const int first = static_cast<int>(centre - below) + 1;
  Eigen::ArrayXf weights(static_cast<int>(centre + above) - first + 1);
  for (int i = 0; i < weights.size(); ++i) {
    const double offset = first + i - centre;
    weights[i] = static_cast<float>(std::min(1 + offset / below, 1 - offset / above));
  }
  return {first, weights / weights.sum()};
}

/// An exponential mean that is unbiased from its first value on.
template <int size>
class RunningMean {
 public:
  explicit RunningMean(float frames) : share_(1 / frames) {}

  const Values<size>& next(const Values<size>& values) {
    // The offset keeps a long silence from decaying into denormal numbers, which are slow.
    weight_ += share_ * (1 - weight_);
    mean_ += (values + 1e-20F - mean_) * (share_ / weight_);
    return mean_;
  }

 private:
  float share_;
  float weight_ = 0;
  Values<size> mean_ = Values<size>::Zero();
};

Values<band_count> compress(const Bands& bands, RunningMean<1>& level) {
  const Eigen::Map<const Values<band_count>> magnitudes(bands.data());
  const float mean = level.next(Values<1>::Constant(magnitudes.mean()))[0];
  return (1 + magnitudes * (6 / (mean + 1e-5F))).log();
}

auto by_octave(const Values<band_count>& semitones) {
  return Eigen::Map<const Eigen::Array<float, 12, 4>>(semitones.data());
}

}  // namespace

double band_hertz(int band) { return band_edge(Spectrum::Scale::wide, band + 1) * sample_rate / wide_window; }

struct Spectrum::Parts {
  explicit Parts(int size)
      : fft(new_aubio_fft(static_cast<uint_t>(size)), del_aubio_fft),
        window(size),
        history(Eigen::ArrayXf::Zero(size)),
        windowed(size),
        transform(size),
        magnitudes(Eigen::ArrayXf::Zero(size / 2)) {}

  std::unique_ptr<aubio_fft_t, void (*)(aubio_fft_t*)> fft;
  Eigen::ArrayXf window, history, windowed, transform, magnitudes;
  std::array<Triangle, band_count> triangles;
  Bands bands{};
};

Spectrum::Spectrum(Scale scale)
    : parts_(std::make_unique<Parts>(scale == Scale::wide ? wide_window : semitone_window)) {
  const auto size = static_cast<int>(parts_->window.size());
  for (int i = 0; i < size; ++i) {
    parts_->window[i] = static_cast<float>((1 - std::cos(2 * std::numbers::pi * i / size)) * 2 / size);
  }
  for (int band = 0; band < band_count; ++band) parts_->triangles[band] = triangle(scale, band);
}

Spectrum::~Spectrum() = default;

const Bands& Spectrum::next(Frame frame) {
  Parts& p = *parts_;
  float* const end = p.history.data() + p.history.size();
  std::ranges::copy(frame, std::copy(p.history.data() + frame_samples, end, p.history.data()));
  p.windowed = p.history * p.window;

  const auto size = static_cast<uint_t>(p.history.size());
  const fvec_t input{size, p.windowed.data()};
  fvec_t output{size, p.transform.data()};
  aubio_fft_do_complex(p.fft.get(), &input, &output);

  // aubio gives the real parts upwards from bin 0, then the imaginary parts downwards to bin 1.
  const auto bins = p.triangles.back().first_bin + p.triangles.back().weights.size();
  p.magnitudes.segment(1, bins) =
      (p.transform.segment(1, bins).square() + p.transform.tail(bins).reverse().square()).sqrt();
  for (int band = 0; band < band_count; ++band) {
    const auto& [first_bin, weights] = p.triangles[band];
    p.bands[band] = (p.magnitudes.segment(first_bin, weights.size()) * weights).sum();
  }
  return p.bands;
}

struct FeatureExtractor::Parts {
  Spectrum semitones{Spectrum::Scale::semitones};
  RunningMean<1> band_level{3 * frame_rate};
  RunningMean<1> note_level{3 * frame_rate};
  RunningMean<band_count> held_notes{12};
  RunningMean<12> recent_chroma{3};
  std::array<RunningMean<12>, 4> past_chroma{RunningMean<12>{8}, RunningMean<12>{20}, RunningMean<12>{50},
                                             RunningMean<12>{120}};
  Values<band_count> previous = Values<band_count>::Zero();
  Features features{};
};

FeatureExtractor::FeatureExtractor() : parts_(std::make_unique<Parts>()) {}
FeatureExtractor::~FeatureExtractor() = default;

const Features& FeatureExtractor::next(Frame frame, const Bands& wide) {
  Parts& p = *parts_;
  const Values<band_count> bands = compress(wide, p.band_level);
  const Values<band_count> notes = compress(p.semitones.next(frame), p.note_level);
  const Values<band_count> new_notes = (notes - p.held_notes.next(notes)).max(0);
  const Values<12> chroma = by_octave(notes).rowwise().mean() - notes.mean();
  const Values<12> recent = p.recent_chroma.next(chroma);
  Values<4> change;
  for (int i = 0; i < 4; ++i) change[i] = (recent - p.past_chroma[i].next(chroma)).abs().mean();

  Eigen::Map<Values<std::tuple_size_v<Features>>>(p.features.data()) << bands * 0.5F - 0.75F,
      (bands - p.previous).max(0) * 2, chroma, by_octave(new_notes).rowwise().mean() * 3,
      by_octave(new_notes).colwise().mean().transpose() * 3, change * 4;
  p.previous = bands;
  return p.features;
}

}  // namespace tactus::detect
