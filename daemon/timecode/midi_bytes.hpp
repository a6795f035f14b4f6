// The bytes of MIDI that Tactus sends and reads.
#pragma once

#include <array>
#include <cstdint>

#include "daemon/timecode/rate.hpp"

namespace tactus::midi {

// These four have the channel in their low half.
inline constexpr std::uint8_t note_off = 0x80;
inline constexpr std::uint8_t note_on = 0x90;
inline constexpr std::uint8_t controller = 0xb0;
inline constexpr std::uint8_t program = 0xc0;

inline constexpr std::uint8_t exclusive = 0xf0;
inline constexpr std::uint8_t quarter_frame = 0xf1;
inline constexpr std::uint8_t song_position = 0xf2;
inline constexpr std::uint8_t song_select = 0xf3;
inline constexpr std::uint8_t end_of_exclusive = 0xf7;
inline constexpr std::uint8_t clock = 0xf8;
inline constexpr std::uint8_t start = 0xfa;
inline constexpr std::uint8_t resume = 0xfb;
inline constexpr std::uint8_t stop = 0xfc;

/// After `exclusive`, for timecode and show control; and the device number that means all.
inline constexpr std::uint8_t real_time = 0x7f;
inline constexpr std::uint8_t all_devices = 0x7f;

inline constexpr std::int64_t clocks_per_quarter = 24;
inline constexpr std::int64_t clocks_per_sixteenth = 6;

/// Frames, seconds, minutes, and hours with the rate. Quarter frames carry their halves, the low one first.
using TimecodeFields = std::array<std::uint8_t, 4>;

inline TimecodeFields fields_of(std::int64_t frame, TimecodeRate rate) {
  const FrameLabel label = label_of(frame, rate);
  return {static_cast<std::uint8_t>(label.frames), static_cast<std::uint8_t>(label.second()),
          static_cast<std::uint8_t>(label.minute()),
          static_cast<std::uint8_t>(label.hour() | static_cast<int>(rate) << 5)};
}

inline int piece_of(const TimecodeFields& fields, int piece) {
  return fields[piece / 2] >> (piece % 2 * 4) & 0xf;
}

}  // namespace tactus::midi
