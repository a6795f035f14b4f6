#include "daemon/engine/sources.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/time/grid.hpp"
#include "lib/time/text.hpp"
#include "lib/transport/arguments.hpp"

namespace tactus {

Sources::Sources(Schedule& schedule, const SourceSettings& settings, Song song, const Horizon& horizon)
    : schedule_(schedule), settings_(settings), song_(std::move(song)) {
  start(settings.first, settings.transport.paused, horizon);
}

SourceKind Sources::kind() const {
  if (const auto* playing = std::get_if<Transport>(&source_)) {
    return playing->song().tempo && !playing->song().end ? SourceKind::metronome : SourceKind::song;
  }
  return listening() ? SourceKind::listen : SourceKind::link;
}

void Sources::start(SourceKind kind, bool paused, Horizon horizon) {
  // What waits for a line belongs to the source that is going.
  schedule_.forget_waiting();
  TransportSettings transport = settings_.transport;
  transport.paused = paused;
  if (kind == SourceKind::listen) {
    source_.emplace<Listening>(schedule_, settings_.listen, paused, horizon.now);
  } else if (kind == SourceKind::link) {
    source_.emplace<LinkFollowing>(
        schedule_, settings_.meter, paused,
        horizon.now + (schedule_.history().empty() ? Duration{} : horizon.next_buffer));
  } else if (kind == SourceKind::song) {
    source_.emplace<Transport>(schedule_, transport, song_, horizon);
  } else if (const auto line = schedule_.history().empty()
                                   ? std::nullopt
                                   : schedule_.line_from(At::bar, horizon.now + horizon.lead)) {
    // The metronome carries on the music's tempo and metre from its next bar line.
    const Timeline& music = schedule_.newest();
    const Position position = schedule_.position_at(*line);
    const Song metronome = Song::metronome(
        {std::clamp(music.bpm_at(position).value, 1.0, 1000.0)},
        music.tempo->place_of(grid::floor_count(music.tempo->beats_at(position).value + 0.5)).meter);
    horizon.lead = line->time - horizon.now;
    source_.emplace<Transport>(schedule_, TransportSettings{}, metronome, horizon);
  } else {
    transport.speed = 1;
    source_.emplace<Transport>(schedule_, transport, Song::metronome(settings_.bpm, settings_.meter),
                               horizon);
  }
}

void Sources::obey(const Command& command, const Horizon& horizon) {
  if (command.verb == "cue") return schedule_.fire(command, horizon);
  if (command.verb == "source") {
    const std::string name = text_argument(command, 0, "song, metronome, listen or link");
    const auto* found = std::ranges::find(source_names, name);
    if (found == source_names.end())
      throw Error("source needs song, metronome, listen or link, not " + in_quotes(name));
    const auto wanted = static_cast<SourceKind>(found - source_names.begin());
    if (wanted == SourceKind::song && !song_.tempo) throw Error("there is no song: load one first");
    schedule_.check_room(horizon);
    if (wanted != kind()) start(wanted, false, horizon);
    return;
  }
  const bool obeyed =
      transport() ? transport()->obey(command, horizon) || transport()->correct(command, horizon)
                  : (listening() ? listening()->obey(command, horizon) : link()->obey(command, horizon));
  if (obeyed) return;
  const char* when = transport() ? "" : (listening() ? " while listening" : " while following Link");
  throw Error("there is no command " + in_quotes(command.verb) + when);
}

void Sources::load(Song song, At at, const Horizon& horizon) {
  schedule_.check_room(horizon);
  song_ = std::move(song);
  if (kind() == SourceKind::song) return transport()->load(song_, at, horizon);
  Horizon from = horizon;
  if (const auto line = at == At::once ? std::nullopt : schedule_.line_from(at, horizon.now + horizon.lead)) {
    from.lead = line->time - horizon.now;
  }
  start(SourceKind::song, schedule_.newest().state == State::paused, from);
}

void Sources::reload(Song song, const Horizon& horizon) {
  if (kind() == SourceKind::song) transport()->reload(song, horizon);
  song_ = std::move(song);
}

void Sources::advance(const Horizon& horizon) {
  if (listening()) listening()->advance(horizon.now);
  transport() ? transport()->advance(horizon) : schedule_.advance(horizon);
}

}  // namespace tactus
