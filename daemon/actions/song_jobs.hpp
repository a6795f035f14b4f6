// The work on files that the set list asks for, and the song that comes of it.
#pragma once

#include "lib/transport/song.hpp"
#include "lib/verbs/song_request.hpp"
#include "proto/endpoint.hpp"

namespace tactus {

/// A remote address, and the address of ours that it writes to.
struct Peer {
  proto::Endpoint endpoint;
  proto::Host local;
  bool is_daemon = false;  ///< The daemon itself, for a switch that its settings name.
};

/// Who gave a command.
struct Sender {
  std::uint64_t request = 0;  ///< Names the command, for a reply that comes later.
  std::uint64_t client = 0;   ///< The same for all of a library client's commands; 0 for any other sender.
  Peer peer;                  ///< Decides which files a load may open. The engine only hands it on.
};

/// Which files a song may be made of, beside those in the media folders.
struct Rights {
  enum class Kind : std::uint8_t { all, as_user, none };
  Kind kind = Kind::all;
  std::optional<std::uint32_t> user;  ///< With `as_user` and nobody known: what every user may read.
};

/// Enough of a file's record to see that it was saved again.
struct FileVersion {
  std::int64_t written = 0;
  std::uint64_t size = 0;
  friend bool operator==(FileVersion, FileVersion) = default;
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
  std::uint32_t next_cue_key = 0;
  std::vector<std::string> warnings;

  // What it takes to load it again.
  SongRequest request;
  Rights rights;
  std::shared_ptr<const SongRequest> list;  ///< On a set list's first. The configuration's has no file.
  std::string first_chart_file;
  std::string chart_file;  ///< The last, which is watched. Empty if it has none.
  std::string audio_file;  ///< Likewise.
  std::optional<FileVersion> chart_version;
};

/// The songs of a set list, in order. There is at least one.
using LoadedSet = std::vector<LoadedSong>;

/// The song or the set list, or the cause of the failure.
using LoadResult = std::variant<LoadedSong, LoadedSet, std::string>;

inline std::span<LoadedSong> songs_in(LoadResult& result) {
  if (auto* song = std::get_if<LoadedSong>(&result)) return {song, 1};
  auto* set = std::get_if<LoadedSet>(&result);
  return set ? std::span(*set) : std::span<LoadedSong>{};
}

/// Ends with `Engine::prepared`, unless it is abandoned.
struct PrepareSong {
  std::uint64_t job = 0;
  SongRequest request;
  Peer asker;
  std::optional<LoadedSong> before;  ///< If its chart was saved again.
  std::optional<Rights> rights;      ///< In place of the asker's, for what is loaded again.
};

struct AbandonJob {
  std::uint64_t job = 0;
};

/// Ends with `Engine::saw_file`.
struct LookAtFile {
  std::uint64_t job = 0;
  std::string file;
};

using SongJob = std::variant<PrepareSong, AbandonJob, LookAtFile>;

}  // namespace tactus
