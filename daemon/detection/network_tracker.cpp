#include <algorithm>
#include <utility>

#include "daemon/detection/bar_filter.hpp"
#include "daemon/detection/beat_filter.hpp"
#include "daemon/detection/clicks/click_tracker.hpp"
#include "daemon/detection/features.hpp"
#include "daemon/detection/tracker.hpp"

namespace tactus::detect {
namespace {

/// Of each step in the running confidence.
constexpr float share = 0.14F;
static_assert(BeatFilter::step_frames == OfFrames::stride);

class NetworkTracker : public Tracker {
 public:
  void next(Frame frame, const Bands& bands, Estimate& estimate) override {
    // Neighbouring frames tell nearly the same, so the network is asked about one in three.
    const Features& features = features_.next(bands, semitones_.next(frame));
    const int since_step = std::exchange(frames_, (frames_ + 1) % BeatFilter::step_frames);
    since_step == 0 ? step(features) : network_.pass(features, OfFrames::fine);
    const double since = since_step * frame_seconds;
    const double phase = fraction(belief_.phase + since * belief_.bpm.value / 60);
    const BarPlace place = bars_.next(evidence_, phase);

    const bool clicked = clicks_.next(frame, bands, evidence_) > 0;
    if (const std::optional<HeardPulse> pulse = clicks_.pulse()) {
      // Music that follows the clicks most likely carries on their beat.
      if (clicked) beats_.assume({fraction(pulse->phase - since * pulse->bpm.value / 60), pulse->bpm});
      estimate.pulse = *pulse;
      return;
    }
    estimate.pulse = {phase, belief_.bpm, place.beat, place.beats, std::clamp(agreement_, 0.0F, 1.0F),
                      music_};
    estimate.detail = {features_.texture(), weight_of(bands, evidence_.kick), evidence_.bar};
  }

 private:
  void step(const Features& features) {
    evidence_ = Evidence::from(network_.next(features));
    belief_ = beats_.next(evidence_);
    agreement_ += share * (evidence_.agreement(belief_.phase) - agreement_);
    music_ += share * (evidence_.music - music_);
  }

  Semitones semitones_;
  FeatureExtractor features_;
  Network<OfFrames> network_;
  BeatFilter beats_;
  BarFilter bars_;
  ClickTracker clicks_;
  int frames_ = 0;
  Evidence evidence_{};
  BeatFilter::Belief belief_;
  float agreement_ = 0;
  float music_ = 0;
};

}  // namespace

std::unique_ptr<Tracker> make_network_tracker() { return std::make_unique<NetworkTracker>(); }

}  // namespace tactus::detect
