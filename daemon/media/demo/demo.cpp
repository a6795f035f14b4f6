#include "daemon/media/demo/demo.hpp"

#include <algorithm>
#include <map>

#include "daemon/media/demo/score.hpp"

namespace tactus {
namespace demo {
namespace {

/// Mixes the hits that overlap each read. A tone is synthesised when it is first heard, and then kept.
class Band final : public SampleSource {
 public:
  Format format() const override { return {rate, 2, std::int64_t{score_.steps} * frames_per_step}; }

  void read(std::int64_t first, std::span<float> samples) override {
    std::ranges::fill(samples, 0.0F);
    const std::int64_t length = format().frames;
    if (first >= length) return;
    const std::int64_t last = std::min(first + std::ssize(samples) / 2, length);
    if (last <= 0) return;
    constexpr int longest_sound = steps_per_bar * frames_per_step + longest_tail;
    auto hit = std::ranges::lower_bound(score_.hits, first - longest_sound, {}, start_of);
    for (; hit != score_.hits.end() && start_of(*hit) < last; ++hit) {
      const std::vector<float>& sound = sound_of(hit->tone);
      const std::int64_t start = start_of(*hit);
      const std::int64_t end = std::min(last, start + std::ssize(sound));
      const float left = hit->gain * std::sqrt((1 - hit->pan) / 2);
      const float right = hit->gain * std::sqrt((1 + hit->pan) / 2);
      for (std::int64_t frame = std::max(first, start); frame < end; ++frame) {
        samples[2 * (frame - first)] += left * sound[frame - start];
        samples[2 * (frame - first) + 1] += right * sound[frame - start];
      }
    }
  }

 private:
  static std::int64_t start_of(const DemoNote& hit) { return std::int64_t{hit.step} * frames_per_step; }

  const std::vector<float>& sound_of(Tone tone) {
    std::vector<float>& sound = sounds_[tone];
    if (sound.empty()) sound = synthesise(tone);
    return sound;
  }

  Arrangement score_ = compose();
  std::map<Tone, std::vector<float>> sounds_;
};

}  // namespace
}  // namespace demo

Chart demo_chart() { return demo::compose().chart; }

SourceFactory demo_audio() {
  return [] { return std::make_unique<demo::Band>(); };
}

}  // namespace tactus
