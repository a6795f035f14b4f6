#include "daemon/audio/detection_worker.hpp"

#include <utility>

#include "daemon/media/mono.hpp"

namespace tactus {
namespace {

/// The callback may not wake another thread, so this one looks for itself, twice in each estimate.
constexpr Duration between_looks = std::chrono::milliseconds{10};

}  // namespace

DetectionWorker::DetectionWorker(const ListenSettings& settings, int rate, Deliver deliver, Tap tap)
    : rate_(rate), deliver_(std::move(deliver)), tap_(std::move(tap)), detector_(settings, rate) {}

void DetectionWorker::listen_to(std::shared_ptr<Stream> stream, Position origin) {
  const std::scoped_lock lock(mutex_);
  stream_ = std::move(stream);
  origin_ = origin;
  if (!thread_.joinable())
    thread_ = std::jthread([this](const std::stop_token& stop) { follow_stream(stop); });
}

void DetectionWorker::listen_to(SampleSource& file, std::optional<int> channel, LocalTime start, Warn warn) {
  thread_ = std::jthread([this, &file, channel, start, warn = std::move(warn)](const std::stop_token& stop) {
    follow_file(stop, file, channel, start, warn);
  });
}

void DetectionWorker::follow_stream(const std::stop_token& stop) {
  std::pair<std::shared_ptr<Stream>, Position> known;
  std::optional<Resampler> resampler;
  std::int64_t expected = -1;  // The stream's frame that would follow on with no gap.
  std::int64_t place = 0;      // Where the resampler's next sample belongs.
  std::vector<float> samples;
  for (; !stop.stop_requested(); std::this_thread::sleep_for(between_looks)) {
    std::unique_lock lock(mutex_);
    if (std::exchange(known, {stream_, origin_}) != std::pair{stream_, origin_}) expected = -1;
    lock.unlock();
    const auto& [stream, origin] = known;
    // A device can come back at another rate.
    const double rate = stream->layout().rate;
    for (InputBlock block; stream->input().pop(block);) {
      if (block.frame != expected) {
        resampler.emplace(rate, rate_, 1);
        place = std::llround(
            (to_seconds(origin.time_since_epoch()) + static_cast<double>(block.frame) / rate) * rate_);
      }
      expected = block.frame + static_cast<std::int64_t>(block.count);
      samples.clear();
      resampler->process(std::span(block.samples).first(block.count), samples);
      feed_at(place, samples, stop);
      place += std::ssize(samples);
    }
  }
}

void DetectionWorker::follow_file(const std::stop_token& stop, SampleSource& file, std::optional<int> channel,
                                  LocalTime start, const Warn& warn) {
  const auto channels = static_cast<std::size_t>(file.format().channels);
  std::vector<float> mono(rate_ / 100);
  std::vector<float> raw(mono.size() * channels);
  MonoMix mix(rate_, file.format().channels, channel);
  while (!stop.stop_requested()) {
    file.read(fed_, raw);
    if (auto fault = file.take_fault()) warn(std::move(*fault));
    mix.mix(raw, mono);
    std::this_thread::sleep_until(start + from_seconds(static_cast<double>(fed_ + std::ssize(mono)) / rate_));
    feed_at(fed_, mono, stop);
  }
}

void DetectionWorker::feed_at(std::int64_t frame, std::span<const float> samples,
                              const std::stop_token& stop) {
  static const std::array<float, 1024> silence{};
  std::vector<Estimate> estimates;
  while (fed_ < frame && !stop.stop_requested()) {
    const std::int64_t count = std::min<std::int64_t>(frame - fed_, std::ssize(silence));
    detector_.feed(std::span(silence).first(count), estimates);
    if (tap_) tap_(std::span(silence).first(count));
    estimates.clear();
    fed_ += count;
  }
  samples = samples.subspan(std::clamp<std::int64_t>(fed_ - frame, 0, std::ssize(samples)));
  detector_.feed(samples, estimates);
  if (tap_) tap_(samples);
  fed_ += std::ssize(samples);
  if (!estimates.empty()) deliver_(std::move(estimates));
}

}  // namespace tactus
