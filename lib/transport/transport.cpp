#include "lib/transport/transport.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/time/grid.hpp"
#include "lib/time/text.hpp"
#include "lib/verbs/arguments.hpp"
#include "lib/verbs/limits.hpp"

namespace tactus {

using Start = Schedule::Start;

void check(const TransportSettings& settings) {
  if (!(settings.speed >= limits::slowest && settings.speed <= limits::fastest)) {
    throw Error("the speed must be from 0.5 to 2, not " + number_text(settings.speed));
  }
  if (settings.start_delay < Duration{} || settings.start_delay > limits::longest_lead_in) {
    throw Error("the start delay must be from 0 to 3600 s, not " +
                number_text(to_seconds(settings.start_delay)));
  }
  if (settings.count_in < 0 || settings.count_in > limits::longest_count_in) {
    throw Error("the count-in must be from 0 to 64 bars, not " + std::to_string(settings.count_in));
  }
}

Transport::Transport(Schedule& schedule, const TransportSettings& settings, Song song)
    : schedule_(schedule),
      song_(std::move(song)),
      speed_(settings.speed),
      start_delay_(settings.start_delay),
      count_in_(settings.count_in) {
  tactus::check(settings);
}

Transport::Transport(const Transport& other, Schedule& schedule)
    : schedule_(schedule),
      song_(other.song_),
      speed_(other.speed_),
      start_delay_(other.start_delay_),
      count_in_(other.count_in_) {}

void Transport::start(State state, const Entrance& entrance, const Timing& timing) {
  const Duration at_rest = schedule_.history().empty() ? Duration{} : timing.horizon.next_buffer;
  const Moment moment = schedule_.overtake(timing, state == State::playing ? timing.horizon.lead : at_rest);
  const Position usual = song_.tempo && entrance.count_in == 0 ? lead_in() : song_.origin;
  schedule_.begin(timeline_from(state, entrance.start.value_or(usual), entrance.count_in), Start::jump,
                  moment, song_.sound);
}

bool Transport::check(const Order& order, const Horizon& horizon) const {
  if (const auto* seek = std::get_if<verb::Seek>(&order.value)) {
    check_position("seek", "a position in seconds", target_of(*seek, moment_of({horizon})));
    return true;
  }
  return order.is<verb::Play>() || order.is<verb::Pause>() || order.is<verb::Stop>() ||
         order.is<verb::Reset>() || order.is<verb::SetSpeed>();
}

void Transport::check_position(std::string_view verb, std::string_view meaning, Position position) const {
  if (!song_.end || position <= *song_.end) return;
  number_argument({std::string(verb), {to_seconds(position)}}, 0, meaning,
                  -to_seconds(limits::longest_lead_in), to_seconds(*song_.end));
}

void Transport::obey(const verb::Any& value, const Timing& timing) {
  std::visit(Overloaded{[&](const verb::Play& order) {
                          play(order.count_in, schedule_.moment_of(timing, timing.horizon.lead));
                        },
                        [&](const verb::Pause&) { halt(State::paused, timing); },
                        [&](const verb::Stop&) { halt(State::stopped, timing); },
                        [&](const verb::Reset&) {
                          rewind();
                          begin(state(), state() == State::stopped ? song_.origin : lead_in(), Start::jump,
                                moment_of(timing));
                        },
                        [&](const verb::Seek& order) { seek(order, timing); },
                        [&](const verb::SetSpeed& set) {
                          speed_ = set.factor;
                          carry_on(moment_of(timing));
                        },
                        [](const auto&) {}},
             value);
}

void Transport::play(int count_in, Moment moment) {
  if (state() == State::stopped) {
    const Position start = count_in > 0 ? song_.origin : lead_in();
    schedule_.begin(timeline_from(State::playing, start, count_in), Start::jump, moment, song_.sound);
  } else if (state() == State::paused && count_in == 0) {
    begin(State::playing, schedule_.position_at(moment), Start::carry_on, moment);
  } else if (state() == State::paused) {
    // The leg goes on, so no cue is given again. A count-in that was paused is replaced.
    const Position music = entry_at(moment).value_or(schedule_.position_at(moment));
    schedule_.begin(timeline_from(State::playing, music, count_in), Start::regrid, moment, song_.sound);
  }
}

Position Transport::target_of(const verb::Seek& seek, Moment moment) const {
  return seek.section.empty() ? seek.target : song_.start_of(seek.section, schedule_.position_at(moment));
}

void Transport::seek(const verb::Seek& order, const Timing& timing) {
  const bool plays = state() == State::playing || order.count_in > 0;
  const Moment moment = plays ? schedule_.moment_of(timing, timing.horizon.lead) : moment_of(timing);
  const Position target = target_of(order, moment);
  rewind();
  schedule_.begin(timeline_from(plays ? State::playing : State::paused, target, order.count_in), Start::jump,
                  moment, song_.sound);
}

void Transport::halt(State halted, const Timing& timing) {
  const std::uint32_t revision = schedule_.revision();
  const Moment moment = schedule_.overtake(timing, timing.horizon.next_buffer);
  // Epochs that were brought forward may have sounds on their way, which only a later epoch cuts off.
  const bool overtook = schedule_.revision() != revision;
  if (halted == State::paused) {
    if (state() == State::playing || overtook)
      begin(state() == State::stopped ? State::stopped : halted, schedule_.position_at(moment),
            Start::carry_on, moment);
  } else if (state() != State::stopped || schedule_.newest().start != song_.origin || overtook) {
    rewind();
    begin(halted, song_.origin, Start::jump, moment);
  }
}

Moment Transport::moment_of(const Timing& timing) const {
  return schedule_.moment_of(timing,
                             state() == State::playing ? timing.horizon.lead : timing.horizon.next_buffer);
}

Position Transport::lead_in() const {
  const Position counted = song_.tempo->position_at(BarPosition{-count_in_, {}});
  return std::min(song_.origin, counted) - scaled(start_delay_, speed_);
}

void Transport::carry_on(Moment moment, Start start) {
  begin(state(), schedule_.position_at(moment), start, moment);
}

void Transport::begin(State state, Position position, Start start, Moment moment) {
  // A loop that the count-in runs through is behind the music.
  Timeline timeline =
      timeline_from(state, start == Start::jump ? position : entry_at(moment).value_or(position));
  timeline.start = position;
  schedule_.begin(std::move(timeline), start, moment, song_.sound);
}

std::optional<Position> Transport::entry_at(Moment moment) const {
  const Timeline& timeline = schedule_.newest();
  return timeline.counts_in(timeline.place_after(moment.run)) ? timeline.entry : std::nullopt;
}

Timeline Transport::timeline_from(State state, Position position, int count_in) {
  static const auto no_song = std::make_shared<const TempoMap>();
  Timeline timeline{.state = state,
                    .start = position,
                    .speed = speed_,
                    .loop = loop_from(position),
                    .end = song_.end,
                    .tempo = song_.tempo ? song_.tempo : no_song,
                    .chart = song_.chart,
                    .track = song_.track};
  if (count_in > 0) {
    const TempoMap& map = *timeline.tempo;
    const std::int64_t next_beat = -grid::floor_count(1e-6 - map.beats_at(position).value);
    const std::int64_t beats = std::int64_t{count_in} * map.place_of(next_beat).beats_in_bar;
    timeline.start = std::min(map.position_at(Beats{static_cast<double>(next_beat - beats)}), position);
    timeline.entry = position;
  }
  return timeline;
}

}  // namespace tactus
