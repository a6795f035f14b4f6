#include "daemon/media/audio_file.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <utility>

#include "daemon/media/file_decoder.hpp"
#include "daemon/media/tag_text.hpp"
#include "lib/files/files.hpp"
#include "lib/platform/path.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;
using media::FilePlan;
using Version = platform::DiskVersion;

/// What all the sources of one file share. Thread-safe.
class SharedAudio {
 public:
  /// In rising order of what they explain: once one is told, those before it are no news.
  enum class Fault { none, damaged, changed, replaced };

  SharedAudio(fs::path at, platform::SharedFile held)
      : path(std::move(at)),
        file(std::move(held)),
        version(file->version()),
        plan(survey()),
        latest_{version, plan} {
    report_survey();
  }

  /// For the file as it is now, which is at version `now`. Null if it no longer has audio of the same format.
  std::shared_ptr<const FilePlan> plan_at(Version now) {
    const std::scoped_lock lock(survey_mutex_);
    if (now == latest_.first) return latest_.second;
    latest_ = {now, nullptr};
    report(Fault::changed,
           "the file was changed after it was loaded, so its sound may be missing or out of step; load it "
           "again");
    try {
      latest_.second = survey();
    } catch (const Error&) {
      return nullptr;
    }
    const media::SampleShape found = latest_.second->shape;
    if (found.rate == plan->shape.rate && found.channels == plan->shape.channels) return latest_.second;
    report(Fault::replaced,
           "the file was written over with other audio, so the song goes on with no sound; load it again");
    return latest_.second = nullptr;
  }

  void report_damage(double seconds) { report(Fault::damaged, damage_text(seconds)); }

  std::optional<std::string> take_fault() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(untold_, std::nullopt);
  }

  // As they were when it was opened.
  const fs::path path;
  const platform::SharedFile file;
  const Version version;
  const std::shared_ptr<const FilePlan> plan;

 private:
  static std::string damage_text(double seconds) {
    return fmt::format("the file is damaged at {:.1f} s; what is lost is silent", seconds);
  }

  std::shared_ptr<const FilePlan> survey() const {
    return std::make_shared<const FilePlan>(media::survey_file(*file, platform::utf8_of(path.extension())));
  }

  void report_survey() {
    const std::vector<media::Part>& parts = plan->survey.parts;
    std::string text;
    for (std::size_t i = 0; i < parts.size() && text.empty(); ++i) {
      if (parts[i].first_hole) {
        text = damage_text(plan->seconds_at(i, *parts[i].first_hole));
      } else if (parts[i].cut_short && i + 1 < parts.size()) {
        text = fmt::format("one of the files that were joined is cut short, at {:.1f} s",
                           plan->seconds_at(i + 1, 0));
      }
    }
    if (parts.back().cut_short) {
      text += fmt::format("{}the file is cut short, and ends at {:.1f} s", text.empty() ? "" : "; ",
                          to_seconds(plan->format().length()));
    }
    if (!text.empty()) report(Fault::damaged, text);
  }

  void report(Fault fault, std::string_view text) {
    const std::scoped_lock lock(mutex_);
    if (fault <= worst_) return;
    worst_ = fault;
    untold_ = fmt::format("{}: {}", printable_path(path), text);
  }

  std::mutex survey_mutex_;
  std::pair<Version, std::shared_ptr<const FilePlan>> latest_;

  std::mutex mutex_;
  Fault worst_ = Fault::none;
  std::optional<std::string> untold_;
};

class AudioFile final : public SampleSource {
 public:
  explicit AudioFile(std::shared_ptr<SharedAudio> audio)
      : audio_(std::move(audio)),
        format_(audio_->plan->format()),
        version_(audio_->version),
        decoder_(std::in_place, *audio_->file, audio_->plan) {}

  Format format() const override { return format_; }
  std::optional<std::string> take_fault() override { return audio_->take_fault(); }

  void read(std::int64_t first, std::span<float> samples) override {
    std::ranges::fill(samples, 0.0F);
    const std::int64_t frames =
        std::min<std::int64_t>(std::ssize(samples) / format_.channels, format_.frames - first);
    if (frames <= 0 || (first >= unsettled_.first && first < unsettled_.second)) return;
    if (!decode(first, samples.first(frames * format_.channels))) {
      std::ranges::fill(samples, 0.0F);
      unsettled_ = {first, first + format_.rate};
    }
    // One such sample in a damaged file would stay in every filter behind it.
    std::ranges::replace_if(samples, [](float sample) { return !std::isfinite(sample); }, 0.0F);
  }

 private:
  /// False if the file keeps changing.
  bool decode(std::int64_t first, std::span<float> samples) {
    // The file is looked at after the read, so that nothing gets out that was decoded by a stale survey.
    for (int tries = 0; tries < 2; ++tries) {
      std::optional<double> damage;
      if (decoder_) damage = decoder_->read(first, samples);
      const Version now = audio_->file->version();
      if (std::exchange(version_, now) == now) {
        if (damage) audio_->report_damage(*damage);
        return true;
      }
      std::ranges::fill(samples, 0.0F);
      decoder_.reset();
      if (auto plan = audio_->plan_at(now)) decoder_.emplace(*audio_->file, std::move(plan));
    }
    return false;
  }

  std::shared_ptr<SharedAudio> audio_;
  Format format_;
  Version version_;
  std::optional<media::FileDecoder> decoder_;
  /// Frames left silent while the file is being written, since each try surveys it again.
  std::pair<std::int64_t, std::int64_t> unsettled_;
};

}  // namespace

HeldAudio hold_audio_file(const fs::path& path, platform::SharedFile held) {
  try {
    const auto audio =
        std::make_shared<SharedAudio>(path, held ? std::move(held) : platform::share_file(path));
    const media::Survey& survey = audio->plan->survey;
    return {[audio] { return std::make_unique<AudioFile>(audio); }, media::tag_text(survey.title),
            media::tag_text(survey.artist)};
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", printable_path(path), error.what()));
  }
}

HeldAudio read_tags(const fs::path& path) {
  const media::Survey survey =
      media::survey_tags(platform::HeldFile(path), platform::utf8_of(path.extension()));
  return {{}, media::tag_text(survey.title), media::tag_text(survey.artist)};
}

std::unique_ptr<SampleSource> open_audio_file(const fs::path& path) { return hold_audio_file(path).open(); }

void load_audio_decoders() { media::av(); }

}  // namespace tactus
