// What the engine asks of the sound card, stamped with frames of the open stream.
#pragma once

#include <variant>

#include "daemon/actions/fader.hpp"
#include "daemon/timecode/rate.hpp"
#include "lib/timeline/timeline.hpp"

namespace tactus {

struct Sound;

/// A song's audio as one epoch plays it.
struct VoicePlan {
  std::shared_ptr<const Sound> sound;
  Position start;  ///< At the frame of the switch. Past the loop's end, it counts on through the passes.
  double speed = 1;
  std::optional<Loop> loop;
  bool keeps_pitch = false;
  std::uint32_t song = 0;     ///< Rises with each song that begins, whose voices share their faders.
  std::vector<Fader> faders;  ///< The song's, and then each stem's. Those that are missing rest at 1.
};

/// From `frame` on, `voice` sounds and nothing that was playing before.
struct SwitchVoice {
  std::int64_t frame = 0;
  std::optional<VoicePlan> voice;
  std::int64_t overlap = 0;  ///< But for so many frames of the song before, which only silence cuts short.
};

struct MoveFader {
  std::uint32_t song = 0;
  std::size_t fader = 0;
  Ramp ramp;
};

/// Beside whatever else sounds.
struct PlayOnce {
  std::int64_t frame = 0;
  std::shared_ptr<const Sound> sound;
  float gain = 1;
};

/// Ends all of those.
struct Hush {
  std::int64_t frame = 0;
};

/// This sound may be asked for at any moment, so its files are to be ready.
struct Expect {
  std::shared_ptr<const Sound> sound;
};

/// From `frame` on, LTC tells of this. At a pace of 0 there is none.
struct SwitchTimecode {
  std::int64_t frame = 0;
  Position start;
  double pace = 0;
  std::optional<Loop> loop;
  FrameScale scale;
};

struct Click {
  std::int64_t frame = 0;
  bool accent = false;
};

struct SetVolume {
  float gain = 1;
  std::int64_t frame = 0;
};

using SoundCommand =
    std::variant<SwitchVoice, MoveFader, PlayOnce, Hush, Expect, SwitchTimecode, Click, SetVolume>;

/// A voice fades in before its first frame and out before its last, so the samples between are unchanged.
inline constexpr Duration fade_time = std::chrono::milliseconds{4};

}  // namespace tactus
