// The live form of the music: its bars, its phrases and its signals.
//
// It works on the beats that are published, and not on the tracker's. So it counts on through a break in
// which the tracker drifts, and follows an operator's `double` or `shift`.
#pragma once

#include <utility>

#include "daemon/detection/form/arrangement.hpp"
#include "daemon/detection/form/bar_counter.hpp"
#include "daemon/detection/form/beat_features.hpp"
#include "daemon/detection/form/phrase_counter.hpp"
#include "daemon/detection/steering.hpp"

namespace tactus::detect {

/// Pure logic. Each `map` is the published one.
class Form {
 public:
  enum class Beats : std::uint8_t {
    carry_on,
    start,      ///< There were none before.
    corrected,  ///< The music goes on, and its beats are others.
    cut,        ///< Beats that had long been steady gave way to others.
  };

  explicit Form(std::optional<int> stated_beats);

  /// Takes every estimate, also while nothing ticks.
  void hear(const Estimate& estimate, const TempoMap& map);
  /// Says where `beat` falls, just before it sounds.
  void align(std::int64_t beat, Grid grid, Beats change, const TempoMap& map);
  /// The ticks follow music, and not only an operator's taps.
  void hear_music();
  void stop();

  /// For the beat that was just aligned: its place, if that should be another than the map has.
  std::optional<BarPlace> recount(BarPlace published, bool may_move);
  /// The first beat has its place: the song's first phrase began with the bar nearest to its first sound.
  void start_phrases(const TempoMap& map);
  double bar_confidence() const { return bars_.confidence(); }
  PhraseCounter& phrases() { return phrases_; }
  const PhraseCounter& phrases() const { return phrases_; }
  double energy() const { return energy_; }
  std::vector<Cue> take_signals() { return std::exchange(signals_, {}); }

 private:
  double beats_at(Position time) const;
  void listen_again(const TempoMap& map);
  void gather(const Estimate& estimate, const TempoMap& map);
  void end_beat(bool is_news, const TempoMap& map);
  void notice_song(float chance);
  void weigh(const Estimate& estimate, const TempoMap& map);
  void follow_energy();
  void signal(MusicSignal signal) { signals_.push_back(signal_cue(signal, now_)); }

  std::vector<Estimate> recent_;  ///< A ring.
  std::size_t estimates_ = 0;
  Position now_;

  bool ticking_ = false;
  bool is_first_beat_ = false;
  std::int64_t aligned_ = 0;
  Grid grid_;  ///< Its `beat` is the time of that one.

  std::int64_t beat_ = 0;  ///< The one whose sound is being gathered.
  BeatSound sound_;
  BeatFeatures features_;
  Network<OfBeats> network_;
  BarCounter bars_;
  PhraseCounter phrases_;
  std::int64_t first_heard_ = 0;  ///< The first beat with sound, of those that were listened to again.

  bool awaits_song_ = false;
  std::optional<Position> song_began_;
  int beats_since_cut_ = -1;  ///< -1 unless there was one just now.
  bool cut_changed_tempo_ = false;
  float new_song_ = 0;

  std::int64_t weighed_beat_ = 0;
  BeatWeight weight_;
  Arrangement arrangement_;
  double energy_ = 0;
  double told_energy_ = 0;
  std::vector<Cue> signals_;
};

}  // namespace tactus::detect
