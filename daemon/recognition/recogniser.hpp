// Which of the library's songs is playing, and where it is, from the sound alone.
//
// The index of marks names a few candidates. Each becomes a trace, which is followed through its song's print
// for as long as the input sounds like it. The trace that dominates leads.
#pragma once

#include <functional>
#include <list>
#include <map>

#include "daemon/recognition/trace.hpp"

namespace tactus {

/// What has to be known of each song of the library at all times.
struct LibraryEntry {
  SongId id = 0;
  recognition::Marks marks;  ///< Empty if the song has left the library.
  bool has_chart = false;    ///< Of two files of one recording, such a one is chosen.
};

/// Pure logic, for one thread. The result does not depend on how the audio is cut into calls.
class Recogniser {
 public:
  /// Gives a song's rows, or none if they cannot be had.
  using ReadRows = std::function<recognition::PackedRows(SongId)>;

  explicit Recogniser(ReadRows read_rows) : read_rows_(std::move(read_rows)) {}
  Recogniser(const Recogniser&) = delete;
  Recogniser& operator=(const Recogniser&) = delete;

  void update(const LibraryEntry& entry);
  /// These songs are not recognised, until the next call.
  void reject(std::vector<SongId> songs) { rejected_ = std::move(songs); }
  /// Starts afresh, on audio at this rate. `feed` needs that.
  void listen(int rate);
  /// Takes the next mono samples, and appends a result for each 0.2 s that they complete. `in_haste` leaves
  /// out the search for another song, to catch up.
  void feed(std::span<const float> samples, std::vector<Recognition>& results, bool in_haste = false);

 private:
  struct Followed {
    recognition::Trace trace;
    std::uint32_t number = 0;
    int ahead_for = 0;  ///< The blocks for which it has sounded more alike than the lead.
    bool has_led = false;
  };

  Recognition step(bool in_haste);
  void search();
  void choose_lead();
  bool is_barred(SongId song) const;
  recognition::KnownSong song_of(SongId id);
  /// The file that stands for all of that recording, of those that have been met.
  SongId chosen_copy(const recognition::KnownSong& song, std::span<const recognition::KnownSong> others);

  std::optional<detect::FramerOf<recognition::row_samples>> framer_;
  ReadRows read_rows_;
  recognition::Heard heard_;
  recognition::MarkIndex index_;
  std::map<SongId, bool> has_chart_;
  std::vector<SongId> rejected_;
  std::list<recognition::KnownSong> prints_;  ///< The latest that were used come first.
  std::map<SongId, SongId> copies_;           ///< From a file to the one that is chosen in its place.

  std::vector<Followed> followed_;
  std::uint32_t last_number_ = 0;
  std::uint32_t lead_ = 0;
  double fidelity_ = 0;  ///< The likeness that songs have had on this input.
  int sure_at_ = 0;
  int searches_ = 0;
  int search_at_ = 0;
  std::pair<std::uint32_t, std::uint32_t> told_;  ///< The lead and its leg, in the last match.
  std::uint32_t leg_ = 0;
};

}  // namespace tactus
