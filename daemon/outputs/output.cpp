#include "daemon/outputs/output.hpp"

#include <tactus/error.hpp>

#include <utility>

#include "lib/text/text.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// The clock is refined between the decision and its line. An event this near to the line is on it.
constexpr Duration on_the_line = 500us;
constexpr int most_events_for_a_command = 256;

}  // namespace

Outlet Output::outlet_at(DaemonTime now) {
  const auto send = [this](proto::Bytes bytes) {
    if (settings_.protocol == Protocol::osc && bytes.size() > proto::max_datagram) {
      context_.drops.count(Drop::message_too_large);
    } else if (subscriber_ != 0) {
      context_.actions.for_subscribers.emplace_back(subscriber_, std::move(bytes));
    } else {
      context_.actions.messages.push_back(
          {settings_.name, std::move(bytes), sending_for_ - settings_.total_latency()});
    }
  };
  const auto warn = [this](const std::string& text) {
    if (subscriber_ == 0) context_.warnings.push_back("output " + settings_.name + ": " + text);
  };
  sending_for_ = now + latency();
  return {context_.schedule.history(),
          context_.live,
          context_.sections,
          sending_for_,
          latency(),
          send,
          context_.actions.pulses,
          context_.standby,
          port_,
          memory_,
          warn};
}

void Output::change(OutputSettings settings, DaemonTime now) {
  settings.muted = settings_.muted;
  // A subscriber's messages tell how far ahead they are.
  const bool same =
      settings.same_messages(settings_) && (subscriber_ == 0 || settings.latency == settings_.latency);
  if (same || !driver_) {
    settings_ = std::move(settings);
    return;
  }
  serve(now, most_events_for_a_command);
  const Outlet outlet = outlet_at(now);
  const bool goes_on = settings.same_tool(settings_) && settings.dmx.universes == settings_.dmx.universes;
  if (driver_) held_.release_all(*driver_, outlet);
  if (driver_) goes_on ? driver_->release_all(outlet) : driver_->close(outlet);
  if (!settings.same_port(settings_)) port_ = {.is_qlcplus = settings.to.port == PortFacts::qlcplus_port};
  // The next one starts with the next turn, when its port is open.
  driver_.reset();
  ran_until_ = outlet.time;
  settings_ = std::move(settings);
}

void Output::mute(bool on, std::optional<DaemonTime> line, DaemonTime now) {
  settings_.muted = on;
  if (line) {
    mutes_.emplace_back(*line - on_the_line, on);
    return;
  }
  mutes_.clear();
  serve(now, most_events_for_a_command);
  const Outlet outlet = outlet_at(now);
  set_silent(on, outlet.time, outlet);
}

void Output::set_silent(bool silent, DaemonTime from, const Outlet& outlet) {
  if (std::exchange(silent_, silent) == silent) return;
  if (silent) {
    held_.release_all(*driver_, outlet);
    driver_->close(outlet);
    driver_.reset();
    feed_->want_divisions(false);
    return;
  }
  // It is too late for the ticks that an output with latency would have had by now. Their cues are still to
  // sound.
  while (feed_->next(context_.schedule, from, false)) {
  }
  renew_driver(from, outlet);
}

void Output::greet(const PortFacts& port, DaemonTime now) {
  port_ = port;
  serve(now, most_events_for_a_command);
  if (!driver_) return;
  const Outlet outlet = outlet_at(now);
  held_.release_all(*driver_, outlet);
  driver_->release_all(outlet);
  renew_driver(outlet.time, outlet);
}

void Output::renew_driver(DaemonTime time, const Outlet& outlet) {
  driver_ = make_driver(settings_);
  feed_->want_divisions(driver_->takes_divisions());
  feed_->skip_divisions(context_.schedule, time);
  ran_until_ = time;
  // Before the first epoch, the state is still to come from the feed.
  if (time >= timeline_at(outlet.history, time).since)
    driver_->event({time, event_at(outlet.history, time, EventType::state)}, outlet);
}

void Output::test(DaemonTime now) {
  serve(now, most_events_for_a_command);
  if (!driver_) throw Error("output " + in_quotes(settings_.name) + " is muted");
  driver_->test(outlet_at(now));
}

void Output::send_levels(DaemonTime now) {
  if (driver_) driver_->new_levels(outlet_at(now));
}

void Output::close(DaemonTime now) {
  if (!driver_) return;
  const Outlet outlet = outlet_at(now);
  held_.release_all(*driver_, outlet);
  driver_->close(outlet);
}

