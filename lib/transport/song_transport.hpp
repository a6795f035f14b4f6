#pragma once

#include "lib/transport/transport.hpp"
#include "lib/transport/waiting_list.hpp"

namespace tactus {

/// What the music is doing about a part that repeats: a vamp of the song's, or an operator's range.
enum class Vamp : std::uint8_t { none, repeating, leaving };

/// Plays one song. The speed, the range and the grid that an operator gives it end with it.
class SongTransport final : public Transport {
 public:
  /// Begins an epoch; a stopped one, if `song` is empty. `loop` writes to `settings`, which must outlive
  /// this, so that the next song loops too. Throws `Error` for bad settings.
  SongTransport(Schedule& schedule, TransportSettings& settings, Song song, bool paused, const Timing& timing,
                const Entrance& entrance = {});

  bool check(const Order& order, const Horizon& horizon) const override;
  void obey(const verb::Any& value, const Timing& timing) override;
  /// Stops at the end of the song.
  void advance(const Horizon& horizon) override;
  /// Tells the schedule what the waiting orders will do to the song.
  void foresee(const WaitingList& waiting, const Horizon& horizon);
  /// Its chart was saved again. The music goes on from where it is.
  void edit(Song song, const Horizon& horizon);
  /// The bar before such a part counts as in it. `loop off` leaves it, until the next jump.
  Vamp vamp(const Horizon& horizon) const;
  /// The first cue that the song does not reach, since it goes round before that; null if there is none.
  const Cue* first_cue_past_loop() const;

 private:
  SongTransport(const SongTransport& other, Schedule& schedule, bool& loops);

  std::optional<Loop> loop_from(Position start) override;
  void rewind() override { left_.reset(); }
  Loop range_of(const verb::LoopRange& loop, Moment moment) const;
  void let_go(Loop part, Moment moment);
  std::optional<Loop> vamp_from(Position position) const;
  std::optional<Loop> within_song(Loop loop, Position start) const;
  void change_loop(Moment moment);
  void set_bpm(Bpm bpm, Moment moment);
  void scale_tempo(double factor, Moment moment);
  /// Notes and cues that stand on the chart's beats must move with the tempo.
  bool is_charted() const;
  Bpm bpm_at(Moment moment) const { return song_.tempo->bpm_at(schedule_.position_at(moment)); }

  bool& loops_;
  std::optional<Loop> range_;
  std::optional<Loop> left_;                    ///< The vamp or range that was last let go.
  std::shared_ptr<const TempoMap> file_tempo_;  ///< As it was loaded.
  std::shared_ptr<const TempoMap> base_tempo_;  ///< That, or the operator's steady grid.
  double octave_ = 1;                           ///< What is played is `base_tempo_` times this.
  /// The epoch and the revision of the waiting list that were last foreseen.
  std::pair<std::uint32_t, std::uint64_t> foreseen_;
};

}  // namespace tactus
