// One song that may be playing: its path, the evidence for it, the places that it could be mistaken for, and
// the DJ's jumps.
#pragma once

#include "daemon/recognition/path.hpp"

namespace tactus::recognition {

struct KnownSong {
  SongId id = 0;
  std::shared_ptr<const Print> print;
};

class Trace {
 public:
  /// Fits the candidate to what was heard. `fidelity` is the likeness that songs have had on this input, or
  /// 0. `heard` must outlive it.
  Trace(const Heard& heard, const KnownSong& song, Course course, int frames, double fidelity);

  /// Looks for the places that sound the same, in its own song and those.
  void find_rivals(std::span<const KnownSong> others);
  /// After each block of frames.
  void advance();

  SongId song() const { return song_; }
  const Path& path() const { return path_; }
  /// How much more like the song it has sounded than chance allows.
  double evidence() const { return evidence_; }
  /// It has been proven, and not drowned since. One that is drowned is followed for some seconds more.
  bool is_heard() const;
  bool is_lost() const;
  /// Over the last seconds.
  double likeness() const { return likeness_; }
  /// `leg` counts only its own.
  Match match() const;

 private:
  struct Rival {
    KnownSong song;
    double offset = 0;
    double behind = 0;  ///< How much less like it the input has been.
  };
  /// A leap back that may be a loop.
  struct Round {
    double end = 0;
    double length = 0;
    int times = 0;
  };
  /// The best frame at which to have left for another place, and how much more alike that has sounded since.
  struct Departure {
    double offset = 0;
    int frame = 0;
    double gain = 0;
    double likeness = 0;
  };

  int now() const { return heard_->now(); }
  void weigh(double likeness, bool is_quiet);
  void add_rivals(const KnownSong& song, int frames);
  double lead_over(const Rival& rival, int first) const;
  void judge_rivals();
  Departure departure_for(double offset, int earliest) const;
  /// The places in its song that the last `frames` sound most like.
  std::vector<Elsewhere> look_around(int frames);
  double by_chance() const;
  void look_for_jump(std::span<const Elsewhere> places);
  void jump(const Departure& departure);
  void watch_seam();

  const Heard* heard_;
  SongId song_;
  Path path_;
  int since_ = 0;  ///< The frame from which it has been heard.
  double fidelity_;
  int leg_since_ = 0;  ///< The same, since the last jump.
  std::uint32_t leg_ = 0;
  double entered_ = 0;

  double evidence_ = 0;
  bool is_proven_ = false;
  double likeness_ = 0;
  double usual_ = 0;     ///< What its likeness has been, while it was heard.
  double ordinary_ = 0;  ///< How alike any bar of the song sounds, as when only the drums are the same.
  double misses_ = 0;    ///< Rises while it does not sound like the song.
  double slump_ = 0;     ///< Rises while it sounds much less alike than just before.
  double tempted_ = 0;   ///< The gain of the best place to have jumped to.
  bool is_missing_ = false;
  std::optional<int> landing_since_;  ///< It has jumped, to a place that is not yet proven.
  std::vector<Rival> rivals_;

  std::optional<Round> round_;
  std::optional<int> seam_frame_;  ///< At which it came to the loop's end, until it is known what followed.
};

}  // namespace tactus::recognition
