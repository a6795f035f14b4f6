// The one owner of songs: what plays, what stands by and what is being prepared.
//
// Preparing is a job for a worker, with progress, warnings and a cancel, and the newest request wins.
// Whatever holds a song elsewhere, such as a source or a timeline, holds a value that it was handed from
// here.
#pragma once

#include "daemon/actions/warnings.hpp"
#include "lib/verbs/verbs.hpp"

namespace tactus {

/// Pure logic: it asks for its work on files through `Actions`. Not thread-safe.
class SetList {
 public:
  static constexpr std::size_t max_held_orders = 16;

  /// A command that is meant for the song that its sender has asked for.
  struct HeldOrder {
    Order order;
    Sender sender;
  };

  /// A `load`, from the command until its song starts.
  struct Loading {
    Order order;
    Sender sender;
    std::uint64_t job = 0;  ///< 0 once the song stands by.
    std::string step;       ///< What the worker is doing, and how far it has got with that.
    double progress = 0;
    bool takes_source = true;  ///< False after a later `source`.
    bool wants_song = false;   ///< That was `source song`.
    bool paused = false;       ///< A `pause` has come since.
    bool interrupted = false;  ///< That held up music which was playing.
    std::vector<HeldOrder> held_orders;
  };

  struct Next {
    Song song;  ///< Empty if there has never been one.
    bool paused = false;
    Entrance entrance;
    std::vector<HeldOrder> held_orders;
  };

  /// A chart as clients get it.
  struct Published {
    std::shared_ptr<const Chart> chart;
    std::shared_ptr<const Document> document;
    std::uint64_t tempo_hash = 0;
  };

  /// `first` may be empty. The references must outlive this.
  SetList(LoadedSong first, Actions& actions, Warnings& warnings, DaemonTime now);

  /// Takes the place of any list before it, and its first song stands by. If it is the same list again, the
  /// show keeps its place in it. What plays goes on.
  void open(LoadedSet songs, DaemonTime now);
  /// After the last song, the first stands by again.
  void repeat() { repeats_ = true; }
  std::size_t size() const { return list_.size(); }
  /// Rises whenever the list, or a song of it, has changed.
  std::uint32_t edition() const { return edition_; }
  /// What the list was loaded by; null if there is none.
  const std::shared_ptr<const SongRequest>& origin() const { return origin_; }
  const LoadedSong& listed(std::size_t index) const { return list_[index]->loaded; }
  /// What `go` would start; null if there is none.
  const LoadedSong* standing_by() const;
  /// Throws `Error` if the list has no such song.
  void stand_by(const verb::StandBy& order);
  void stand_by(std::size_t index) { next_ = index; }
  /// Has `take_next` give the song that stands by.
  void call_next();
  /// The song that stands by is the one that has been taken, and it has yet to play.
  bool is_cued() const { return !has_played_ && next_ < list_.size() && list_[next_] == playing_; }
  bool has_played() const { return has_played_; }
  /// The song that was taken has begun to play, so the one after it stands by.
  void note_start();

  /// Starts on a `load`, in the place of any before it. Its reply comes through the actions.
  /// A `silent` one is for a player that has the sound.
  void load(Order order, const Sender& sender, bool silent);
  /// Gives up the load that is under way, for this cause. False if there is none.
  bool cancel(const std::string& cause);
  /// Forgets the load and the held orders that a `cancel` means. False if there are none.
  bool obey_cancel(const Order& cancel);
  /// Keeps the order until its sender's song starts, if it is meant for that. Throws `Error` if too many are.
  bool hold(const Order& order, const Sender& sender);
  // What has happened since the load was asked for.
  void note_pause(bool was_ticking);
  void note_play();
  void note_source(SourceKind kind);

  /// A song of the library, which is no part of the list. Null until it has been prepared, and if that
  /// failed.
  const LoadedSong* recognised(const SongRequest& request);
  /// The song that has this chart, if that is the one that plays or was recognised.
  const Song* song_with(const std::shared_ptr<const Chart>& chart) const;

  void report(std::uint64_t job, std::string step, double progress);
  enum class Outcome { nothing, start, edited, opened };
  /// Ends a job. With `start`, the song of `loading()` is to start; with `edited`, the one that plays has
  /// changed; with `opened`, the list has.
  Outcome prepared(std::uint64_t job, LoadResult result, DaemonTime now);
  void saw_file(std::uint64_t job, std::optional<FileVersion> version);
  /// The editor has saved the chart of that song, whose grid now holds, whatever the song was loaded with.
  void take_edit(const SongRequest& song);
  /// Watches the charts' files, and lets go of charts that nothing uses.
  void advance(DaemonTime now);

  /// The song that was loaded or called becomes the one that plays. With none, that is the last one again.
  Next take_next();
  bool has_song() const { return called_ || playing_->loaded.song.tempo; }
  bool has_called_song() const { return called_ != nullptr; }
  const LoadedSong& playing() const { return playing_->loaded; }
  /// Of the latest song that came from one.
  const std::string& last_file() const { return last_file_; }
  const std::optional<Loading>& loading() const { return loading_; }
  /// Every chart that anything still holds.
  std::span<const Published> published() const { return published_; }

 private:
  struct Slot {
    LoadedSong loaded;
    std::optional<FileVersion> seen;   ///< At the last look.
    std::optional<FileVersion> tried;  ///< The last that was loaded, or failed to be.
    std::uint64_t look = 0;            ///< The jobs that are under way.
    std::uint64_t reload = 0;
  };

  using SharedSlot = std::shared_ptr<Slot>;

  SharedSlot slot_for(LoadedSong loaded, DaemonTime now);
  Slot* slot_with(std::uint64_t Slot::* field, std::uint64_t job);
  void retire(SharedSlot slot);
  Outcome reloaded(Slot& slot, LoadResult result, DaemonTime now);
  void reload(Slot& slot);
  void keep_place(const std::vector<SharedSlot>& old, std::size_t old_next);
  void look_at(const SharedSlot& slot);
  void fail_held_orders(const std::string& cause);

  Actions& actions_;
  Warnings& warnings_;
  std::vector<Published> published_;
  std::string last_file_;
  SharedSlot playing_;
  SharedSlot called_;  ///< By a `load` or from the list, until it starts.
  SharedSlot recognised_;
  SongRequest sought_;         ///< What that is, or will be.
  std::uint64_t seeking_ = 0;  ///< Its job.
  std::vector<SharedSlot> list_;
  std::size_t next_ = 0;  ///< The list's song that stands by, or its size.
  std::shared_ptr<const SongRequest> origin_;
  std::uint32_t edition_ = 0;
  bool is_reopening_ = false;  ///< The latest load is of the same list.
  bool repeats_ = false;
  bool has_played_ = false;
  std::size_t looks_ = 0;
  std::optional<Loading> loading_;
  std::uint64_t last_job_ = 0;
  DaemonTime look_at_;
};

}  // namespace tactus
