#include "lib/import/mp3_tag.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "lib/import/reading.hpp"

namespace tactus::importing {
namespace {

/// About as far as StepMania looks for a frame.
constexpr std::size_t head_bytes = std::size_t{32} << 10;
constexpr std::size_t id3_header_bytes = 10;
constexpr int max_id3_tags = 16;

/// Big-endian, with zeros past the end.
std::uint32_t number_at(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint32_t value = 0;
  for (std::size_t i = at; i < at + size; ++i)
    value = value << 8 | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U);
  return value;
}

std::string_view word_at(std::string_view bytes, std::size_t at) {
  return bytes.substr(std::min(at, bytes.size()), 4);
}

/// The start of what follows the ID3v2 tags, which can hold megabytes of pictures.
std::string head_of(std::streambuf& file) {
  std::string head = read_up_to(file, id3_header_bytes);
  for (int tags = 0; tags < max_id3_tags && head.starts_with("ID3"); ++tags) {
    std::size_t size = 0;
    for (std::size_t i = 6; i < id3_header_bytes; ++i) size = size << 7 | (number_at(head, i, 1) & 0x7f);
    const bool has_footer = number_at(head, 3, 1) == 4 && (number_at(head, 5, 1) & 0x10) != 0;
    if (has_footer) size += id3_header_bytes;
    while (size > 0) {
      const std::size_t passed = read_up_to(file, std::min(size, head_bytes)).size();
      size = passed == 0 ? 0 : size - passed;
    }
    head = read_up_to(file, id3_header_bytes);
  }
  return head + read_up_to(file, head_bytes);
}

bool is_layer_3(std::uint32_t header) {
  return header >> 21 == 0x7ff && (header >> 19 & 3) != 1 && (header >> 17 & 3) == 1 &&
         (header >> 12 & 15) != 15 && (header >> 10 & 3) != 3;
}

}  // namespace

std::optional<Mp3Tag> mp3_tag_in(std::string_view frame) {
  constexpr std::array rates{44'100, 48'000, 32'000};
  const std::uint32_t header = number_at(frame, 0, 4);
  if (!is_layer_3(header)) return std::nullopt;
  const std::uint32_t version = header >> 19 & 3;  // 3 is MPEG-1, 2 MPEG-2 and 0 MPEG-2.5.
  const bool is_mono = (header >> 6 & 3) == 3;
  Mp3Tag tag{.rate = rates[header >> 10 & 3] / (version == 0   ? 4
                                                : version == 2 ? 2
                                                               : 1),
             .frame_samples = version == 3 ? 1152 : 576,
             .has_checksum = (header >> 16 & 1) == 0};

  constexpr std::size_t vbri = 36;
  if (word_at(frame, vbri) == "VBRI" && number_at(frame, vbri + 4, 2) == 1) {
    tag.kind = Mp3Tag::Kind::vbri;
    tag.bytes = number_at(frame, vbri + 10, 4);
    tag.packets = number_at(frame, vbri + 14, 4);
    return tag;
  }

  // After the header and the side information.
  std::size_t at = 4 + (version == 3 ? (is_mono ? 17 : 32) : (is_mono ? 9 : 17));
  if (word_at(frame, at) != "Xing" && word_at(frame, at) != "Info") return std::nullopt;
  tag.kind = word_at(frame, at) == "Xing" ? Mp3Tag::Kind::xing : Mp3Tag::Kind::info;
  const std::uint32_t fields = number_at(frame, at + 4, 4);
  at += 8;
  if ((fields & 1) != 0) tag.packets = number_at(frame, std::exchange(at, at + 4), 4);
  if ((fields & 2) != 0) tag.bytes = number_at(frame, std::exchange(at, at + 4), 4);
  if ((fields & 4) != 0) at += 100;  // The table for seeking.
  if ((fields & 8) != 0) at += 4;    // The quality.
  const std::string_view encoder = word_at(frame, at);
  tag.is_from_ffmpeg = encoder == "Lavf" || encoder == "Lavc";
  tag.is_from_lame = encoder == "LAME" || tag.is_from_ffmpeg;
  tag.encoder_delay = static_cast<int>(number_at(frame, at + 21, 2) >> 4);
  tag.padding = static_cast<int>(number_at(frame, at + 22, 2) & 0xfff);
  return tag;
}

std::optional<Mp3Tag> read_mp3_tag(std::streambuf& file) {
  const std::string head = head_of(file);
  for (std::size_t at = head.find('\xff'); at != std::string::npos; at = head.find('\xff', at + 1)) {
    if (!is_layer_3(number_at(head, at, 4))) continue;
    const std::optional<Mp3Tag> tag = mp3_tag_in(std::string_view(head).substr(at));
    // Past the start, four such bytes with no tag are as likely chance as a frame.
    if (tag || at == 0) return tag;
  }
  return std::nullopt;
}

}  // namespace tactus::importing
