#include "daemon/media/file_decoder.hpp"

#include <tactus/error.hpp>

#include <array>
#include <cstdio>
#include <mutex>
#include <optional>

#include "daemon/platform/process.hpp"

namespace tactus {

FileDecoder::FileDecoder(const platform::HeldFile& file, const std::filesystem::path& path) : file_(file) {
  SF_VIRTUAL_IO access{
      .get_filelen = [](void* self) -> sf_count_t {
        return static_cast<FileDecoder*>(self)->file_.version().bytes;
      },
      .seek = [](sf_count_t offset, int from, void* self) -> sf_count_t {
        auto& decoder = *static_cast<FileDecoder*>(self);
        if (from != SEEK_SET) offset += from == SEEK_CUR ? decoder.offset_ : decoder.file_.version().bytes;
        return offset < 0 ? -1 : decoder.offset_ = offset;
      },
      .read = [](void* bytes, sf_count_t count, void* self) -> sf_count_t {
        auto& decoder = *static_cast<FileDecoder*>(self);
        count =
            decoder.file_.read(decoder.offset_, {static_cast<char*>(bytes), static_cast<std::size_t>(count)});
        decoder.offset_ += count;
        return count;
      },
      .tell = [](void* self) -> sf_count_t { return static_cast<FileDecoder*>(self)->offset_; }};

  // libsndfile keeps the error of a failed open in a global.
  static std::mutex opening;
  const std::scoped_lock lock(opening);
  const platform::MutedLibraries muted;
  handle_ = sf_open_virtual(&access, SFM_READ, &info_, this);
  // libsndfile knows an MP3 that starts with padding only by its name.
  if (!handle_ && file.is_at(path)) {
    info_ = {};
    handle_ = sf_open(path.string().c_str(), SFM_READ, &info_);
  }
  if (!handle_) throw Error("damaged, or not audio that Tactus reads (WAV, FLAC, Ogg, Opus, MP3)");
  logged_at_open_ = log().size();
}

FileDecoder::~FileDecoder() { sf_close(handle_); }

SampleSource::Format FileDecoder::format() const {
  return {info_.samplerate, info_.channels, info_.frames == SF_COUNT_MAX ? 0 : info_.frames,
          (info_.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG};
}

std::int64_t FileDecoder::read(std::int64_t first, std::span<float> samples) {
  std::optional<platform::MutedLibraries> muted;
  if (is_mp3()) muted.emplace();
  if (first != next_ && sf_seek(handle_, first, SEEK_SET) != first) return 0;
  const std::int64_t count = sf_readf_float(handle_, samples.data(), std::ssize(samples) / info_.channels);
  next_ = first + count;
  return has_skipped_pages() ? 0 : count;
}

std::string FileDecoder::log() const {
  std::array<char, 4096> text{};
  sf_command(handle_, SFC_GET_LOG_INFO, text.data(), text.size());
  return text.data();
}

/// libsndfile passes over damaged Ogg pages, so that all after them comes early, and says so only in its log.
bool FileDecoder::has_skipped_pages() const {
  if ((info_.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_OGG) return false;
  const std::string text = log();
  return text.find("reports a hole", logged_at_open_) != std::string::npos ||
         text.find("Corrupted bitstream", logged_at_open_) != std::string::npos;
}

}  // namespace tactus
