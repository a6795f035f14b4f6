#pragma once

#include <atomic>

#include "daemon/actions/routes.hpp"
#include "daemon/actions/sound_command.hpp"
#include "daemon/audio/realtime.hpp"

namespace tactus {

/// Decoded audio on its way to the callback. Its n-th frame belongs to the stream's frame `first + n`.
struct Voice {
  struct Send {
    std::size_t lane = 0;
    std::size_t output = 0;
    float gain = 1;
  };
  /// One stem's way to the outputs.
  struct Strip {
    std::vector<Send> sends;
    Fader fader;
    bool is_guide = false;
  };

  /// For a device with so many `outputs`, and with `room` for so many frames.
  Voice(const VoicePlan& plan, const Routes& routes, int outputs, std::int64_t first_frame, std::size_t room);

  const std::int64_t first;
  const std::uint32_t song;
  const std::size_t lanes;
  Ring<float> samples;                ///< From the decode thread to the callback, in whole frames.
  std::atomic<bool> retired = false;  ///< Set by the callback, as the last thing that it does with the voice.
  std::atomic<bool> abandoned = false;  ///< Set when its stream is lost: there is no use in decoding more.

  // The callback's, once it has the voice.
  Fader fader;
  std::vector<Strip> strips;
};

}  // namespace tactus
