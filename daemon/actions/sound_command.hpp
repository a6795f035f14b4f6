// What the engine asks of the sound card, stamped with frames of the open stream.
#pragma once

#include <variant>

#include "lib/timeline/timeline.hpp"

namespace tactus {

struct Sound;

/// A song's audio as one epoch plays it.
struct VoicePlan {
  std::shared_ptr<const Sound> sound;
  Position start;  ///< At the frame of the switch. Past the loop's end, it counts on through the passes.
  double speed = 1;
  std::optional<Loop> loop;
};

/// From `frame` on, `voice` sounds and nothing that was playing before.
struct SwitchVoice {
  std::int64_t frame = 0;
  std::optional<VoicePlan> voice;
};

struct Click {
  std::int64_t frame = 0;
  bool accent = false;
};

struct SetVolume {
  float gain = 1;
  std::int64_t frame = 0;
};

using SoundCommand = std::variant<SwitchVoice, Click, SetVolume>;

/// A voice fades in before its first frame and out before its last, so the samples between are unchanged.
inline constexpr Duration fade_time = std::chrono::milliseconds{4};

}  // namespace tactus
