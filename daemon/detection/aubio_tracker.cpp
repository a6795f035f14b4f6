#include <aubio/aubio.h>

#include <algorithm>

#include "daemon/detection/tracker.hpp"

namespace tactus::detect {
namespace {

/// aubio is tuned for hops of 512 samples at 44.1 kHz. This is as long.
constexpr uint_t hop = 279;
constexpr uint_t window = 512;

class AubioTracker : public Tracker {
 public:
  void next(Frame frame, const Bands& /*bands*/, Estimate& estimate) override {
    for (const float sample : frame) {
      pending_[samples_++ % hop] = sample;
      if (samples_ % hop == 0) take_hop();
    }
    if (period_ == 0) return;
    const double beats = (now() - last_beat_) / period_;
    // aubio's own confidence is as high on noise as on music, so only a missing beat lowers this one.
    estimate.pulse = {
        .phase = fraction(beats), .bpm = {60 / period_}, .confidence = beats < 3 ? 0.7F : 0, .music = 1};
  }

 private:
  double now() const { return static_cast<double>(samples_) / sample_rate; }

  /// aubio's BPM reads high and its sample counter wraps, so only the place of a beat in its hop is used.
  void take_hop() {
    const fvec_t input{hop, pending_.data()};
    smpl_t beat = 0;
    fvec_t output{1, &beat};
    aubio_tempo_do(tempo_.get(), &input, &output);
    if (beat == 0) return;
    const double time = now() - (1 - fraction(beat)) * hop / sample_rate;
    const double gap = time - last_beat_;
    last_beat_ = time;
    if (gap < 0.2 || gap > 1.5) return;
    // One odd gap is a jump in phase, and no new tempo.
    std::shift_right(gaps_.begin(), gaps_.end(), 1);
    gaps_[0] = gap;
    auto sorted = gaps_;
    std::ranges::sort(sorted);
    period_ = sorted[1];
  }

  std::unique_ptr<aubio_tempo_t, void (*)(aubio_tempo_t*)> tempo_{
      new_aubio_tempo("default", window, hop, sample_rate), del_aubio_tempo};
  std::array<float, hop> pending_{};
  std::uint64_t samples_ = 0;
  double last_beat_ = -10;
  std::array<double, 3> gaps_{};
  double period_ = 0;
};

}  // namespace

std::unique_ptr<Tracker> make_aubio_tracker() { return std::make_unique<AubioTracker>(); }

}  // namespace tactus::detect
