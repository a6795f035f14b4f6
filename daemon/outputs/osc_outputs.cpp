#include "daemon/outputs/osc_outputs.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <limits>

namespace tactus {
namespace {

constexpr std::size_t kept_lateness = 1024;
/// Whatever a chart asks for, one turn of the engine stays short.
constexpr int most_events_at_once = 256;

float to_float(double value) {
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(value, -largest, largest));
}

proto::OscMessage message_for(const Event& event) {
  proto::OscMessage message{"/tactus/" + std::string(to_string(event.type)), {}};
  const auto index = static_cast<std::int32_t>(event.index);
  switch (event.type) {
    case EventType::beat:
      message.arguments = {index, static_cast<std::int32_t>(event.bar), event.beat_in_bar,
                           to_float(event.bpm.value)};
      break;
    case EventType::bar: message.arguments = {index}; break;
    case EventType::division:
    case EventType::cue: message.arguments = {std::string(event.name), index}; break;
    case EventType::state: message.arguments = {std::string(to_string(event.state))}; break;
    case EventType::jump: message.arguments = {to_float(to_seconds(event.position))}; break;
    case EventType::media: message.arguments = {std::string(event.name)}; break;
    case EventType::end: break;
  }
  for (const Argument& argument : event.arguments) {
    if (const auto* whole = std::get_if<std::int32_t>(&argument)) {
      message.arguments.emplace_back(*whole);
    } else if (const auto* real = std::get_if<double>(&argument)) {
      message.arguments.emplace_back(to_float(*real));
    } else {
      message.arguments.emplace_back(std::get<std::string>(argument));
    }
  }
  return message;
}

}  // namespace

OscOutputs::OscOutputs(std::span<const OutputSettings> outputs, const Schedule& schedule, DaemonTime now,
                       Drops& drops)
    : configured_(outputs.size()), drops_(drops) {
  for (const OutputSettings& output : outputs) {
    targets_.push_back({{output.to}, output.signals, output.latency, targets_.size(), now, {schedule, now}});
  }
}

void OscOutputs::subscribe(const Peer& peer, Signals signals, Duration ahead, const Schedule& schedule,
                           DaemonTime now) {
  auto table = std::span(targets_).subspan(configured_);
  const auto known =
      std::ranges::find(table, peer.endpoint, [](const Target& target) { return target.peer.endpoint; });
  if (known != table.end()) {
    known->signals = signals;
    known->latency = ahead;
    known->renewed = now;
    return;
  }
  const auto same_host = static_cast<std::size_t>(std::ranges::count(
      table, peer.endpoint.host, [](const Target& target) { return target.peer.endpoint.host; }));
  if (table.size() == max_subscribers) {
    const Target& oldest = *std::ranges::min_element(table, {}, &Target::renewed);
    if (now - oldest.renewed > lease) unsubscribe(proto::Endpoint{oldest.peer.endpoint});
  }
  if (subscribers() == max_subscribers ||
      (!peer.endpoint.host.is_loopback() && same_host >= max_subscribers_per_address)) {
    drops_.count(Drop::table_full);
    throw Error("there are too many plain subscribers");
  }
  targets_.push_back({peer, signals, ahead, std::nullopt, now, {schedule, now}});
}

void OscOutputs::unsubscribe(const proto::Endpoint& endpoint) {
  std::erase_if(targets_,
                [&](const Target& target) { return !target.output && target.peer.endpoint == endpoint; });
}

void OscOutputs::advance(const Schedule& schedule, DaemonTime now, Actions& actions) {
  // A program on this machine subscribes once, and keeps its place until the table needs it.
  drops_.count(Drop::lease_expired, std::erase_if(targets_, [&](const Target& target) {
                 return !target.output && now - target.renewed > lease &&
                        !target.peer.endpoint.host.is_loopback();
               }));
  for (Target& target : targets_) {
    for (int count = 0; count < most_events_at_once; ++count) {
      const auto due = target.feed.next(schedule, now + target.latency);
      if (!due) break;
      if (target.signals.has(due->event.type)) send(target, *due, now, actions);
    }
  }
}

void OscOutputs::send(const Target& target, const DueEvent& due, DaemonTime now, Actions& actions) {
  const EventType type = due.event.type;
  if (type == EventType::beat || type == EventType::bar || type == EventType::division) {
    // The lead does not allow for subscribers, so one that asks to be early may be told of a start less
    // early.
    const Duration late = now - due.time + (target.output ? target.latency : Duration{});
    if (late > latest_tick) return drops_.count(Drop::late_tick);
    if (late >= Duration{}) {
      lateness_.resize(std::min(++ticks_, kept_lateness));
      lateness_[(ticks_ - 1) % kept_lateness] = late;
    }
  }
  proto::OscMessage message = message_for(due.event);
  if (!target.output && target.latency > Duration{}) {
    message.arguments.emplace_back(to_float(std::max(to_milliseconds(due.time - now), 0.0)));
  }
  actions.datagrams.push_back({target.peer, proto::encode(message), target.output});
}

DaemonTime OscOutputs::next_wake() const {
  DaemonTime wake = DaemonTime::max();
  for (const Target& target : targets_) {
    if (target.feed.next_time() != DaemonTime::max())
      wake = std::min(wake, target.feed.next_time() - target.latency);
  }
  return wake;
}

void OscOutputs::send_levels(const InputLevels& levels, Actions& actions) const {
  for (const Target& target : targets_) {
    if (target.signals.levels()) {
      actions.datagrams.push_back(
          {target.peer,
           proto::encode({"/tactus/levels", {levels.loudness, levels.bass, levels.mid, levels.treble}}),
           target.output});
    }
    if (target.signals.onsets() && levels.onset) {
      actions.datagrams.push_back(
          {target.peer, proto::encode({"/tactus/onset", {levels.loudness}}), target.output});
    }
  }
}

void OscOutputs::close(Actions& actions) const {
  for (const Target& target : targets_) {
    if (!target.signals.has(EventType::state)) continue;
    actions.datagrams.push_back(
        {target.peer, proto::encode(message_for({.type = EventType::state, .state = State::stopped})),
         target.output});
  }
}

Duration OscOutputs::lateness(double share) const {
  if (lateness_.empty()) return {};
  std::vector<Duration> sorted = lateness_;
  const auto rank = sorted.begin() + std::llround(share * static_cast<double>(sorted.size() - 1));
  std::ranges::nth_element(sorted, rank);
  return *rank;
}

}  // namespace tactus
