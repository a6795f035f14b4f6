#include <algorithm>

#include "daemon/detection/bar_filter.hpp"
#include "daemon/detection/beat_filter.hpp"
#include "daemon/detection/clicks/click_tracker.hpp"
#include "daemon/detection/tracker.hpp"

namespace tactus::detect {
namespace {

/// Of each frame in the running confidence.
constexpr float share = 0.05F;

class NetworkTracker : public Tracker {
 public:
  HeardPulse next(Frame frame, const Bands& bands) override {
    const Evidence evidence = network_.next(features_.next(frame, bands));
    const auto [phase, bpm] = beats_.next(evidence);
    const int bar_beat = bars_.next(evidence, phase);
    agreement_ += share * (evidence.agreement(phase) - agreement_);
    music_ += share * (evidence.music - music_);

    const bool clicked = clicks_.next(frame, bands, evidence) > 0;
    if (const std::optional<HeardPulse> pulse = clicks_.pulse()) {
      // Music that follows the clicks most likely carries on their count.
      if (clicked) {
        beats_.assume({pulse->phase, pulse->bpm});
        bars_.assume(bar_beat_of(pulse->beat_in_bar, pulse->beats_in_bar), pulse->phase);
      }
      return *pulse;
    }
    return {phase, bpm, beat_in_bar(bar_beat), beats_in_bar(bar_beat), std::clamp(agreement_, 0.0F, 1.0F),
            music_};
  }

 private:
  FeatureExtractor features_;
  Network network_;
  BeatFilter beats_;
  BarFilter bars_;
  ClickTracker clicks_;
  float agreement_ = 0;
  float music_ = 0;
};

}  // namespace

std::unique_ptr<Tracker> make_network_tracker() { return std::make_unique<NetworkTracker>(); }

}  // namespace tactus::detect
