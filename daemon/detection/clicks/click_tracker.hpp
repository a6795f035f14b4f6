#pragma once

#include "daemon/detection/clicks/click_sounds.hpp"
#include "daemon/detection/detector.hpp"
#include "daemon/detection/evidence.hpp"

namespace tactus::detect {

/// Follows a train of clicks: like sounds, evenly spaced, with nothing else between them. The network does
/// not take those for music, and this stands in for it until it hears some. Allocates nothing.
class ClickTracker {
 public:
  /// Returns how many clicks this frame adds to the end of `clicks()`: one as a train goes on, and all of
  /// them as it starts. `bands` is the frame's wide spectrum, and `evidence` what the network makes of it.
  std::size_t next(Frame frame, const Bands& bands, const Evidence& evidence);

  /// The latest clicks of the train, the oldest first.
  std::span<const Hit> clicks() const { return clicks_.all(); }
  /// Counts beats from the train's first click to its latest. A click may be missing.
  std::int64_t latest_beat() const { return beats_[clicks().size() - 1]; }
  /// The pulse at the end of the frame, for as long as it stands in for the network's.
  std::optional<HeardPulse> pulse() const;

 private:
  class LatestHits {
   public:
    std::span<const Hit> all() const { return std::span{hits_}.first(size_); }
    void clear() { size_ = 0; }
    void add(const Hit& hit);

   private:
    std::array<Hit, compared_hits> hits_{};
    std::size_t size_ = 0;
  };

  double now() const { return static_cast<double>(frames_) * frame_seconds; }
  bool hears_music() const;
  bool extend(const Hit& hit);
  std::size_t start();
  void add(const Hit& click, std::int64_t beat);
  void count_bars();

  HitFinder finder_;
  LatestHits hits_;
  LatestHits clicks_;
  std::array<std::int64_t, compared_hits> beats_{};  ///< Of each of `clicks_`.
  bool running_ = false;
  double period_ = 0;
  int beats_in_bar_ = 4;
  std::int64_t downbeat_ = 0;  ///< Any beat that starts a bar.

  std::int64_t frames_ = 0;
  float certainty_ = 0;     ///< The network's, of a beat in music, as a running mean.
  double music_since_ = 0;  ///< When it last was not certain.
};

}  // namespace tactus::detect
