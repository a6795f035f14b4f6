#include "daemon/media/keysounds/mix.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <map>

#include "daemon/media/audio_file.hpp"
#include "daemon/media/resampler.hpp"
#include "lib/import/media_finder.hpp"
#include "lib/platform/path.hpp"

namespace tactus {
namespace {

constexpr int channels = 2;
constexpr std::int64_t block_frames = 16'384;
/// Of decoded samples: 1 GiB, or 50 minutes at 44.1 kHz.
constexpr std::int64_t max_sample_frames = std::int64_t{1} << 27;
/// Of all voices together: a hundred at once for an hour.
constexpr std::int64_t max_mixed_frames = std::int64_t{1} << 34;
constexpr std::int64_t max_seconds = 4 * 3600;
/// A voice that is cut short fades over this many frames, so that it does not click.
constexpr std::int64_t fade_frames = 64;
/// Of the progress; the rest is finding the peak.
constexpr double decoding_share = 0.8;

using Stereo = std::vector<float>;

struct PlacedSample {
  std::int64_t first;
  std::int64_t end;
  const Stereo* sample;
};

struct KeysoundSong {
  SampleSource::Format format;
  std::map<std::filesystem::path, Stereo> samples;
  std::vector<PlacedSample> voices;  ///< By first frame.
  float gain = 1;
};

class KeysoundMixer final : public SampleSource {
 public:
  explicit KeysoundMixer(std::shared_ptr<const KeysoundSong> song) : song_(std::move(song)) {}

  Format format() const override { return song_->format; }

  void read(std::int64_t first, std::span<float> samples) override {
    const std::int64_t end = first + std::ssize(samples) / channels;
    if (first < reached_) {
      sounding_.clear();
      next_ = 0;
    }
    reached_ = first;
    std::erase_if(sounding_, [&](const PlacedSample& voice) { return voice.end <= first; });
    for (; next_ < song_->voices.size() && song_->voices[next_].first < end; ++next_) {
      if (song_->voices[next_].end > first) sounding_.push_back(song_->voices[next_]);
    }
    std::ranges::fill(samples, 0.0F);
    for (const PlacedSample& voice : sounding_) add(voice, first, samples);
  }

 private:
  void add(const PlacedSample& voice, std::int64_t first, std::span<float> samples) const {
    const bool is_cut = voice.end - voice.first < std::ssize(*voice.sample) / channels;
    const std::int64_t fade_from = is_cut ? voice.end - fade_frames : voice.end;
    const std::int64_t end = std::min(voice.end, first + std::ssize(samples) / channels);
    for (std::int64_t frame = std::max({voice.first, first, std::int64_t{0}}); frame < end; ++frame) {
      const float gain =
          frame < fade_from ? song_->gain : song_->gain * static_cast<float>(voice.end - frame) / fade_frames;
      for (int channel = 0; channel < channels; ++channel) {
        samples[(frame - first) * channels + channel] +=
            gain * (*voice.sample)[(frame - voice.first) * channels + channel];
      }
    }
  }

