// The audio callback, and the rings that join it to the other threads.
#pragma once

#include "daemon/actions/stamp.hpp"
#include "daemon/audio/mixer.hpp"
#include "daemon/media/mono.hpp"

namespace tactus {

/// Mono input, numbered so that a gap can be seen.
struct InputBlock {
  std::int64_t frame = 0;
  std::size_t count = 0;
  std::array<float, 256> samples{};
};

/// One open stream of a device, in or out. It outlives the device's use of it.
class Stream {
 public:
  struct Layout {
    std::string device;
    int rate = 0;
    int channels = 0;
    bool input = false;
    std::optional<int> input_channel;  ///< Without one, the first two are mixed.
    Duration stated_latency{};
  };

  /// What the device tells the callback.
  struct Buffer {
    const float* input = nullptr;
    float* output = nullptr;
    std::size_t frames = 0;
    double latency_seconds = 0;  ///< Between the callback and the converter, if the device knows.
    bool xrun = false;
    bool latency_is_measured = false;  ///< So it is true even at or below zero.
  };

  explicit Stream(Layout layout);

  /// The audio callback.
  void process(const Buffer& buffer, DaemonTime now) TACTUS_REALTIME;

  /// Set it before the stream starts.
  void set_stated_latency(Duration latency) { layout_.stated_latency = latency; }
  const Layout& layout() const { return layout_; }
  Mixer& mixer() { return mixer_; }
  /// For the engine's thread: the voices that the mixer may be using. They live as long as the callback can
  /// run.
  std::vector<std::shared_ptr<Voice>>& voices() { return voices_; }
  /// For the engine's thread.
  Ring<Stamp>& stamps() { return stamps_; }
  /// For the detection thread.
  Ring<InputBlock>& input() { return input_; }
  /// Thread-safe, as is the next. The stamps and the input of the frames that it counts are in their rings.
  std::int64_t frames_done() const { return frame_.load(std::memory_order_acquire); }
  std::uint64_t take_overflows() { return overflows_.exchange(0); }

 private:
  void record(std::int64_t first, std::span<const float> samples);

  Layout layout_;
  std::vector<std::shared_ptr<Voice>> voices_;
  Mixer mixer_;
  Ring<Stamp> stamps_{1024};
  Ring<InputBlock> input_;
  std::atomic<std::int64_t> frame_ = 0;
  std::atomic<std::uint64_t> overflows_ = 0;

  // The callback's own.
  MonoMix mono_;
  bool tells_latency_ = false;
  bool unreported_xrun_ = false;
};

}  // namespace tactus
