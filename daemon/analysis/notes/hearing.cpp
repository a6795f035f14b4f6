#include "daemon/analysis/notes/hearing.hpp"

#include <tactus/error.hpp>

#include <numeric>

#include "daemon/analysis/mono_blocks.hpp"
#include "daemon/analysis/notes/onset_sound.hpp"
#include "daemon/analysis/notes/onset_times.hpp"

namespace tactus::charting {
namespace {

/// The audio is heard a passage at a time, so that hours of it need little memory. In samples: a passage, and
/// what is kept on either side of it.
constexpr std::ptrdiff_t passage_samples = std::ptrdiff_t{60} * sample_rate;
constexpr std::ptrdiff_t samples_before = sample_rate;
constexpr std::ptrdiff_t samples_after = (longest_held.count() + 1) * sample_rate;

static_assert(Hearing::power_step * detect::frame_rate == std::chrono::seconds{1});

class PassageReader {
 public:
  void add(detect::Frame frame) {
    hearing_.powers.push_back(std::inner_product(frame.begin(), frame.end(), frame.begin(), 0.0F) /
                              detect::frame_samples);
    samples_.insert(samples_.end(), frame.begin(), frame.end());
    if (std::ssize(samples_) >= samples_before + passage_samples + samples_after) hear_passage();
  }

  Hearing finish(Duration length) {
    while (std::ssize(samples_) > samples_before) hear_passage();
    // The end of the audio is a click, if it is cut off.
    const Position end{length - std::chrono::milliseconds{60}};
    std::erase_if(hearing_.onsets, [&](const Onset& onset) { return onset.time > end; });
    hearing_.length = length;
    return std::move(hearing_);
  }

 private:
  void hear_passage() {
    const std::vector<Rise> rises = find_rises(samples_);
    std::vector<Onset> onsets = describe_onsets(samples_, rises);
    // A sound on the song's first sample may be placed just before it.
    const std::ptrdiff_t from = first_sample_ < 0 ? 0 : samples_before;
    for (std::size_t i = 0; i < rises.size(); ++i) {
      if (rises[i].sample < from || rises[i].sample >= samples_before + passage_samples) continue;
      const auto sample = static_cast<double>(std::max<std::int64_t>(first_sample_ + rises[i].sample, 0));
      onsets[i].time = Position{from_seconds(sample / sample_rate)};
      hearing_.onsets.push_back(onsets[i]);
    }
    samples_.erase(samples_.begin(), samples_.begin() + std::min(passage_samples, std::ssize(samples_)));
    first_sample_ += passage_samples;
  }

  std::vector<float> samples_ = std::vector<float>(samples_before);
  std::int64_t first_sample_ = -samples_before;
  Hearing hearing_;
};

}  // namespace

Hearing hear(SampleSource& source, const Progress& progress) {
  const SampleSource::Format format = source.format();
  if (format.length() > longest_analysis) throw Error("audio of more than 12 hours cannot be analysed");
  detect::Framer framer(format.rate);
  PassageReader reader;
  analysis::for_each_mono_block(source, [&](std::span<const float> samples, double share) {
    framer.feed(samples, 1, [&](detect::Frame frame) { reader.add(frame); });
    if (progress) progress(share);
  });
  return reader.finish(format.length());
}

}  // namespace tactus::charting
