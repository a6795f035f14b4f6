#pragma once

#include <array>

namespace tactus::detect {

/// A straight line through the latest beat times, in seconds. It reaches back for as long as the tempo was
/// steady, so it is exact on sequenced music and still follows a band. Does not allocate.
class BeatLine {
 public:
  /// Forgets every beat. `period` stands in until there are enough new ones.
  void restart(double period);
  /// A better stand-in, for as long as one is needed.
  void guess(double period) { first_guess_ = period; }
  /// Beats may be left out: their number follows from the period.
  void add(double time);

  int size() const { return size_; }
  /// How many beats the line rests on.
  int span() const { return span_; }
  double period() const { return period_; }
  /// Where the line puts the latest beat.
  double latest() const { return latest_; }

 private:
  struct Beat {
    double number = 0;
    double time = 0;
  };
  static constexpr int capacity = 64;

  std::array<Beat, capacity> beats_{};  ///< The latest first.
  int size_ = 0;
  int span_ = 0;
  double period_ = 0.5;
  double first_guess_ = 0.5;
  double latest_ = 0;
};

}  // namespace tactus::detect
