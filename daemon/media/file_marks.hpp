// The few things that FFmpeg does not tell of a file's bytes: where tags end, where joined files meet, and
// what a header promised.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lib/import/raw_bytes.hpp"
#include "lib/platform/held_file.hpp"

namespace tactus::media {

/// How much may come between a file's tags and its audio.
inline constexpr int most_leading_junk = 1 << 20;
/// Of files joined into one, and of holes in one.
inline constexpr std::size_t most_pieces = 10'000;

struct ByteRange {
  std::int64_t begin = 0;
  std::int64_t end = 0;
  std::int64_t size() const { return end - begin; }
};

/// Zeros stand for what is past the end.
std::string bytes_at(const platform::HeldFile& file, std::int64_t offset, std::size_t count);

/// The end of the ID3 and APE tags that start at `offset`, or else `offset`.
std::int64_t after_tags(const platform::HeldFile& file, std::int64_t offset);

/// The first place where a frame of MP3 or AAC could start, or else the end.
std::int64_t find_frame_sync(const platform::HeldFile& file, ByteRange range);

/// The files that were joined into an Ogg, FLAC or WAV file, or the links of a chain. FFmpeg runs on through
/// them at best, with the first one's settings.
std::vector<ByteRange> ogg_links(const platform::HeldFile& file, ByteRange whole);
std::vector<ByteRange> flac_links(const platform::HeldFile& file, ByteRange whole);
std::vector<ByteRange> wav_links(const platform::HeldFile& file, ByteRange whole);

/// Whether a WAV, AVI, AIFF or WMA file is shorter than its header says, or an Ogg file lacks its last page.
bool lacks_its_end(const platform::HeldFile& file, ByteRange range);

}  // namespace tactus::media
