// The set list's chart, at the position that another player reports.
#include <tactus/error.hpp>

#include <utility>

#include "daemon/sources/halt.hpp"
#include "daemon/sources/makers.hpp"
#include "lib/chase/chase.hpp"
#include "lib/transport/song_transport.hpp"

namespace tactus {
namespace {

/// Another player can take the lead once the one that has it has been quiet for so long.
constexpr Duration lead_lasts = std::chrono::seconds{1};

Song silent(Song song) {
  song.sound.reset();
  return song;
}

class PositionSource final : public Source {
 public:
  explicit PositionSource(const SourceStart& start)
      : schedule_(start.schedule),
        transport_(
            schedule_, settings_,
            start.song.tempo ? silent(start.song) : Song::metronome(start.settings.bpm, start.settings.meter),
            true, start.timing),
        chase_(schedule_),
        halted_(start.paused) {}

  void check(const Order& order, const Horizon& horizon) const override {
    if (const auto* said = std::get_if<verb::ReportPosition>(&order.value)) {
      if (leader_ && said->client != *leader_ && horizon.now - heard_ < lead_lasts)
        throw Error("another player is leading this daemon");
    } else if (order.is<verb::LoopSong>() || order.is<verb::LoopRange>() ||
               (order.is<verb::SetBpm>() &&
                !(schedule_.newest().chart && schedule_.newest().chart->has_tempo))) {
      transport_.check(order, horizon);
    } else if (!Halt::takes(order)) {
      throw Error(std::string(order.verb->name) +
                  " does not work while following a position: the player decides");
    }
  }

  void obey(const verb::Any& value, const Timing& timing) override {
    if (const auto* said = std::get_if<verb::ReportPosition>(&value)) {
      leader_ = said->client;
      heard_ = timing.horizon.now;
      if (!halted_) chase_.report(said->report, timing.given(), timing.horizon.now);
    } else if (std::holds_alternative<verb::Play>(value)) {
      halted_ = false;
    } else {
      halted_ =
          halted_ || std::holds_alternative<verb::Pause>(value) || std::holds_alternative<verb::Stop>(value);
      transport_.obey(value, timing);
    }
  }

  void advance(const Horizon& horizon) override {
    // A verb or a saved chart has begun an epoch, which must not run on if the player has gone.
    const bool runs_alone = !chase_.leads() && schedule_.newest().state == State::playing;
    if (runs_alone && horizon.now - heard_ > Chase::longest_coast) transport_.obey(verb::Pause{}, {horizon});
    chase_.advance(horizon);
  }

  void foresee(const WaitingList& waiting, const Horizon& horizon) override {
    transport_.foresee(waiting, horizon);
  }
  void edit_song(const Song& song, const Horizon& horizon) override {
    transport_.edit(silent(song), horizon);
  }
  SourceNeeds needs() const override { return {.charts = true}; }
  SourceStatus status() const override { return {SourceKind::position}; }

  std::optional<std::string> take_warning() override {
    if (std::exchange(was_lost_, chase_.is_lost()) || !was_lost_) return std::nullopt;
    return "no position has come for 3 s, so the music is taken to have paused";
  }

 private:
  Schedule& schedule_;
  TransportSettings settings_;
  SongTransport transport_;  ///< It keeps the song and its loop, from which the chase takes them.
  Chase chase_;
  bool halted_;  ///< By the operator, until `play`.
  std::optional<std::uint64_t> leader_;
  StreamTime heard_;
  bool was_lost_ = false;
};

}  // namespace

std::unique_ptr<Source> make_position_source(const SourceStart& start) {
  return std::make_unique<PositionSource>(start);
}

}  // namespace tactus
