#include "daemon/detection/features.hpp"

#include "daemon/detection/running_mean.hpp"

namespace tactus::detect {
namespace {

template <int size>
class Compressor {
 public:
  Values<size> next(const std::array<float, size>& bands) {
    const Eigen::Map<const Values<size>> magnitudes(bands.data());
    level_ = mean_.next(Values<1>::Constant(magnitudes.mean()))[0] + 1e-5F;
    return (1 + magnitudes * (6 / level_)).log();
  }
  float level() const { return level_; }

 private:
  RunningMean<1> mean_{3 * frame_rate};
  float level_ = 1;
};

/// The mean over so many octaves.
template <int octaves>
Values<12> folded(const float& lowest) {
  return Eigen::Map<const Eigen::Array<float, 12, octaves>>(&lowest).rowwise().mean();
}

template <int first, int end>
float decibels(const Bands& bands) {
  return 10 * std::log10(Eigen::Map<const Values<end - first>>(&bands[first]).square().mean() + 1e-14F);
}

}  // namespace

struct FeatureExtractor::Parts {
  Compressor<band_count> bands;
  Compressor<note_count> notes;
  RunningMean<note_count> held_notes{12};
  RunningMean<24> recent_harmony{3};
  std::array<RunningMean<24>, 4> past_harmony{RunningMean<24>{8}, RunningMean<24>{20}, RunningMean<24>{50},
                                              RunningMean<24>{120}};
  Values<band_count> previous = Values<band_count>::Zero();
  Features features{};
  Texture texture{};
};

FeatureExtractor::FeatureExtractor() : parts_(std::make_unique<Parts>()) {}
FeatureExtractor::~FeatureExtractor() = default;

const Features& FeatureExtractor::next(const Bands& wide, const Notes& semitones) {
  Parts& p = *parts_;
  const Values<band_count> bands = p.bands.next(wide);
  const Values<band_count> rises = (bands - p.previous).max(0);
  const Values<note_count> notes = p.notes.next(semitones);
  const Values<note_count> new_notes = (notes - p.held_notes.next(notes)).max(0);
  const Values<12> chroma = folded<4>(notes[12]);
  const Values<12> bass = folded<2>(notes[0]);
  Values<24> harmony;
  harmony << centred(chroma), centred(bass);
  const Values<24> recent = p.recent_harmony.next(harmony);
  Values<8> change;
  for (int i = 0; i < 4; ++i)
    change.segment<2>(2 * i) = grouped<12, 24>((recent - p.past_harmony[i].next(harmony)).abs());
  p.previous = bands;

  Eigen::Map<Values<std::tuple_size_v<Features>>>(p.features.data()) << bands * 0.5F - 0.75F, rises * 2,
      harmony.head<12>(), folded<5>(new_notes[0]) * 3, grouped<12>(new_notes) * 3, change * 4;
  Eigen::Map<Values<std::tuple_size_v<Texture>>>(p.texture.data())
      << grouped<4>(bands) + std::log(p.bands.level()),
      grouped<4>(rises), chroma, bass;
  return p.features;
}

const Texture& FeatureExtractor::texture() const { return parts_->texture; }

Weight weight_of(const Bands& bands, float kick) {
  return {kick, decibels<0, 5>(bands), decibels<10, 33>(bands), decibels<39, band_count>(bands)};
}

}  // namespace tactus::detect
