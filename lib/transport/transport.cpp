#include "lib/transport/transport.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/time/text.hpp"
#include "lib/verbs/arguments.hpp"
#include "lib/verbs/limits.hpp"

namespace tactus {

using Start = Schedule::Start;

void check(const TransportSettings& settings) {
  constexpr int longest_count_in = 64;
  if (!(settings.speed >= limits::slowest && settings.speed <= limits::fastest)) {
    throw Error("the speed must be from 0.5 to 2, not " + number_text(settings.speed));
  }
  if (settings.start_delay < Duration{} || settings.start_delay > limits::longest_lead_in) {
    throw Error("the start delay must be from 0 to 3600 s, not " +
                number_text(to_seconds(settings.start_delay)));
  }
  if (settings.count_in < 0 || settings.count_in > longest_count_in) {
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

void Transport::start(State state, std::optional<Loop> loop, const Timing& timing) {
  const Duration at_rest = schedule_.history().empty() ? Duration{} : timing.horizon.next_buffer;
  const Moment moment = schedule_.overtake(timing, state == State::playing ? timing.horizon.lead : at_rest);
  schedule_.begin(timeline_from(state, song_.tempo ? lead_in() : Position{}, loop), Start::jump, moment,
                  song_.sound);
}

bool Transport::check(const Order& order, const Horizon& /*horizon*/) const {
  if (const auto* seek = std::get_if<verb::Seek>(&order.value)) {
    check_position("seek", "a position in seconds", seek->target);
    return true;
  }
  return order.is<verb::Play>() || order.is<verb::Pause>() || order.is<verb::Stop>() ||
         order.is<verb::Reset>() || order.is<verb::SetSpeed>();
}

void Transport::check_position(std::string_view verb, std::string_view meaning, Position position) const {
  if (!song_.end) return;
  number_argument({std::string(verb), {to_seconds(position)}}, 0, meaning,
                  -to_seconds(limits::longest_lead_in), to_seconds(*song_.end));
}

void Transport::obey(const verb::Any& value, const Timing& timing) {
  std::visit(Overloaded{[&](const verb::Play&) {
                          const Moment moment = schedule_.moment_of(timing, timing.horizon.lead);
                          if (state() == State::paused)
                            begin(State::playing, schedule_.position_at(moment), Start::carry_on, moment);
                          if (state() == State::stopped)
                            begin(State::playing, lead_in(), Start::jump, moment);
                        },
                        [&](const verb::Pause&) { halt(State::paused, timing); },
                        [&](const verb::Stop&) { halt(State::stopped, timing); },
                        [&](const verb::Reset&) {
                          rewind();
                          begin(state(), state() == State::stopped ? song_.origin : lead_in(), Start::jump,
                                moment_of(timing));
                        },
                        [&](const verb::Seek& seek) {
                          rewind();
                          begin(state() == State::playing ? State::playing : State::paused, seek.target,
                                Start::jump, moment_of(timing));
                        },
                        [&](const verb::SetSpeed& set) {
                          speed_ = set.factor;
                          carry_on(moment_of(timing));
                        },
                        [](const auto&) {}},
             value);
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
  schedule_.begin(timeline_from(state, position, loop_from(position)), start, moment, song_.sound);
}

Timeline Transport::timeline_from(State state, Position position, std::optional<Loop> loop) const {
  static const auto no_song = std::make_shared<const TempoMap>();
  return {.state = state,
          .start = position,
          .speed = speed_,
          .loop = loop,
          .end = song_.end,
          .tempo = song_.tempo ? song_.tempo : no_song,
          .chart = song_.chart};
}

}  // namespace tactus
