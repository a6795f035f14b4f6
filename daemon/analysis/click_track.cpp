#include <sndfile.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <numbers>

#include "daemon/analysis/reports.hpp"
#include "daemon/analysis/sound_file.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

constexpr double click_seconds = 0.04;

float click(double seconds, bool downbeat) {
  return static_cast<float>(0.5 * std::exp(-seconds / 0.008) *
                            std::sin(2 * std::numbers::pi * (downbeat ? 1760 : 1175) * seconds));
}

int format_for(const std::filesystem::path& path, const SampleSource::Format& song) {
  const std::string ending = lower_case(platform::utf8_of(path.extension()));
  if (ending == ".flac") return SF_FORMAT_FLAC;
  if (ending != ".wav")
    throw Error(printable_path(path) + ": a click track's name must end in .wav or .flac");
  // A plain WAV file ends at 4 GB.
  return song.frames * song.channels < 2'000'000'000 ? SF_FORMAT_WAV : SF_FORMAT_RF64;
}

SF_INFO info_for(const std::filesystem::path& path, const SampleSource::Format& song) {
  const SF_INFO info{.samplerate = song.rate,
                     .channels = song.channels,
                     .format = format_for(path, song) | SF_FORMAT_PCM_16};
  if (sf_format_check(&info) == 0)
    throw Error(printable_path(path) + ": FLAC cannot hold this audio; use .wav");
  return info;
}

bool write_mix(SNDFILE* file, SampleSource& song, std::span<const MarkedBeat> beats) {
  constexpr std::int64_t block = 8192;
  const auto [rate, channels, frames, vorbis_order] = song.format();
  std::vector<float> samples(block * channels);
  for (std::int64_t first = 0; first < frames; first += block) {
    const std::int64_t count = std::min(block, frames - first);
    song.read(first, samples);
    for (std::int64_t frame = 0; frame < count; ++frame) {
      const double now = static_cast<double>(first + frame) / rate;
      while (!beats.empty() && now > to_seconds(beats.front().time) + click_seconds) beats = beats.subspan(1);
      const double since = beats.empty() ? -1 : now - to_seconds(beats.front().time);
      const float added = since < 0 ? 0 : click(since, beats.front().beat_in_bar == 0);
      for (float& sample : std::span{samples}.subspan(frame * channels, channels)) {
        sample = std::clamp(sample / 2 + added, -1.0F, 1.0F);
      }
    }
    if (sf_writef_float(file, samples.data(), count) != count) return false;
  }
  return true;
}

}  // namespace

void check_click_track(const std::filesystem::path& path, const SampleSource::Format& song) {
  info_for(path, song);
}

void write_click_track(const OwnFile& target, SampleSource& song, std::span<const MarkedBeat> beats) {
  const SF_INFO info = info_for(target.path(), song.format());
  target.write([&](const std::filesystem::path& draft) {
    SoundFile file = create_sound_file(draft, info);
    // A tag that is set before the samples goes in the file's header.
    return file && sf_set_string(file.get(), SF_STR_COMMENT, std::string(blank_checksum).c_str()) == 0 &&
           write_mix(file.get(), song, beats) && sf_close(file.release()) == 0;
  });
}

}  // namespace tactus
