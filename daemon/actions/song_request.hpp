#pragma once

#include <tactus/command.hpp>

#include "lib/transport/song.hpp"
#include "proto/bytes.hpp"

namespace tactus {

/// Which song to load, and how.
struct SongRequest {
  /// Stands in the place of a file for the built-in song.
  static constexpr std::string_view demo = ":demo";

  std::string file;  ///< Audio, or a chart that may name its audio.
  std::string chart;
  std::string difficulty;
  std::string medium;
  std::optional<std::uint32_t> seed;
  std::optional<Bpm> bpm;
  std::optional<Position> first_beat;
  std::optional<Meter> meter;
  bool remote = false;  ///< From another machine, so it may reach only the media folders.

  /// Sets `chart`, `bpm`, `first-beat` or another field by the name of its flag. Throws `Error`.
  void set(std::string_view name, std::string_view value);
  /// Reads `load FILE [NAME=VALUE...]`. Throws `Error`.
  static SongRequest of(const Command& command);
};

/// Something that clients fetch in chunks.
struct Document {
  explicit Document(proto::Bytes content) : bytes(std::move(content)), hash(proto::hash_of(bytes)) {}
  proto::Bytes bytes;
  std::uint64_t hash;
};

/// A song with all the work done on it that the engine's thread must not do.
struct LoadedSong {
  Song song;
  std::shared_ptr<const Document> document;  ///< Its chart; null if it has none.
  std::uint64_t tempo_hash = 0;              ///< Of the chart's map.

  /// Throws `Error` if the chart is too large to send.
  static LoadedSong of(Song song);
};

}  // namespace tactus
