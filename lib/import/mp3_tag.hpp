// What the first frame of an MP3 says, which decides where each decoder starts its sound.
#pragma once

#include <cstdint>
#include <optional>
#include <streambuf>
#include <string_view>

namespace tactus::importing {

/// A first frame that holds no sound, but facts about the file.
struct Mp3Tag {
  enum class Kind : std::uint8_t { xing, info, vbri };
  Kind kind = Kind::xing;
  int rate = 0;
  int frame_samples = 0;
  bool has_checksum = false;
  std::int64_t packets = 0;  ///< The frames that follow it; 0 if not stated.
  std::int64_t bytes = 0;
  int encoder_delay = 0;      ///< In samples, where LAME puts it.
  int padding = 0;            ///< Likewise, after the sound.
  bool is_from_lame = false;  ///< Or from FFmpeg. Only then are those two known to be meant.
  bool is_from_ffmpeg = false;

  /// The samples by which every MP3 decoder is late.
  static constexpr int decoder_delay = 529;
  /// The samples that the gapless decode drops after this frame.
  int gapless_delay() const { return is_from_lame ? encoder_delay + decoder_delay : 0; }
};

/// No tag reaches further into its frame.
inline constexpr std::size_t mp3_tag_bytes = 192;
/// The tag in the frame that these bytes start with, if there is one.
std::optional<Mp3Tag> mp3_tag_in(std::string_view frame);

/// It may follow ID3 tags, junk or a RIFF header. Nothing for an MP3 with no such frame and for any other
/// file. It reads from the start, and never seeks.
std::optional<Mp3Tag> read_mp3_tag(std::streambuf& file);

}  // namespace tactus::importing
