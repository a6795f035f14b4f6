#include "daemon/detection/detector.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "daemon/detection/level_meter.hpp"
#include "daemon/detection/tracker.hpp"
#include "lib/time/text.hpp"

namespace tactus {

using namespace detect;

TrackerKind detect::tracker_named(const std::string& name) {
  if (name.empty() || name == "network") return TrackerKind::network;
  if (name == "aubio") return TrackerKind::aubio;
  throw Error("there is no tracker " + in_quotes(name) + ": choose network or aubio");
}

struct Detector::Parts {
  float gain;
  std::unique_ptr<Tracker> tracker;
  Framer framer;
  Spectrum spectrum;
  LevelMeter meter;
  std::int64_t frames = 0;
};

Detector::Detector(const ListenSettings& settings, int input_rate)
    : parts_(new Parts{static_cast<float>(std::pow(10, settings.gain_db / 20)),
                       tracker_named(settings.tracker) == TrackerKind::aubio ? make_aubio_tracker()
                                                                             : make_network_tracker(),
                       Framer(input_rate)}) {}

Detector::~Detector() = default;

void Detector::feed(std::span<const float> samples, std::vector<Estimate>& estimates) {
  Parts& p = *parts_;
  const auto take = [&](Frame frame) {
    const Bands& bands = p.spectrum.next(frame);
    Estimate& estimate = estimates.emplace_back();
    estimate.heard = Position{++p.frames * estimate_interval};
    estimate.levels = p.meter.next(frame, bands);
    p.tracker->next(frame, bands, estimate);
  };
  // In short pieces, so that clipping is reported with the frames that have it.
  while (!samples.empty()) {
    const auto piece = samples.first(std::min<std::size_t>(samples.size(), 1024));
    p.meter.watch(piece);
    p.framer.feed(piece, p.gain, take);
    samples = samples.subspan(piece.size());
  }
}

}  // namespace tactus
