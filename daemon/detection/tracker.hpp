#pragma once

#include "daemon/detection/detector.hpp"
#include "daemon/detection/spectrum.hpp"

namespace tactus::detect {

/// Hears a pulse in frames. Allocates only when made.
class Tracker {
 public:
  Tracker() = default;
  Tracker(const Tracker&) = delete;
  Tracker& operator=(const Tracker&) = delete;
  virtual ~Tracker() = default;

  /// Gives `estimate` its pulse and detail, at the end of `frame`, whose spectrum is `bands`.
  virtual void next(Frame frame, const Bands& bands, Estimate& estimate) = 0;
};

enum class TrackerKind { network, aubio };

/// The default for an empty name. Throws `Error` for an unknown one.
TrackerKind tracker_named(const std::string& name);

std::unique_ptr<Tracker> make_network_tracker();
std::unique_ptr<Tracker> make_aubio_tracker();

}  // namespace tactus::detect