  std::shared_ptr<const KeysoundSong> song_;
  std::vector<PlacedSample> sounding_;
  std::size_t next_ = 0;
  std::int64_t reached_ = 0;
};

struct SampleFile {
  std::filesystem::path path;
  SampleSource::Format format;
};

std::optional<SampleFile> probe(const std::optional<std::filesystem::path>& path) {
  if (!path) return std::nullopt;
  try {
    return SampleFile{*path, open_audio_file(*path)->format()};
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// The rate that most of the audio has already, so that the least is resampled.
int common_rate(const std::map<std::filesystem::path, SampleSource::Format>& files) {
  std::map<int, double> seconds;
  for (const auto& [path, format] : files) seconds[format.rate] += to_seconds(format.length());
  const int rate =
      std::ranges::max_element(seconds, {}, [](const auto& entry) { return entry.second; })->first;
  const int chosen = std::clamp(rate, 44'100, 96'000);
  double total = 0;
  for (const auto& entry : seconds) total += entry.second;
  if (total * chosen > max_sample_frames) {
    throw Error(fmt::format("the keysounds hold {:.0f} s of audio; the limit is {} s", total,
                            max_sample_frames / chosen));
  }
  return chosen;
}

Stereo decode(SampleSource& source, int rate) {
  const SampleSource::Format format = source.format();
  Resampler resampler(format.rate, rate, channels);
  Stereo result;
  result.reserve(static_cast<std::size_t>(to_seconds(format.length()) * rate + 16) * channels);
  std::vector<float> block;
  Stereo stereo;
  for (std::int64_t first = 0; first < format.frames; first += block_frames) {
    const std::int64_t frames = std::min(block_frames, format.frames - first);
    block.resize(frames * format.channels);
    stereo.resize(frames * channels);
    source.read(first, block);
    const int right = format.channels > 1 ? 1 : 0;
    for (std::int64_t frame = 0; frame < frames; ++frame) {
      stereo[frame * channels] = block[frame * format.channels];
      stereo[frame * channels + 1] = block[frame * format.channels + right];
    }
    resampler.process(stereo, result);
  }
  resampler.flush(result);
  return result;
}

/// `samples` has one entry for each of the chart's, null for those that are missing.
void place_voices(const Chart& chart, const std::vector<const Stereo*>& samples, KeysoundSong& song) {
  std::vector<std::optional<std::size_t>> last_voice(samples.size());
  for (const Keysound& keysound : chart.keysounds) {
    const Stereo* sample = samples[keysound.sample];
    if (!sample) continue;
    const std::int64_t first = std::llround(to_seconds(keysound.time) * song.format.rate);
    if (const auto last = last_voice[keysound.sample]) {
      PlacedSample& before = song.voices[*last];
      if (before.first == first) continue;
      before.end = std::min(before.end, first + fade_frames);
    }
    last_voice[keysound.sample] = song.voices.size();
    song.voices.push_back({first, first + std::ssize(*sample) / channels, sample});
  }
  std::int64_t mixed = 0;
  for (const PlacedSample& voice : song.voices) {
    mixed += voice.end - voice.first;
    song.format.frames = std::max(song.format.frames, voice.end);
  }
  // Notes may go on after the last sound, and the song ends with its audio.
  if (const auto last = last_event(chart); last && !song.voices.empty()) {
    song.format.frames = std::max<std::int64_t>(song.format.frames,
                                                std::llround((to_seconds(*last) + 0.5) * song.format.rate));
  }
  if (mixed > max_mixed_frames || song.format.frames > max_seconds * song.format.rate) {
    throw Error("the keysounds are too much to mix: the limits are four hours, and a hundred voices for one");
  }
}

float peak_of(const std::shared_ptr<const KeysoundSong>& song, const MixProgress& report) {
  KeysoundMixer mixer(song);
  Stereo block(block_frames * channels);
  float peak = 0;
  for (std::int64_t first = 0; first < song->format.frames; first += block_frames) {
    mixer.read(first, block);
    for (const float sample : block) peak = std::max(peak, std::abs(sample));
    report(decoding_share +
           (1 - decoding_share) * static_cast<double>(first) / static_cast<double>(song->format.frames));
  }
  return peak;
}

}  // namespace

SourceFactory mix_keysounds(const Chart& chart, const std::filesystem::path& folder,
                            const MixProgress& progress, const MayOpen& may_open,
                            std::vector<std::string>* missing) {
  const MixProgress report = progress ? progress : [](double) {};
  report(0);
  importing::MediaFinder finder(folder, may_open);
  std::vector<std::optional<SampleFile>> found;
  std::map<std::filesystem::path, SampleSource::Format> files;
  for (const std::string& name : chart.samples) {
    const auto& file = found.emplace_back(probe(finder.find(name)));
    if (file) files[file->path] = file->format;
    if (!file && missing) missing->push_back(name);
  }

  const auto song = std::make_shared<KeysoundSong>();
  if (!files.empty()) song->format = {common_rate(files), channels, 0};
  for (const auto& [path, format] : files) {
    const auto source = open_audio_file(path);
    song->samples[path] = decode(*source, song->format.rate);
    if (source->take_fault() && missing) missing->push_back(platform::utf8_of(path.filename()));
    report(decoding_share * static_cast<double>(song->samples.size()) / static_cast<double>(files.size()));
  }
  std::vector<const Stereo*> samples;
  samples.reserve(found.size());
  for (const auto& file : found) samples.push_back(file ? &song->samples[file->path] : nullptr);
  place_voices(chart, samples, *song);
  // Turning the whole song down keeps its dynamics, where clipping would not.
  song->gain = 1 / std::max(1.0F, peak_of(song, report));
  report(1);
  if (song->format.frames == 0) return {};
  return [song] { return std::make_unique<KeysoundMixer>(song); };
}

}  // namespace tactus
