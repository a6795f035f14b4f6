#include <aubio/aubio.h>

#include <algorithm>

#include "daemon/detect/beat_line.hpp"
#include "daemon/detect/tracker.hpp"

namespace tactus::detect {
namespace {

/// aubio is tuned for hops of 512 samples at 44.1 kHz. This is as long.
constexpr uint_t hop = 279;
constexpr uint_t window = 512;

class AubioTracker : public Tracker {
 public:
  Pulse next(Frame frame, const Bands& /*bands*/) override {
    for (const float sample : frame) {
      pending_[samples_++ % hop] = sample;
      if (samples_ % hop == 0) take_hop();
    }
    if (line_.size() < 3) return {};
    const double beats = (now() - line_.latest()) / line_.period();
    // aubio's own confidence has no upper bound, and is about 0.1 on clear music.
    const float confidence =
        beats < 3 ? std::clamp(8 * aubio_tempo_get_confidence(tempo_.get()), 0.0F, 1.0F) : 0;
    return {.phase = fraction(beats), .bpm = {60 / line_.period()}, .confidence = confidence, .music = 1};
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
    if (std::abs(gap / line_.period() - 1) > 0.15) line_.restart(gap);
    line_.add(time);
  }

  std::unique_ptr<aubio_tempo_t, void (*)(aubio_tempo_t*)> tempo_{
      new_aubio_tempo("default", window, hop, sample_rate), del_aubio_tempo};
  std::array<float, hop> pending_{};
  std::uint64_t samples_ = 0;
  double last_beat_ = -10;
  BeatLine line_;
};

}  // namespace

std::unique_ptr<Tracker> make_aubio_tracker() { return std::make_unique<AubioTracker>(); }

}  // namespace tactus::detect
