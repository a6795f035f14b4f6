// What a file holds and where, found once by going through its packets. Stated lengths and timestamps are
// too often missing, rounded or wrong, so frames are counted, and landmarks let a reader take up the count.
#pragma once

#include <tactus/error.hpp>

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "daemon/media/demuxer.hpp"
#include "daemon/media/packet_decoder.hpp"
#include "daemon/media/packet_table.hpp"

namespace tactus::media {

inline constexpr std::chrono::hours longest_audio{48};
/// Longer than any decoder needs to settle after a seek.
inline constexpr double landmark_seconds = 0.5;

struct Landmark {
  PacketPlace place;
  std::int64_t timestamp = 0;  ///< Only a hint for the demuxer.
  std::int64_t frame = 0;      ///< Where what that packet gives belongs. The encoder's delay is below 0.
};

/// One of the files that were joined, or else all of it. Its frames are at its own rate, from its own start.
struct Part {
  Container container;
  SampleShape shape;
  std::int64_t frames = 0;
  /// Rising, from the first packet on, with one after each hole. None if the packets are `numbered_from`.
  std::vector<Landmark> landmarks;
  /// In FLAC and uncompressed audio a packet's timestamp is its frame, plus this.
  std::optional<std::int64_t> numbered_from;
  std::unique_ptr<PacketTable> table;  ///< Of an MP4 file, which is then read with no demuxer.
  std::int64_t packet_frames = 0;      ///< 0 if they differ.
  std::optional<std::int64_t> first_hole;
  bool cut_short = false;
};

struct Survey {
  std::vector<Part> parts;
  std::string title;  ///< As FFmpeg gives them, which may not be UTF-8.
  std::string artist;
};

class EmptyAudio : public Error {
 public:
  EmptyAudio() : Error("the audio is empty") {}
};

/// Throws `Error`, with only the cause.
Survey survey_file(const platform::HeldFile& file, const std::string& extension);

/// Only its title and artist, which mostly needs only its start. Throws as that does.
Survey survey_tags(const platform::HeldFile& file, const std::string& extension);

/// These two make the parts. The first is for MP3 and AAC with no container, and gives none if it finds no
/// frames.
std::vector<Part> survey_bare_frames(const platform::HeldFile& file, const AVInputFormat* format,
                                     ByteRange range);
Part survey_stream(const platform::HeldFile& file, const Container& container, Demuxer& demuxer);

/// These throw `Error` past the limits.
void check_shape(const SampleShape& shape);
void check_length(double seconds);
void check_pieces(std::size_t count);

}  // namespace tactus::media
