#include "daemon/songs/files/exported_chart.hpp"

#include "lib/files/files.hpp"
#include "lib/import/mp3_tag.hpp"
#include "lib/time/duration.hpp"

namespace tactus {

Chart on_our_times(Chart exported, platform::SharedFile audio) {
  const auto tag = importing::read_mp3_tag(*stream_of(std::move(audio)));
  if (!tag) return exported;
  // rekordbox keeps an MP3's encoder delay. It also plays the tag's own frame, if LAME or Fraunhofer wrote
  // that.
  const bool plays_tag =
      tag->kind == importing::Mp3Tag::Kind::vbri || (tag->is_from_lame && !tag->is_from_ffmpeg);
  const Duration late =
      from_seconds(1.0 * (tag->gapless_delay() + (plays_tag ? tag->frame_samples : 0)) / tag->rate);
  TempoPlan plan = exported.tempo.plan();
  plan.first_beat -= late;
  exported.tempo = TempoMap(plan);
  for (Cue& cue : exported.cues) {
    cue.time = std::max(cue.time - late, Position{});
    if (cue.end) cue.end = std::max(*cue.end - late, cue.time + std::chrono::milliseconds{1});
  }
  return exported;
}

}  // namespace tactus
