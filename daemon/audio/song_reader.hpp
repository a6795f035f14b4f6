// A song's stems as the device is to play them: side by side, and at the practice speed.
#pragma once

#include <deque>

#include "daemon/audio/file_reader.hpp"
#include "daemon/audio/stretcher.hpp"

namespace tactus {

/// A reader of each of a sound's files.
using Sources = std::vector<std::unique_ptr<SampleSource>>;

/// Throws `Error`.
Sources open_sources(const Sound& sound);
std::size_t lanes_of(const Sound& sound);

/// Blocks on the disk and allocates, so it belongs on the decode thread.
class SongReader {
 public:
  /// The first frame that it gives is `lead_in` frames before the plan's start. The sources must outlive it.
  SongReader(const Sources& sources, const VoicePlan& plan, int rate, std::int64_t lead_in);

  /// The next few hundred frames, or none yet, with each stem's lanes in turn. Valid until the next call.
  std::span<const float> next();

 private:
  std::size_t lanes_;
  std::optional<Stretcher> stretcher_;
  std::deque<FileReader> files_;
  std::vector<float> frames_;
};

}  // namespace tactus
