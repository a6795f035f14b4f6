#pragma once

#include "daemon/detection/detector.hpp"
#include "daemon/detection/features.hpp"

namespace tactus::detect {

/// Hears a pulse in frames. Allocates only when made.
class Tracker {
 public:
  Tracker() = default;
  Tracker(const Tracker&) = delete;
  Tracker& operator=(const Tracker&) = delete;
  virtual ~Tracker() = default;

  /// The pulse at the end of `frame`, whose wide spectrum is `bands`.
  virtual HeardPulse next(Frame frame, const Bands& bands) = 0;
};

enum class TrackerKind { network, aubio };

/// The default for an empty name. Throws `Error` for an unknown one.
TrackerKind tracker_named(const std::string& name);

std::unique_ptr<Tracker> make_network_tracker();
std::unique_ptr<Tracker> make_aubio_tracker();

}  // namespace tactus::detect
