// A song's audio as the device is to play it: looped, in stereo, at the device's rate and the practice speed.
#pragma once

#include "daemon/actions/sound_command.hpp"
#include "daemon/audio/realtime.hpp"
#include "daemon/media/resampler.hpp"
#include "daemon/media/sample_source.hpp"

namespace tactus {

/// Blocks on the disk and allocates, so it belongs on the decode thread.
class SongReader {
 public:
  /// The first frame that it gives is `lead_in` frames before the plan's start. `source` must outlive it.
  SongReader(SampleSource& source, const VoicePlan& plan, int rate, std::int64_t lead_in);

  /// The next few hundred frames, or none while the resampler fills. Valid until the next call.
  std::span<const StereoFrame> next();

 private:
  std::int64_t frame_of(Position position) const;
  void read_stereo(std::int64_t first, std::span<float> stereo);
  void read_looped(std::span<float> stereo);
  bool has_seam();

  SampleSource& source_;
  SampleSource::Format format_;
  std::optional<Loop> loop_;
  bool blends_ = false;
  std::int64_t next_;               ///< The song's frame, counted on through the loop's passes.
  std::vector<StereoFrame> gains_;  ///< Of each channel.
  Resampler resampler_;
  std::vector<float> raw_;
  std::vector<float> stereo_;
  std::vector<float> other_;
  std::vector<float> resampled_;
  std::vector<StereoFrame> frames_;
};

}  // namespace tactus