DaemonTime Output::serve(DaemonTime now, int most_events) {
  const Outlet outlet = outlet_at(now);
  const DaemonTime heard = std::min(now, outlet.time);
  if (!feed_) {
    if (!silent_) driver_ = make_driver(settings_);
    feed_.emplace(context_.schedule, heard).want_divisions(driver_ && driver_->takes_divisions());
  } else if (!silent_ && !driver_) {
    renew_driver(ran_until_, outlet);
  }
  for (; !mutes_.empty() && mutes_.front().first <= outlet.time; mutes_.pop_front()) {
    const auto [line, on] = mutes_.front();
    if (on == silent_) continue;
    if (!send_until(line, outlet, most_events)) return now;
    set_silent(on, outlet.time - line > latest_tick ? outlet.time : line, outlet);
  }
  // A muted output lets a cue go only when it sounds, so that it can still send those that an unmute is in
  // time for.
  if (!send_until(driver_ ? outlet.time : heard, outlet, most_events)) return now;
  if (const std::uint64_t losses = feed_->take_losses(); driver_)
    context_.drops.count(Drop::lost_cue, losses);

  DaemonTime next = mutes_.empty() ? DaemonTime::max() : mutes_.front().first;
  if (driver_) {
    next =
        std::min({next, run_until(outlet.time, outlet, feed_->cue_time() > outlet.time), feed_->tick_time()});
    next = std::min(next, std::max(feed_->cue_time(), driver_->ready_for_cue()));
  }
  return next == DaemonTime::max() ? next : next - outlet.latency;
}

bool Output::send_until(DaemonTime until, const Outlet& outlet, int& most_events) {
  const Schedule& schedule = context_.schedule;
  for (; most_events > 0; --most_events) {
    const bool takes_cue = !driver_ || driver_->ready_for_cue() <= outlet.time;
    if (!takes_cue && feed_->next_cue(schedule, until - longest_queue)) {
      context_.drops.count(Drop::lost_cue);
      continue;
    }
    const auto due = feed_->next(schedule, until, takes_cue);
    if (!due) return true;
    if (driver_ && outlet.time - due->time <= latest_tick && due->time > ran_until_)
      run_until(due->time - instant, outlet);
    visit_ = std::max(visit_, {due->event.epoch, due->event.pass});
    if (driver_ && !is_stale(*due, outlet) && !is_billing(due->event)) give(*due, outlet);
  }
  context_.drops.count(Drop::late_tick, feed_->shed_divisions(schedule, until));
  return false;
}

void Output::give(const DueEvent& due, const Outlet& outlet) {
  const Event& event = due.event;
  sending_for_ = std::min(due.time, outlet.time);
  // What ends here is let go before what starts here is pressed.
  if (event.type >= EventType::cue && event.index >= 0 && due.time >= ran_until_ &&
      visit_ == std::pair{event.epoch, event.pass})
    held_.settle(timeline_of(outlet.history, due), {event.pass, event.position}, false, *driver_, outlet);
  driver_->event(due, outlet);
  if (event.type == EventType::cue && event.end && !signal_of(event)) held_.pass(due, *driver_, outlet);
}

DaemonTime Output::run_until(DaemonTime time, const Outlet& outlet, bool has_all_cues) {
  // Rounding, or a correction of the clock, can put a time before a jump that the driver has been told of.
  const Timeline& timeline = timeline_at(outlet.history, time);
  if (time < timeline.since || std::pair{timeline.epoch, timeline.place_at(time).pass} < visit_)
    return std::max(time + 100us, timeline.since);
  sending_for_ = ran_until_ = time;
  // A cue that waits for the driver is pressed by its own event.
  const Position change = held_.settle(timeline, timeline.place_at(time), has_all_cues, *driver_, outlet);
  const DaemonTime next = driver_->run_until(time, outlet);
  return change == Position::max() || change <= timeline.position_at(time)
             ? next
             : std::min(next, time_of_reaching(outlet.history, time, change));
}

bool Output::is_stale(const DueEvent& due, const Outlet& outlet) {
  if (due.event.type > EventType::division) return false;
  // The lead does not allow for subscribers, so one that asks to be early may be told of a start less early.
  const Duration late = outlet.time - due.time - (subscriber_ != 0 ? outlet.latency : Duration{});
  if (late > latest_tick) {
    context_.drops.count(Drop::late_tick);
    return true;
  }
  if (late >= Duration{}) context_.lateness.add(late);
  return false;
}

}  // namespace tactus
