// The way that the input has gone through one song, and how alike the two sound along it.
//
// Likeness is the cosine of two stretches of rows: near 0.9 on the line, 0.5 in a room, and 0 for other
// music.
#pragma once

#include <memory>

#include "daemon/recognition/marks.hpp"

namespace tactus::recognition {

/// Evidence is weighed for so many frames at a time.
inline constexpr int block = 10;

/// Some other place than the path's own: in the same song or another, so many rows further on.
struct Elsewhere {
  double offset = 0;
  double likeness = 0;
};

/// `heard` must outlive it. Frames are those that `heard` still has.
class Path {
 public:
  Path(const Heard& heard, std::shared_ptr<const Print> print, Course course);

  const Print& print() const { return *print_; }
  const std::shared_ptr<const Print>& shared_print() const { return print_; }
  Course course() const { return course_; }
  double row_at(int frame) const { return straight_[Heard::slot_of(frame)] + leaps_[Heard::slot_of(frame)]; }

  /// Goes straight on, to the latest frame.
  void extend();
  /// From that frame on, it is so many rows further.
  void leap(int frame, double offset);
  /// All of it moves to another print.
  void move(std::shared_ptr<const Print> print, double offset);

  /// How firmly a fit keeps to the course as it is, and how far back it looks.
  struct Fitting {
    double memory = 0;  ///< Frames, after which a frame counts for a third.
    double place_cost = 0;
    double speed_cost = 0;
    int redrawn = 0;  ///< The frames that take the new course.
  };
  /// Bends the course to what has been heard since that frame. Gives its likeness.
  double fit(int since, const Fitting& fitting);

  /// From `first` up to `last`.
  double likeness(int first, int last) const;
  /// The same, as if it had never leapt and were now so far off in that print.
  double likeness(int first, int last, const Print& print, double offset) const;
  /// How alike that is to the path's own rows, whatever was heard.
  double sameness(int first, int last, const Print& print, double offset) const;
  /// Whether the song has too little in it there to tell by.
  bool is_quiet(int first, int last) const;
  /// The places of `print` that the last `frames` sound most like, the best first.
  std::vector<Elsewhere> scan(const Print& print, int frames, std::size_t most) const;

 private:
  double row_elsewhere(int frame, double offset) const {
    return straight_[Heard::slot_of(frame)] + leapt_ + offset;
  }
  void fit_pitch(int first);

  const Heard* heard_;
  std::shared_ptr<const Print> print_;
  Course course_;
  int now_;
  std::array<double, Heard::kept> straight_{};  ///< The rows, without the leaps.
  std::array<double, Heard::kept> leaps_{};     ///< The sum of those up to each frame.
  double leapt_ = 0;
};

}  // namespace tactus::recognition
