#include "daemon/sources/chasing_source.hpp"

#include <tactus/error.hpp>

#include <utility>

#include "daemon/sources/halt.hpp"
#include "lib/text/text.hpp"

namespace tactus {

ChasingSource::ChasingSource(const SourceStart& start, std::string what, Duration coast)
    : schedule_(start.schedule),
      songs_(start.songs),
      what_(std::move(what)),
      coast_(coast),
      halted_(start.paused) {
  begin_song(start.song.tempo ? start.song : Song::metronome(start.settings.bpm, start.settings.meter),
             start.timing);
}

/// The player has the sound, and decides when to leave a vamp.
Song ChasingSource::without_sound(Song song) {
  song.sound.reset();
  vamps_ = std::exchange(song.vamps, {});
  return song;
}

void ChasingSource::begin_song(const Song& song, const Timing& timing) {
  transport_.emplace(schedule_, settings_, without_sound(song), true, timing);
  chase_.emplace(schedule_, coast_);
}

void ChasingSource::choose_song(std::size_t index, const Horizon& horizon) {
  if (songs_.listed(index).song.chart == newest().chart || songs_.loading() || halted_) return;
  songs_.stand_by(index);
  songs_.call_next();
  begin_song(songs_.take_next().song, {{horizon.now}});
}

void ChasingSource::check(const Order& order, const Horizon& horizon) const {
  if (order.is<verb::LoopSong>() || order.is<verb::LoopRange>() ||
      (order.is<verb::SetBpm>() && !(newest().chart && newest().chart->has_tempo))) {
    transport_->check(order, horizon);
  } else if (order.is<verb::ReportPosition>()) {
    throw Error("this daemon follows " + what_ + ": send `source position` first");
  } else if (!Halt::takes(order)) {
    throw Error(std::string(order.verb->name) + " does not work while following: the player decides");
  }
}

void ChasingSource::obey(const verb::Any& value, const Timing& timing) {
  if (std::holds_alternative<verb::Play>(value)) {
    halted_ = false;
  } else {
    halted_ =
        halted_ || std::holds_alternative<verb::Pause>(value) || std::holds_alternative<verb::Stop>(value);
    transport_->obey(value, timing);
  }
}

void ChasingSource::report(const PlayerReport& report, StreamTime time, const Horizon& horizon) {
  heard_ = horizon.now;
  if (halted_) return;
  chase_->report(report, time, horizon.now);
  const auto vamp = std::ranges::upper_bound(vamps_, report.position, {}, &Loop::end);
  if (vamp != vamps_.end() && report.position >= vamp->begin) chase_->suspect(*vamp);
}

void ChasingSource::jump_to(Position position, const Horizon& horizon) {
  if (halted_) return;
  const Timing at_once{{horizon.now}};
  transport_->obey(verb::Pause{}, at_once);
  transport_->obey(verb::Seek{position}, at_once);
  chase_.emplace(schedule_, coast_);
}

void ChasingSource::advance(const Horizon& horizon) {
  // A verb or a saved chart has begun an epoch, which must not run on if the player has gone.
  const bool runs_alone = !chase_->leads() && newest().state == State::playing;
  if (runs_alone && horizon.now - heard_ > coast_) transport_->obey(verb::Pause{}, {horizon});
  chase_->advance(horizon);
}

void ChasingSource::edit_song(const Song& song, const Horizon& horizon) {
  transport_->edit(without_sound(song), horizon);
}

void ChasingSource::warn(std::string text) {
  if (text != warning_) has_warned_ = false;
  warning_ = std::move(text);
}

std::optional<std::string> ChasingSource::take_warning() {
  if (!std::exchange(has_warned_, true)) return warning_;
  if (std::exchange(was_lost_, chase_->is_lost()) || !was_lost_) return std::nullopt;
  return "no " + what_ + " has come for " + number_text(to_seconds(coast_)) +
         " s, so the music is taken to have paused";
}

}  // namespace tactus
