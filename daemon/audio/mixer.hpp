// What the output callback does: it copies samples from rings and applies frame-stamped commands.
#pragma once

#include <array>
#include <atomic>
#include <span>
#include <vector>

#include "daemon/actions/sound_command.hpp"
#include "daemon/audio/realtime.hpp"

namespace tactus {

/// Decoded audio on its way to the callback. Its n-th frame belongs to the stream's frame `first + n`.
struct Voice {
  Voice(std::int64_t first_frame, std::size_t room) : first(first_frame), frames(room) {}

  const std::int64_t first;
  Ring<StereoFrame> frames;           ///< From the decode thread to the callback.
  std::atomic<bool> retired = false;  ///< Set by the callback, as the last thing that it does with the voice.
  std::atomic<bool> abandoned = false;  ///< Set when its stream is lost: there is no use in decoding more.
};

class Mixer {
 public:
  static constexpr std::size_t max_voices = 80;

  /// From `frame` on, `voice` alone sounds; it may be null. It must live until it is retired.
  struct Switch {
    std::int64_t frame = 0;
    Voice* voice = nullptr;
  };
  using Order = std::variant<Switch, Click, SetVolume>;

  explicit Mixer(int rate);

  /// The length of a fade. A voice's `first` is this much before its switch.
  std::int64_t fade_frames() const { return fade_; }
  /// For the engine's thread. False if the ring is full.
  bool push(const Order& order) { return orders_.push(order); }
  /// Buffers in which a voice had run dry. Thread-safe.
  std::uint64_t take_underruns() { return underruns_.exchange(0); }

  /// For the callback: the stream's frames from `first` on.
  void render(std::int64_t first, std::span<StereoFrame> out) TACTUS_REALTIME;

 private:
  static constexpr std::size_t block = 256;

  struct Playing {
    Voice* voice = nullptr;
    std::int64_t next = 0;  ///< The stream's frame at the head of its ring.
    std::int64_t stop = INT64_MAX;
    std::int64_t level = 0;  ///< From 0 to `fade_`.
  };

  void obey(const Order& order);
  /// False once the voice is over.
  bool add_voice(Playing& playing, std::int64_t first, std::span<StereoFrame> out);
  void add_clicks(std::int64_t first, std::span<StereoFrame> out);
  void apply_volume(std::int64_t first, std::span<StereoFrame> out);

  const std::int64_t fade_;
  const std::array<std::vector<float>, 2> click_sounds_;  ///< Plain, and accented.
  Ring<Order> orders_{1024};
  std::atomic<std::uint64_t> underruns_ = 0;

  // The callback's own.
  std::array<Playing, max_voices> playing_{};
  std::array<std::optional<Click>, 32> clicks_{};
  std::array<StereoFrame, block> scratch_{};
  float gain_ = 0;
  SetVolume volume_{0};
  std::optional<SetVolume> next_volume_;
};

}  // namespace tactus
