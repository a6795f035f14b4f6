#pragma once

#include "daemon/detection/form/bar_places.hpp"

namespace tactus::detect {

/// A forward filter over the count, and the decision to move the published bar line. That moves only when
/// another has been far likelier for some bars, and the longer it has stood, the more bars that takes.
class BarCounter {
 public:
  explicit BarCounter(std::optional<int> stated_beats);

  /// Nothing is known, and `beat` is the next to be heard.
  void restart(std::int64_t beat);
  /// That beat is the first sound of a song.
  void expect_downbeat();
  /// The published count is only a first guess, and gives way easily for some bars.
  void guess();
  /// Another song may have cut in.
  void loosen();
  /// Another song has taken over, so how long the bar line had stood says nothing.
  void unsettle() { settled_ = 0; }
  void add(std::int64_t beat, const BeatEvidence& evidence, const BeatSound& sound);
  /// The place of that beat is known by other means. Evidence against it soon prevails.
  void assume(std::int64_t beat, BarPlace place);

  BarPlace likeliest(std::int64_t beat) const;
  /// Call it once for each beat, before that sounds. Gives a number of beats if it should start such a bar.
  std::optional<int> new_bar_at(std::int64_t beat, BarPlace published, bool may_move = true);
  /// How sure the published count was at the last such call, from 0 to 1. A few beats are never enough.
  double confidence() const;

 private:
  double chance(std::int64_t beat, BarPlace place) const;
  void move_to(std::int64_t beat);
  void normalize();

  BarPlaces places_;
  std::vector<double> chances_, before_;
  std::int64_t beat_ = 0;  ///< The one that the chances are of.
  double confidence_ = 0;
  bool assumed_ = false;
  int guessed_for_ = 0;  ///< So many more beats.
  int heard_ = 0;        ///< Beats since it was restarted or loosened.
  int settled_ = 0;      ///< Beats that bore the published count out.
  int opposed_ = 0;      ///< Beats in a row that spoke for another.
};

}  // namespace tactus::detect
