#include "daemon/audio/voice.hpp"

#include "daemon/audio/song_reader.hpp"

namespace tactus {

Voice::Voice(const VoicePlan& plan, const Routes& routes, int outputs, std::int64_t first_frame,
             std::size_t room)
    : first(first_frame), song(plan.song), lanes(lanes_of(*plan.sound)), samples(room * lanes) {
  const auto fader_at = [&](std::size_t index) {
    return index < plan.faders.size() ? plan.faders[index] : Fader{};
  };
  fader = fader_at(0);
  std::size_t first_lane = 0;
  for (const Stem& stem : plan.sound->stems) {
    Strip strip{{}, fader_at(strips.size() + 1), stem.is_guide};
    Routes::Channels channels = routes.of(stem).value_or(Routes::Channels{});
    // Only the usual pair can be more than the device has.
    std::erase_if(channels, [&](int channel) { return channel >= outputs; });
    const std::size_t width = stem.lanes();
    // Mono goes to each output, stereo to each pair, and stereo is summed for one.
    for (std::size_t i = 0; !channels.empty() && i < std::max(width, channels.size()); ++i) {
      strip.sends.push_back({first_lane + i % width, static_cast<std::size_t>(channels[i % channels.size()]),
                             channels.size() < width ? stem.gain / 2 : stem.gain});
    }
    strips.push_back(std::move(strip));
    first_lane += width;
  }
}

}  // namespace tactus
