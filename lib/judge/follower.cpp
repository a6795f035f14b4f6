#include "lib/judge/follower.hpp"

#include <utility>

namespace tactus::judging {
namespace {

constexpr std::size_t kept_visits = 256;
constexpr std::size_t most_early_inputs = 1024;

}  // namespace

Follower::Follower(const Rules& rules, std::shared_ptr<const Chart> chart)
    : rules_(rules),
      attempt_(std::make_unique<Attempt>(rules, chart ? std::move(chart) : std::make_shared<const Chart>(),
                                         Position::min())) {}

void Follower::begin(std::shared_ptr<const Chart> chart, Position from) {
  attempt_ = std::make_unique<Attempt>(rules_, std::move(chart), from);
  visits_.clear();
  down_.reset();
  let_go_.reset();
}

void Follower::restart(Position from) {
  const std::optional<Visit> current = visits_.empty() ? std::nullopt : std::optional{visits_.back()};
  begin(attempt_->chart(), from);
  if (current) enter(current->epoch, current->pass, from);
}

Follower::Visit* Follower::find(std::uint32_t epoch, std::int64_t pass) {
  for (auto visit = visits_.rbegin(); visit != visits_.rend(); ++visit) {
    if (visit->epoch == epoch && visit->pass == pass) return &*visit;
  }
  return nullptr;
}

void Follower::enter(std::uint32_t epoch, std::int64_t pass, Position position) {
  if (visits_.size() == kept_visits) visits_.pop_front();
  visits_.push_back({epoch, pass, attempt_->route().last(), position});
}

void Follower::learn_speed(Visit& visit, double speed) {
  const std::optional<Position> entered = std::exchange(visit.entered, std::nullopt);
  if (!entered || visit.leg != attempt_->route().last()) return;
  attempt_->set_speed(*entered, speed);
  // Later visits that go on from this one share its leg.
  for (auto later = visits_.rbegin(); &*later != &visit; ++later) later->leg = attempt_->route().last();
  visit.leg = attempt_->route().last();
}

void Follower::input(int lane, bool down, const SongTime& time) {
  if (lane < 0 || lane >= Chart::max_lanes) return;
  if (Visit* visit = find(time.epoch, time.pass); visit && early_.empty()) {
    apply({lane, down, time}, *visit);
  } else if (early_.size() < most_early_inputs) {
    early_.push_back({lane, down, time});
  }
}

void Follower::apply(const Input& input, Visit& visit) {
  learn_speed(visit, input.time.speed);
  if (input.time.playing) {
    resume(visit, input.time.position);
  } else if (phase_ == Phase::playing) {
    // A pause takes no notes, and a hold lasts through it if its key is down again when the song goes on.
    let_go_[input.lane] = down_[input.lane] && !input.down;
    paused_at_ = input.time.position;
    return;
  } else if (input.down || !down_[input.lane]) {
    return;
  }
  down_[input.lane] = input.down;
  attempt_->input(visit.leg, input.time.position, input.lane, input.down);
}

void Follower::resume(const Visit& visit, Position position) {
  // A song time from before the pause may still come in after it began.
  if (let_go_.none() || &visit != &visits_.back()) return;
  for (int lane = 0; lane < Chart::max_lanes; ++lane) {
    if (let_go_[lane]) attempt_->input(visit.leg, std::min(paused_at_, position), lane, false);
  }
  down_ &= ~let_go_;
  let_go_.reset();
}

void Follower::follow(const Event& event, const std::shared_ptr<const Chart>& chart) {
  if (event.type == EventType::cue && event.index < 0) return;  // Fired live, not from a place in the song.
  const bool is_turn = event.type == EventType::jump || event.type == EventType::state;
  if (phase_ != Phase::playing) {
    if (!is_turn || event.state != State::playing) return;
    begin(chart, event.position);
    phase_ = Phase::playing;
    enter(event.epoch, event.pass, event.position);
  } else if (event.type == EventType::end) {
    attempt_->finish();
    phase_ = Phase::ended;
  } else if (is_turn && event.state == State::stopped) {
    attempt_->reach(attempt_->route().last(), event.type == EventType::jump ? event.from : event.position);
    phase_ = Phase::ended;
  } else if (event.type == EventType::jump) {
    attempt_->jump(event.from, event.position);
    enter(event.epoch, event.pass, event.position);
    paused_at_ = event.position;
  } else if (!find(event.epoch, event.pass)) {
    enter(event.epoch, event.pass, event.position);
  }
}

/// A change of speed or of the loop starts an epoch with no event. With a negative input offset, a jump also
/// shows in the song time before its event comes, and that one must wait for it.
bool Follower::goes_on_to(const Frame& frame) const {
  const SongTime& before = last_input_time_;
  const Duration moved = frame.input.position - before.position;
  const Duration most = scaled(frame.time - last_poll_, 1.1 * std::max(frame.input.speed, before.speed));
  return frame.input.pass == 0 && frame.input.epoch > visits_.back().epoch &&
         before.epoch == visits_.back().epoch && moved >= Duration{} &&
         moved <= most + std::chrono::milliseconds{2};
}

void Follower::update(const Frame& frame) {
  if (!frame.chart) {
    phase_ = Phase::waiting;
    early_.clear();
    return;
  }
  if (frame.chart != attempt_->chart() && !attempt_->adopt(frame.chart)) {
    begin(frame.chart, frame.input.position);
    phase_ = Phase::waiting;
  }
  for (const Event& event : frame.events) follow(event, frame.chart);

  const SongTime& now = frame.input;
  if (phase_ == Phase::waiting && now.playing && frame.state == State::playing) {
    begin(frame.chart, now.position);
    phase_ = Phase::playing;
    enter(now.epoch, now.pass, now.position);
  } else if (phase_ == Phase::playing && !find(now.epoch, now.pass) && goes_on_to(frame)) {
    enter(now.epoch, now.pass, last_input_time_.position);
  }

  Visit* current = find(now.epoch, now.pass);
  // An input of a visit that is still unknown waits only as long as the frame's own is.
  const bool may_wait = !current && phase_ == Phase::playing;
  std::erase_if(early_, [&](const Input& input) {
    Visit* visit = find(input.time.epoch, input.time.pass);
    if (!visit && phase_ == Phase::ended && !input.time.playing && !visits_.empty()) visit = &visits_.back();
    if (visit) apply(input, *visit);
    return visit || !may_wait;
  });
  if (current && phase_ == Phase::playing) {
    learn_speed(*current, now.speed);
    if (now.playing) resume(*current, now.position);
    attempt_->reach(current->leg, now.position);
  }
  last_poll_ = frame.time;
  last_input_time_ = now;
}

}  // namespace tactus::judging
