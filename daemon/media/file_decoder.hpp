// libsndfile, reading a file that is held open.
#pragma once

#include <sndfile.h>

#include "daemon/media/sample_source.hpp"
#include "daemon/platform/file.hpp"

namespace tactus {

/// It is of no more use after a read that fails: libsndfile cannot find its place again. Not thread-safe.
class FileDecoder {
 public:
  /// `file` must outlive it, and was opened at `path`. Throws `Error`, with only the cause.
  FileDecoder(const platform::HeldFile& file, const std::filesystem::path& path);
  FileDecoder(const FileDecoder&) = delete;
  FileDecoder& operator=(const FileDecoder&) = delete;
  ~FileDecoder();

  /// It has no frames if the file does not say how many.
  SampleSource::Format format() const;
  /// An MP3's frames are not numbered, and its length may be an estimate.
  bool is_mp3() const { return (info_.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG; }
  /// Fills `samples` from frame `first` on, and gives the number of frames that are good.
  std::int64_t read(std::int64_t first, std::span<float> samples);

 private:
  std::string log() const;
  bool has_skipped_pages() const;

  const platform::HeldFile& file_;
  std::int64_t offset_ = 0;  ///< In bytes.
  std::int64_t next_ = 0;    ///< In frames.
  std::size_t logged_at_open_ = 0;
  SF_INFO info_{};
  SNDFILE* handle_ = nullptr;
};

}  // namespace tactus
