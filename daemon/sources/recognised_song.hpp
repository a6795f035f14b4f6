// The timelines of a song that has been recognised, which take the place of the live tracker's.
//
// While the place is not sure, the song's beats go on and its cues are held back, as in a count-in. Those of
// the last second fire late if it turns out to have been right.
#pragma once

#include "daemon/sources/source.hpp"

namespace tactus {

/// A moment from `earliest` on that is well between two ticks, so that another grid neither doubles nor drops
/// one.
Moment between_ticks(const Schedule& schedule, StreamTime earliest);

/// Pure logic. The references must outlive it.
class RecognisedSong {
 public:
  RecognisedSong(Schedule& schedule, SetList& songs) : schedule_(schedule), songs_(songs) {}

  /// The match was heard at `time`.
  void hear(const std::optional<Match>& match, const SongRequest* request, StreamTime time);
  /// Begins and steers its epochs. Gives the moment at which the tracker is to take over, if that has come.
  std::optional<Moment> advance(const Horizon& horizon);
  /// Something else begins the next epoch.
  void let_go() { led_.reset(); }

  /// Throws `Error` if no song is recognised.
  void reject(StreamTime now);
  void forgive() { rejected_.clear(), rejected_until_.clear(); }
  std::span<const SongId> rejected() const { return rejected_; }

  /// Whether the newest epoch is the song's.
  bool leads() const { return led_.has_value(); }
  std::optional<Match::Certainty> certainty() const;
  std::size_t held_back_cues() const { return held_back_; }

 private:
  /// What the newest epoch has been made from.
  struct Led {
    SongId id = 0;
    std::uint32_t leg = 0;
    Song song;
    StreamTime began;                   ///< Before any steering.
    std::optional<Position> held_from;  ///< The cues are held back from here on.
    bool was_sure = false;
  };

  const Song* usable_song();
  Position position_at(StreamTime time) const;
  /// How far the newest epoch is from the match.
  Duration error_at(StreamTime time) const;
  void hold_cues(StreamTime time);
  Moment after_last_tick(Moment end) const;
  void jump(const Song& song, const Horizon& horizon);
  void follow(const Song& song, const Horizon& horizon);
  void release_cues(const Horizon& horizon);
  std::optional<Moment> seam_before(StreamTime time) const;
  void begin(Schedule::Start start, Moment moment, Position position, std::optional<Position> entry);
  void count_held_back(Position until);
  bool is_sure() const { return match_->certainty == Match::Certainty::sure && !match_->hesitates; }

  Schedule& schedule_;
  SetList& songs_;
  std::optional<Match> match_;
  SongRequest request_;
  StreamTime heard_;
  StreamTime usable_at_;
  double speed_ = 1;  ///< Smoothed, for the tempo that tools are told.
  std::optional<Led> led_;
  std::vector<SongId> rejected_;
  std::vector<StreamTime> rejected_until_;
  std::size_t held_back_ = 0;
};

}  // namespace tactus
