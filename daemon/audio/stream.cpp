#include "daemon/audio/stream.hpp"

#include <algorithm>

namespace tactus {

Stream::Stream(Layout layout)
    : layout_(std::move(layout)),
      mixer_(layout_.rate, layout_.channels),
      input_(layout_.input ? 2048 : 1),
      mono_(layout_.rate, std::min(layout_.channels, 2), layout_.input_channel) {}

void Stream::process(const Buffer& buffer, DaemonTime now) TACTUS_REALTIME {
  const std::int64_t first = frames_done();
  const auto frames = static_cast<std::int64_t>(buffer.frames);
  const std::size_t samples = buffer.frames * layout_.channels;
  if (buffer.output) mixer_.render(first, {buffer.output, samples});

  // Some host APIs leave the times at zero, or fill them with nonsense. From one that does not, zero is true.
  const bool plausible = buffer.latency_seconds >= 0 && buffer.latency_seconds < 3;
  tells_latency_ = tells_latency_ || (plausible && buffer.latency_seconds > 0);
  const Duration latency = buffer.latency_is_measured || (plausible && tells_latency_)
                               ? from_seconds(buffer.latency_seconds)
                               : layout_.stated_latency;
  const bool xrun = buffer.xrun || unreported_xrun_;
  unreported_xrun_ = !stamps_.push({first, frames, now, layout_.input ? -latency : latency, xrun}) && xrun;

  if (buffer.input) record(first, {buffer.input, samples});
  frame_.store(first + frames, std::memory_order_release);
}

void Stream::record(std::int64_t first, std::span<const float> samples) {
  const auto channels = static_cast<std::size_t>(layout_.channels);
  while (!samples.empty()) {
    InputBlock block{first};
    block.count = std::min(block.samples.size(), samples.size() / channels);
    mono_.mix(samples.first(block.count * channels), std::span(block.samples).first(block.count));
    if (!input_.push(block)) overflows_.fetch_add(1, std::memory_order_relaxed);
    first += static_cast<std::int64_t>(block.count);
    samples = samples.subspan(block.count * channels);
  }
}

}  // namespace tactus
