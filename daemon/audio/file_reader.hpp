// One file's stems as the device is to play them: looped, and at the device's rate.
#pragma once

#include "daemon/actions/sound_command.hpp"
#include "daemon/media/resampler.hpp"
#include "daemon/media/sound.hpp"

namespace tactus {

/// It gives a lane for each channel of each stem. Blocks on the disk and allocates, so it belongs on the
/// decode thread.
class FileReader {
 public:
  /// From `start` on, with `speed` seconds of the file in each second. `source` must outlive it.
  FileReader(SampleSource& source, std::span<const Stem> stems, Position start, std::optional<Loop> loop,
             double speed, int rate);

  std::size_t lanes() const { return lanes_.size(); }
  /// Interleaved, and valid until the next call.
  std::span<const float> next(std::size_t frames);

 private:
  /// A channel of the file, and its part in a lane.
  using Lane = std::vector<std::pair<std::size_t, float>>;

  static std::vector<Lane> lanes_of(std::span<const Stem> stems, const SampleSource::Format& format);
  std::int64_t frame_of(Position position) const;
  void read_lanes(std::int64_t first, std::span<float> samples);
  void read_looped(std::span<float> samples);
  bool has_seam();

  SampleSource& source_;
  SampleSource::Format format_;
  std::vector<Lane> lanes_;
  std::optional<Loop> loop_;
  bool blends_ = false;
  std::int64_t next_;  ///< The song's frame, counted on through the loop's passes.
  Resampler resampler_;
  std::vector<float> raw_;
  std::vector<float> block_;
  std::vector<float> other_;
  std::vector<float> resampled_;
  std::size_t given_ = 0;  ///< Of those.
};

}  // namespace tactus
