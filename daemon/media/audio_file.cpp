#include "daemon/media/audio_file.hpp"

#include <fmt/core.h>
#include <sndfile.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <mutex>
#include <vector>

#include "daemon/platform/process.hpp"
#include "lib/time/text.hpp"

namespace tactus {
namespace {

constexpr int lowest_rate = 1000;
constexpr int highest_rate = 768'000;

using Handle = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

class AudioFile final : public SampleSource {
 public:
  AudioFile(Handle handle, Format format) : handle_(std::move(handle)), format_(format) {}

  Format format() const override { return format_; }

  void read(std::int64_t first, std::span<float> samples) override {
    std::ranges::fill(samples, 0.0F);
    const std::int64_t begin = std::max<std::int64_t>(first, 0);
    const std::int64_t end = std::min(first + std::ssize(samples) / format_.channels, format_.frames);
    if (begin >= end || !move_to(begin)) return;
    next_ += sf_readf_float(handle_.get(), &samples[(begin - first) * format_.channels], end - begin);
    // One such sample in a damaged file would stay in every filter behind it.
    std::ranges::replace_if(samples, [](float sample) { return !std::isfinite(sample); }, 0.0F);
  }

 private:
  bool move_to(std::int64_t frame) {
    if (frame != next_) next_ = sf_seek(handle_.get(), frame, SEEK_SET);
    return frame == next_;
  }

  Handle handle_;
  Format format_;
  std::int64_t next_ = 0;
};

}  // namespace

std::unique_ptr<SampleSource> open_audio_file(const std::filesystem::path& path) {
  const auto refusal = [&](std::string_view cause) {
    return Error(fmt::format("{}: {}", printable(path.string()), cause));
  };
  std::error_code fault;
  const auto status = std::filesystem::status(path, fault);
  if (fault) throw refusal(fault.message());
  if (!std::filesystem::is_regular_file(status)) throw refusal("not a file");

  // libsndfile keeps the error of a failed open in a global.
  static std::mutex opening;
  const std::scoped_lock lock(opening);
  const platform::Hush hush;
  SF_INFO info{};
  Handle handle(sf_open(path.string().c_str(), SFM_READ, &info), sf_close);
  if (!handle) {
    if (sf_error(nullptr) == SF_ERR_SYSTEM) throw refusal(sf_strerror(nullptr));
    throw refusal("damaged, or not audio that Tactus reads (WAV, FLAC, Ogg, Opus, MP3)");
  }
  if (info.frames <= 0 || info.frames == SF_COUNT_MAX) throw refusal("the audio is empty or cut short");
  if (info.samplerate < lowest_rate || info.samplerate > highest_rate) {
    throw refusal(fmt::format("a sample rate of {} Hz is outside {} to {}", info.samplerate, lowest_rate,
                              highest_rate));
  }
  const bool ogg = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
  return std::make_unique<AudioFile>(std::move(handle),
                                     SampleSource::Format{info.samplerate, info.channels, info.frames, ogg});
}

}  // namespace tactus
