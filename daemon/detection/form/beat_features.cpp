#include "daemon/detection/form/beat_features.hpp"

#include "daemon/detection/running_mean.hpp"

namespace tactus::detect {
namespace {

constexpr std::array lags{1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 32};
// A beat is also compared with the most alike of those so long before it.
constexpr int nearest_memory = 24;
constexpr int longest_memory = 128;

using Twelve = Values<12>;

template <int size>
class Likeness {
 public:
  /// At each lag, and at its best.
  Values<lags.size() + 1> next(const Values<size>& values) {
    const auto alike = [&](int lag) {
      return lag > beats_ ? 0 : 1 / (1 + (values - past_[(beats_ - lag) % longest_memory]).square().sum());
    };
    Values<lags.size() + 1> result = Values<lags.size() + 1>::Zero();
    std::ranges::transform(lags, result.data(), alike);
    float& best = result[lags.size()];
    for (int lag = nearest_memory; lag <= longest_memory; ++lag) best = std::max(best, alike(lag));
    past_[beats_++ % longest_memory] = values;
    return result * 3 - 1;
  }
  void restart() { beats_ = 0; }

 private:
  std::array<Values<size>, longest_memory> past_;
  std::int64_t beats_ = 0;
};

/// How far the last few bars are from the last minute.
class Drift {
 public:
  float next(const Twelve& values) {
    return 2 * (recent_.next(values) - usual_.next(values)).matrix().norm();
  }

 private:
  RunningMean<12> recent_{12};
  RunningMean<12> usual_{96};
};

Twelve unit(const Twelve& values) { return centred(values) / (centred(values).matrix().norm() + 0.1F); }

/// How well the notes fit the earlier ones, up by 0 to 11 semitones.
Twelve intervals(const Twelve& notes, const Twelve& before) {
  Values<24> twice;
  twice << notes, notes;
  Twelve fits;
  for (int up = 0; up < 12; ++up) fits[up] = (twice.segment<12>(up) * before).sum();
  return fits * 1.5F;
}

struct Means {
  RunningMean<12> timbre{16};
  RunningMean<12> key{48};
  Drift timbre_drift, chroma_drift;
  Twelve last_bass = Twelve::Zero();
};

}  // namespace

struct BeatFeatures::Parts {
  Means means;
  Likeness<12> timbres, chromas, basses;
  Likeness<12 * BeatSound::slots> rhythms;
};

BeatFeatures::BeatFeatures() : parts_(std::make_unique<Parts>()) {}
BeatFeatures::~BeatFeatures() = default;

void BeatFeatures::restart() {
  parts_->means = {};
  for (auto* likeness : {&parts_->timbres, &parts_->chromas, &parts_->basses}) likeness->restart();
  parts_->rhythms.restart();
}

Network<OfBeats>::Input BeatFeatures::next(const BeatSound& sound, double seconds) {
  auto& [means, timbres, chromas, basses, rhythms] = *parts_;
  Eigen::Array<float, std::tuple_size_v<Texture>, BeatSound::slots> slots;
  for (int slot = 0; slot < BeatSound::slots; ++slot) std::ranges::copy(sound.texture(slot), &slots(0, slot));
  const Twelve timbre = slots.topRows<12>().rowwise().mean();
  const Values<12 * BeatSound::slots> rhythm = slots.middleRows<12>(12).reshaped();
  // The long window still holds the last beat's notes in the first slot.
  const Twelve chroma = unit(slots.block<12, 3>(24, 1).rowwise().mean());
  const Twelve bass = unit(slots.block<12, 3>(36, 1).rowwise().mean());
  const Twelve key = unit(means.key.next(chroma));

  Network<OfBeats>::Input input{};
  Eigen::Map<Values<OfBeats::inputs>>(input.data()) << grouped<2>(rhythm) * 6,
      (timbre - means.timbre.next(timbre)) * 1.5F, intervals(bass, means.last_bass), intervals(chroma, key),
      intervals(bass, key), static_cast<float>(std::log(seconds * 2) * 2), timbres.next(timbre * 1.2F),
      rhythms.next(rhythm * 3), chromas.next(chroma * 1.5F), basses.next(bass * 1.5F),
      means.timbre_drift.next(centred(timbre)), means.chroma_drift.next(chroma);
  means.last_bass = bass;
  return input;
}

}  // namespace tactus::detect
