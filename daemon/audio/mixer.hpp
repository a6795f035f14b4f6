// What the output callback does: it copies samples from rings and applies frame-stamped commands.
#pragma once

#include <array>
#include <bitset>
#include <span>
#include <vector>

#include "daemon/audio/ltc_writer.hpp"
#include "daemon/audio/voice.hpp"

namespace tactus {

class Mixer {
 public:
  static constexpr std::size_t max_voices = 112;
  static constexpr std::size_t max_lanes = 128;

  /// As `SwitchVoice`. A voice must live until it is retired, and may be null here.
  struct Switch {
    std::int64_t frame = 0;
    Voice* voice = nullptr;
    std::int64_t overlap = 0;
  };
  struct Once {
    Voice* voice = nullptr;
    std::int64_t end = 0;
  };
  struct Patch {
    std::bitset<Routes::most_outputs> click;
    std::bitset<Routes::most_outputs> ltc;
  };
  using Order = std::variant<Switch, Once, Hush, MoveFader, Patch, SwitchTimecode, Click, SetVolume>;

  Mixer(int rate, int outputs);

  /// The length of a fade. A voice's `first` is this much before its switch.
  std::int64_t fade_frames() const { return fade_; }
  /// For the engine's thread. False if the ring is full.
  bool push(const Order& order) { return orders_.push(order); }
  /// Buffers in which a voice had run dry. Thread-safe.
  std::uint64_t take_underruns() { return underruns_.exchange(0); }

  /// For the callback: the stream's frames from `first` on, interleaved.
  void render(std::int64_t first, std::span<float> out) TACTUS_REALTIME;

 private:
  static constexpr std::size_t block = 256;

  struct Playing {
    enum class Kind : std::uint8_t { song, tail, once };

    Voice* voice = nullptr;
    Kind kind = Kind::song;
    std::int64_t next = 0;  ///< The stream's frame at the head of its ring.
    std::int64_t stop = INT64_MAX;
    std::int64_t level = 0;  ///< From 0 to `fade_`.
  };

  void obey(const Order& order);
  void switch_voice(const Switch& change);
  void move_fader(const MoveFader& move);
  void add(Playing playing);
  /// False once the voice is over.
  bool add_voice(Playing& playing, std::int64_t first, std::span<float> out);
  /// Of the frames in `scratch_`, which have their gains in `envelope_`.
  void add_strips(const Voice& voice, std::int64_t first, std::span<float> out);
  void add_clicks(std::int64_t first, std::span<float> out);
  void apply_volume(std::int64_t first, std::span<float> out);
  /// Of the mono samples in `gains_`.
  void add_to(const std::bitset<Routes::most_outputs>& outputs, std::span<float> out) const;

  const std::int64_t fade_;
  const std::size_t outputs_;
  const std::array<std::vector<float>, 2> click_sounds_;  ///< Plain, and accented.
  Ring<Order> orders_{1024};
  std::atomic<std::uint64_t> underruns_ = 0;

  // The callback's own.
  std::array<Playing, max_voices> playing_{};
  std::array<std::optional<Click>, 32> clicks_{};
  std::vector<float> scratch_;
  std::array<float, block> envelope_{};
  std::array<float, block> faded_{};
  std::array<float, block> gains_{};
  Patch patch_;
  LtcWriter ltc_;
  float gain_ = 0;
  SetVolume volume_{0};
  std::optional<SetVolume> next_volume_;
};

}  // namespace tactus
