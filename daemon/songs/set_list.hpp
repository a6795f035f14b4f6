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

  void report(std::uint64_t job, std::string step, double progress);
  enum class Outcome { nothing, start, edited };
  /// Ends a job. With `start`, the song of `loading()` is to start; with `edited`, the one that plays has
  /// changed.
  Outcome prepared(std::uint64_t job, LoadResult result, DaemonTime now);
  void saw_file(std::uint64_t job, std::optional<FileVersion> version);
  /// Watches the charts' files, and lets go of charts that nothing uses.
  void advance(DaemonTime now);

  /// The song that stands by becomes the one that plays. With none, that is the last one again.
  Next take_next();
  bool has_song() const { return standing_by_ || playing_.loaded.song.tempo; }
  bool has_song_standing_by() const { return standing_by_.has_value(); }
  const LoadedSong& playing() const { return playing_.loaded; }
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

  Slot slot_for(LoadedSong loaded, DaemonTime now);
  Slot* slot_with(std::uint64_t Slot::* field, std::uint64_t job);
  void retire(Slot& slot);
  void fail_held_orders(const std::string& cause);

  Actions& actions_;
  Warnings& warnings_;
  std::vector<Published> published_;
  std::string last_file_;
  Slot playing_;
  std::optional<Slot> standing_by_;
  std::optional<Loading> loading_;
  std::uint64_t last_job_ = 0;
  DaemonTime look_at_;
};

}  // namespace tactus
