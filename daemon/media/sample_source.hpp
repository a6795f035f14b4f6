#pragma once

#include <tactus/time.hpp>

#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace tactus {

/// Audio that can be read at any frame: a file, the demo song or a mix of keysounds.
/// Reading may block on a disk, so it belongs on a worker. Not thread-safe.
class SampleSource {
 public:
  static constexpr int most_channels = 64;

  struct Format {
    int rate = 0;
    int channels = 0;
    std::int64_t frames = 0;
    /// A bit for each channel's speaker, in their order and as WAV numbers them. 0 if the file does not say.
    std::uint64_t speakers = 0;
    /// Whether it has more than two channels, and says where each is heard.
    bool is_surround() const {
      constexpr std::uint64_t known_speakers = (1U << 18) - 1;
      return channels > 2 && (speakers & 3) == 3 && std::popcount(speakers & known_speakers) == channels;
    }
    Duration length() const { return from_seconds(static_cast<double>(frames) / rate); }
  };

  SampleSource() = default;
  SampleSource(const SampleSource&) = delete;
  SampleSource& operator=(const SampleSource&) = delete;
  virtual ~SampleSource() = default;

  virtual Format format() const = 0;

  /// Fills `samples` with whole interleaved frames from frame `first` on. Frames before 0, past the end or
  /// lost to damage are silent. Reading on from where the last call ended is cheapest.
  virtual void read(std::int64_t first, std::span<float> samples) = 0;

  /// A line for the user, if sound has been lost. Of all the readers of the same audio, one gives it, once.
  virtual std::optional<std::string> take_fault() { return std::nullopt; }
};

/// Opens one more reader of the same audio, from any thread. Throws `Error`.
using SourceFactory = std::function<std::unique_ptr<SampleSource>()>;

}  // namespace tactus
