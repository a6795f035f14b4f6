#include "lib/judge/live_attempt.hpp"

#include <utility>

#include "lib/judge/jumps.hpp"

namespace tactus::judging {
namespace {

constexpr std::size_t kept_visits = 256;
constexpr std::size_t most_early_inputs = 1024;
constexpr Duration longest_offset = std::chrono::seconds{2};

bool is_turn(const Event& event) { return event.type == EventType::jump || event.type == EventType::state; }

}  // namespace

LiveAttempt::LiveAttempt(const Rules& rules, std::shared_ptr<const Chart> chart)
    : rules_(rules),
      attempt_(std::make_unique<Attempt>(rules, chart ? std::move(chart) : std::make_shared<const Chart>(),
                                         Position::min())) {}

void LiveAttempt::begin(std::shared_ptr<const Chart> chart, Position from) {
  attempt_ = std::make_unique<Attempt>(rules_, std::move(chart), from);
  visits_.clear();
  down_.reset();
  let_go_.reset();
}

void LiveAttempt::restart(Position from) {
  const std::optional<Visit> current = visits_.empty() ? std::nullopt : std::optional{visits_.back()};
  begin(attempt_->chart(), from);
  if (current) enter(current->epoch, current->pass, from);
}

LiveAttempt::Visit* LiveAttempt::find(std::uint32_t epoch, std::int64_t pass) {
  const auto found = std::find_if(visits_.rbegin(), visits_.rend(), [&](const Visit& visit) {
    return visit.epoch == epoch && visit.pass == pass;
  });
  return found == visits_.rend() ? nullptr : &*found;
}

/// An epoch that has no event and is over within one frame is never seen, but it went on from the one before.
LiveAttempt::Visit* LiveAttempt::find_before(const SongTime& time) {
  const auto is_later = [&](const Visit& visit) {
    return std::pair{visit.epoch, visit.pass} > std::pair{time.epoch, time.pass};
  };
  const auto before = std::find_if_not(visits_.rbegin(), visits_.rend(), is_later);
  return before == visits_.rbegin() || before == visits_.rend() ? nullptr : &*before;
}

void LiveAttempt::enter(std::uint32_t epoch, std::int64_t pass, Position position) {
  if (visits_.size() == kept_visits) visits_.pop_front();
  visits_.push_back({epoch, pass, attempt_->route().last(), position});
}

void LiveAttempt::learn_speed(Visit& visit, double speed) {
  const std::optional<Position> entered = std::exchange(visit.entered, std::nullopt);
  if (!entered || visit.leg != attempt_->route().last()) return;
  attempt_->set_speed(*entered, speed);
  // Later visits that go on from this one share its leg.
  for (auto later = visits_.rbegin(); &*later != &visit; ++later) later->leg = attempt_->route().last();
  visit.leg = attempt_->route().last();
}

void LiveAttempt::input(int lane, bool down, const SongTime& time) {
  if (lane < 0 || lane >= Chart::max_lanes) return;
  if (Visit* visit = find(time.epoch, time.pass); visit && early_.empty()) {
    apply({lane, down, time}, *visit);
  } else if (early_.size() < most_early_inputs) {
    early_.push_back({lane, down, time});
  }
}

void LiveAttempt::apply(const Input& input, Visit& visit) {
  if (visit.epoch == input.time.epoch) learn_speed(visit, input.time.speed);
  if (input.time.playing) {
    resume(input.time);
  } else if (phase_ == Phase::playing) {
    // A pause takes no notes, and a hold lasts through it if its key is down again when the song goes on.
    let_go_[input.lane] = down_[input.lane] && !input.down;
    pause_ = input.time;
    pause_leg_ = visit.leg;
    return;
  } else if (input.down || !down_[input.lane]) {
    return;
  }
  down_[input.lane] = input.down;
  attempt_->input(visit.leg, input.time.position, input.lane, input.down);
}

void LiveAttempt::resume(const SongTime& time) {
  // A song time from before the pause may still come in after it began.
  if (let_go_.none() || !time.playing || time.epoch <= pause_.epoch) return;
  for (int lane = 0; lane < Chart::max_lanes; ++lane) {
    if (let_go_[lane]) attempt_->input(pause_leg_, pause_.position, lane, false);
  }
  down_ &= ~let_go_;
  let_go_.reset();
}

void LiveAttempt::follow(const Event& event, const std::shared_ptr<const Chart>& chart) {
  if (event.type == EventType::cue && event.index < 0) return;  // Fired live, not from a place in the song.
  // With a visual offset, a frame has another song's chart before the jump to that song comes.
  if (event.type == EventType::jump && event.pass == 0 && std::exchange(chart_changed_, std::nullopt)) {
    phase_ = Phase::waiting;
  }
  if (phase_ == Phase::playing && is_retry(event)) {
    attempt_->reach(attempt_->route().last(), event.from);
    phase_ = Phase::ended;
  }
  if (phase_ != Phase::playing) {
    if (!is_turn(event) || event.state != State::playing) return;
    begin(chart, event.position);
    chart_changed_.reset();
    phase_ = Phase::playing;
    enter(event.epoch, event.pass, event.position);
  } else if (event.type == EventType::end) {
    attempt_->finish();
    phase_ = Phase::ended;
  } else if (is_turn(event) && event.state == State::stopped) {
    attempt_->reach(attempt_->route().last(), event.type == EventType::jump ? event.from : event.position);
    phase_ = Phase::ended;
  } else if (event.type == EventType::jump) {
    const Action other = is_shift(event) ? Action::shift : seek_action();
    attempt_->jump(event.from, event.position, is_wrap(event) ? Action::wrap : other);
    enter(event.epoch, event.pass, event.position);
  } else if (!find(event.epoch, event.pass)) {
    enter(event.epoch, event.pass, event.position);
  }
  follow_count_in(event);
}

void LiveAttempt::follow_count_in(const Event& event) {
  if (phase_ != Phase::playing || !is_turn(event) || !event.end) return;
  attempt_->count_in(event.position, *event.end);
  visits_.back().leg = attempt_->route().last();
}

/// A change of speed or of the loop starts an epoch with no event. If that is what happened since the last
/// frame, this is where: as a position that has run on past any wraps of the loop.
std::optional<Position> LiveAttempt::place_of_change(const Frame& frame) const {
  const SongTime& before = last_input_time_;
  const SongTime& now = frame.input;
  if (phase_ != Phase::playing || now.epoch <= visits_.back().epoch || before.epoch != visits_.back().epoch) {
    return std::nullopt;
  }
  Duration moved = now.position - before.position;
  for (const Event& event : frame.events) {
    if (is_turn(event) && !is_wrap(event)) return std::nullopt;
    if (is_wrap(event)) moved += event.from - event.position;
  }
  // With a negative input offset a jump shows in the song time before its event comes, and must wait for it.
  const Duration elapsed = frame.time - last_poll_;
  const Duration most =
      scaled(elapsed, 1.1 * std::max(now.speed, before.speed)) + std::chrono::milliseconds{2};
  if (moved < Duration{} || moved > most) return std::nullopt;
  if (now.speed == before.speed || !before.playing) return before.position;
  const Duration at_old_speed =
      scaled(moved - scaled(elapsed, now.speed), before.speed / (before.speed - now.speed));
  return before.position + std::clamp(at_old_speed, Duration{}, moved);
}

void LiveAttempt::follow_events(const Frame& frame) {
  std::optional<Position> change = place_of_change(frame);
  const auto enter_change = [&] {
    if (!change) return;
    enter(frame.input.epoch, 0, *std::exchange(change, std::nullopt));
    learn_speed(visits_.back(), frame.input.speed);
  };
  for (const Event& event : frame.events) {
    // A cue can come long after its place in the song, so it says nothing of the way that the song has taken.
    if (event.type == EventType::cue) continue;
    if (event.epoch >= frame.input.epoch) enter_change();
    if (change && is_wrap(event)) *change -= event.from - event.position;
    follow(event, frame.chart);
  }
  enter_change();
}

void LiveAttempt::update(const Frame& frame) {
  if (!frame.chart) {
    phase_ = Phase::waiting;
    early_.clear();
    return;
  }
  if (frame.chart != attempt_->chart() && !attempt_->adopt(frame.chart)) {
    begin(frame.chart, frame.input.position);
    phase_ = Phase::waiting;
    chart_changed_ = frame.time;
  }
  if (chart_changed_ && frame.time - *chart_changed_ > longest_offset) chart_changed_.reset();
  follow_events(frame);

  const SongTime& now = frame.input;
  if (phase_ == Phase::waiting && now.playing && frame.state == State::playing) {
    begin(frame.chart, now.position);
    phase_ = Phase::playing;
    enter(now.epoch, now.pass, now.position);
  }

  Visit* current = find(now.epoch, now.pass);
  // An input of a visit that is still unknown waits only as long as the frame's own is.
  const bool may_wait = !current && (phase_ == Phase::playing || now.playing);
  std::erase_if(early_, [&](const Input& input) {
    Visit* visit = find(input.time.epoch, input.time.pass);
    if (!visit) visit = find_before(input.time);
    if (!visit && phase_ == Phase::ended && !input.time.playing && !visits_.empty()) visit = &visits_.back();
    if (visit) apply(input, *visit);
    return visit || !may_wait;
  });
  if (current && phase_ == Phase::playing) {
    learn_speed(*current, now.speed);
    resume(last_input_time_);  // A frame late, since this frame's inputs may be yet to come.
    attempt_->reach(current->leg, now.position);
  }
  last_poll_ = frame.time;
  last_input_time_ = now;
}

}  // namespace tactus::judging
