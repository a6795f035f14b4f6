// What the sources share that run the set list's chart to where another player says that it is.
#pragma once

#include "daemon/sources/source.hpp"
#include "lib/chase/chase.hpp"

namespace tactus {

class ChasingSource : public Source {
 public:
  void check(const Order& order, const Horizon& horizon) const override;
  void obey(const verb::Any& value, const Timing& timing) override;
  void advance(const Horizon& horizon) override;
  void foresee(const WaitingList& waiting, const Horizon& horizon) override {
    transport_->foresee(waiting, horizon);
  }
  void edit_song(const Song& song, const Horizon& horizon) override;
  std::optional<std::string> take_warning() override;

 protected:
  /// It pauses when `what` has not come for `coast`, and names it then.
  ChasingSource(const SourceStart& start, std::string what, Duration coast);

  /// The player said so at `time`.
  void report(const PlayerReport& report, StreamTime time, const Horizon& horizon);
  /// The player is at that position, and did not play to get there.
  void jump_to(Position position, const Horizon& horizon);
  /// Goes to that song of the set list, unless it is there.
  void choose_song(std::size_t index, const Horizon& horizon);
  /// Once, until another has been given.
  void warn(std::string text);

  const Timeline& newest() const { return schedule_.newest(); }
  const SetList& songs() const { return songs_; }
  StreamTime heard() const { return heard_; }

 private:
  void begin_song(const Song& song, const Timing& timing);
  Song without_sound(Song song);

  Schedule& schedule_;
  SetList& songs_;
  std::string what_;
  Duration coast_;
  TransportSettings settings_;
  std::optional<SongTransport>
      transport_;  ///< It keeps the song and its loop, from which the chase takes them.
  std::optional<Chase> chase_;
  std::vector<Loop> vamps_;
  bool halted_;  ///< By the operator, until `play`.
  StreamTime heard_;
  bool was_lost_ = false;
  std::string warning_;
  bool has_warned_ = true;
};

}  // namespace tactus
