#include "daemon/media/resampler.hpp"

#include <soxr.h>
#include <tactus/error.hpp>

#include <mutex>
#include <string>

namespace tactus {

Resampler::Resampler(double from_rate, double to_rate, int channels)
    : state_(nullptr, soxr_delete), channels_(static_cast<std::size_t>(channels)) {
  if (from_rate == to_rate) return;
  // soxr sets globals while it makes a resampler.
  static std::mutex creating;
  const std::scoped_lock lock(creating);
  soxr_error_t fault = nullptr;
  state_.reset(
      soxr_create(from_rate, to_rate, static_cast<unsigned>(channels), &fault, nullptr, nullptr, nullptr));
  if (fault) throw Error(std::string("cannot resample: ") + fault);
}

void Resampler::process(std::span<const float> input, std::vector<float>& output) {
  if (!state_) {
    output.insert(output.end(), input.begin(), input.end());
  } else if (!input.empty()) {
    run(input.data(), input.size() / channels_, output);
  }
}

void Resampler::flush(std::vector<float>& output) {
  if (state_) run(nullptr, 0, output);
}

void Resampler::run(const float* input, std::size_t frames, std::vector<float>& output) {
  constexpr std::size_t room = 1024;
  std::size_t made = 0;
  do {
    const std::size_t filled = output.size();
    output.resize(filled + room * channels_);
    std::size_t used = 0;
    const soxr_error_t fault = soxr_process(state_.get(), input, frames, &used, &output[filled], room, &made);
    output.resize(filled + made * channels_);
    if (fault) throw Error(std::string("cannot resample: ") + fault);
    if (input) input += used * channels_;
    frames -= used;
  } while (frames > 0 || made == room);
}

}  // namespace tactus
