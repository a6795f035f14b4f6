#include "daemon/outputs/outputs.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/time/grid.hpp"
#include "lib/time/text.hpp"
#include "lib/transport/arguments.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kept_lateness = 1024;
/// Whatever a chart asks for, one turn of the engine stays short.
constexpr int most_events_at_once = 256;
/// More than rounding moves a time by, and less than anyone notices.
constexpr Duration instant = 1us;
/// About what it takes to make and send one datagram.
constexpr Duration time_per_output = 8us;

std::unique_ptr<Driver> make_driver(const OutputSettings& settings) {
  switch (settings.protocol) {
    case Protocol::os2l: return make_os2l_driver();
    case Protocol::artnet: return make_artnet_driver(settings.fps);
    case Protocol::midi: return make_midi_driver();
    case Protocol::link: return make_link_driver();
    case Protocol::osc: break;
  }
  return make_osc_driver(settings, settings.name.empty() && settings.latency > 0s);
}

}  // namespace

DaemonTime time_of_reaching(History history, DaemonTime time, Position position) {
  const Timeline& timeline = timeline_at(history, time);
  if (timeline.rate == 0) return DaemonTime::max();
  DaemonTime reached = timeline.time_after(timeline.run_to({timeline.place_at(time).pass, position}));
  // The next epoch may move at another speed.
  if (&timeline != &history.back()) reached = std::min(reached, (&timeline + 1)->since);
  return reached + instant > time ? reached + instant : DaemonTime::max();
}

void Outputs::configure(std::span<const OutputSettings> outputs, DaemonTime now) {
  std::vector<Target> targets;
  for (const OutputSettings& settings : outputs) {
    Target& target = targets.emplace_back(Target{settings});
    const auto old = std::ranges::find(configured_, settings.name,
                                       [](const Target& known) { return known.settings.name; });
    if (old == configured_.end()) continue;
    target.settings.trim = old->settings.trim;
    target.settings.muted = old->settings.muted;
    if (!settings.same_messages(old->settings)) continue;
    target.feed = std::move(old->feed);
    target.driver = std::move(old->driver);
  }
  for (Target& old : configured_) close(old, now);
  configured_ = std::move(targets);
}

void Outputs::greet(const std::string& name, DaemonTime now) {
  for (Target& target : configured_) {
    // It keeps its place among the events, so that none is sent twice.
    if (target.settings.name != name || !target.driver) continue;
    const Outlet outlet = outlet_for(target, now);
    if (outlet.time < timeline_at(outlet.history, outlet.time).since) continue;
    target.driver = make_driver(target.settings);
    target.driver->event({outlet.time, event_at(outlet.history, outlet.time, EventType::state)}, outlet);
  }
}

Outputs::Target& Outputs::named(const Command& command) {
  const std::string name = text_argument(command, 0, "an output's name");
  std::string names;
  for (Target& target : configured_) {
    if (target.settings.name == name) return target;
    names += (names.empty() ? "; there are: " : ", ") + target.settings.name;
  }
  throw Error("there is no output " + in_quotes(name) + names);
}

bool Outputs::obey(const Command& command, DaemonTime now) {
  const std::string& verb = command.verb;
  if (verb == "mute" || verb == "unmute") {
    Target& target = named(command);
    target.settings.muted = verb == "mute" && switch_argument(command, 1);
    if (target.settings.muted) close(target, now);
  } else if (verb == "latency" || verb == "trim") {
    OutputSettings& settings = named(command).settings;
    const double longest = to_milliseconds(OutputSettings::longest_latency);
    const Duration given = from_milliseconds(number_argument(command, 1, "a time in ms", -longest, longest));
    const Duration total = verb == "trim" ? settings.total_latency() + given : given;
    if (std::chrono::abs(total) > OutputSettings::longest_latency)
      throw Error("a latency may be at most 2000 ms either way");
    settings.trim = total - settings.latency;
  } else if (verb == "test") {
    Target& target = named(command);
    if (target.settings.muted) throw Error("output " + in_quotes(target.settings.name) + " is muted");
    serve(target, now);
    target.driver->test(outlet_for(target, now));
  } else if (verb == "phrase") {
    // A hand comes a little before or after the line that it means.
    const Timeline& timeline = timeline_at(schedule_.history(), now);
    const double beats = timeline.tempo->beats_at(timeline.position_at(now)).value;
    const BeatPlace place = timeline.tempo->place_of(grid::floor_count(beats));
    ambience_.phrase_bar =
        place.bar + (2 * (place.beat_in_bar + beats - std::floor(beats)) >= place.beats_in_bar ? 1 : 0);
  } else {
    return false;
  }
  return true;
}

void Outputs::subscribe(const Peer& peer, Signals signals, Duration ahead, DaemonTime now) {
  const OutputSettings settings{peer.endpoint, signals, ahead};
  const auto known =
      std::ranges::find(subscribers_, peer.endpoint, [](const Target& target) { return target.settings.to; });
  if (known != subscribers_.end()) {
    // It keeps its place among the events.
    if (known->settings.signals != signals || known->settings.latency != ahead)
      known->driver = make_driver(settings);
    known->settings = settings;
    known->renewed = now;
    return;
  }
  if (subscribers() == max_subscribers) {
    const auto oldest = std::ranges::min_element(subscribers_, {}, &Target::renewed);
    if (now - oldest->renewed > lease) subscribers_.erase(oldest);
  }
  const proto::Host& host = peer.endpoint.host;
  const auto same_host = static_cast<std::size_t>(
      std::ranges::count(subscribers_, host, [](const Target& target) { return target.settings.to.host; }));
  if (subscribers() == max_subscribers || (!host.is_loopback() && same_host >= max_subscribers_per_address)) {
    drops_.count(Drop::table_full);
    throw Error("there are too many plain subscribers");
  }
  open(subscribers_.emplace_back(Target{settings, peer.local, now}), now);
}

void Outputs::unsubscribe(const proto::Endpoint& endpoint) {
  std::erase_if(subscribers_, [&](const Target& target) { return target.settings.to == endpoint; });
}

Outlet Outputs::outlet_for(const Target& target, DaemonTime now) {
  const auto send = [this, &target](proto::Bytes bytes) {
    const OutputSettings& settings = target.settings;
    if (settings.protocol == Protocol::osc && bytes.size() > proto::max_datagram)
      return drops_.count(Drop::message_too_large);
    actions_.datagrams.push_back({{settings.to, target.local}, std::move(bytes), settings.name});
  };
  const Duration latency = target.settings.total_latency();
  return {schedule_.history(), ambience_, now + latency, latency, send, actions_.pulses};
}

void Outputs::open(Target& target, DaemonTime now) {
  target.feed.emplace(schedule_, now + std::min(target.settings.total_latency(), Duration{}));
  target.driver = make_driver(target.settings);
}

void Outputs::close(Target& target, DaemonTime now) {
  if (target.driver) target.driver->close(outlet_for(target, now));
  target.driver.reset();
  target.feed.reset();
}

void Outputs::advance(DaemonTime now) {
  // A program on this machine subscribes once, and keeps its place until the table needs it.
  drops_.count(Drop::lease_expired, std::erase_if(subscribers_, [&](const Target& target) {
                 return now - target.renewed > lease && !target.settings.to.host.is_loopback();
               }));
  next_wake_ = DaemonTime::max();
  // A tick leaves for one output after another, so start early by half the time that they all take.
  const Duration head_start = time_per_output * (std::ssize(configured_) / 2);
  for (Target& target : configured_) serve(target, now + head_start);
  if (next_wake_ != DaemonTime::max()) next_wake_ -= head_start;
  for (Target& target : subscribers_) serve(target, now);
}

void Outputs::serve(Target& target, DaemonTime now) {
  if (target.settings.muted) return;
  if (!target.driver) open(target, now);
  const Outlet outlet = outlet_for(target, now);
  // Rounding, or a correction of the clock, can put a time before a jump that the driver has been told of.
  const auto run_until = [&](DaemonTime time) {
    const Timeline& timeline = timeline_at(outlet.history, time);
    const bool behind =
        time < timeline.since || std::pair{timeline.epoch, timeline.place_at(time).pass} < target.visit;
    return behind ? std::max(time + 100us, timeline.since) : target.driver->run_until(time, outlet);
  };
  DaemonTime next = outlet.time;
  for (int count = 0; count < most_events_at_once; ++count) {
    const auto due = target.feed->next(schedule_, outlet.time);
    if (!due) {
      next = std::min(run_until(outlet.time), target.feed->next_time());
      break;
    }
    if (outlet.time - due->time <= latest_tick) run_until(due->time - instant);
    target.visit = std::max(target.visit, {due->event.epoch, due->event.pass});
    if (!is_stale(target, *due, now)) target.driver->event(*due, outlet);
  }
  if (next != DaemonTime::max()) next_wake_ = std::min(next_wake_, next - outlet.latency);
}

bool Outputs::is_stale(const Target& target, const DueEvent& due, DaemonTime now) {
  if (due.event.type > EventType::division) return false;
  // The lead does not allow for subscribers, so one that asks to be early may be told of a start less early.
  const Duration late =
      now - due.time + (target.settings.name.empty() ? Duration{} : target.settings.total_latency());
  if (late > latest_tick) {
    drops_.count(Drop::late_tick);
    return true;
  }
  if (late >= Duration{}) {
    lateness_.resize(std::min(++ticks_, kept_lateness));
    lateness_[(ticks_ - 1) % kept_lateness] = late;
  }
  return false;
}

void Outputs::hear(const InputLevels& levels, double confidence, DaemonTime now) {
  ambience_.levels = levels;
  ambience_.confidence = confidence;
  for (const auto* table : {&configured_, &subscribers_}) {
    for (const Target& target : *table) {
      if (target.driver) target.driver->new_levels(outlet_for(target, now));
    }
  }
}

void Outputs::close(DaemonTime now) {
  for (Target& target : configured_) close(target, now);
  for (Target& target : subscribers_) close(target, now);
}

std::vector<OutputSettings> Outputs::settings() const {
  std::vector<OutputSettings> all;
  all.reserve(configured_.size());
  for (const Target& target : configured_) all.push_back(target.settings);
  return all;
}

Duration Outputs::largest_latency() const {
  Duration largest{};
  for (const Target& target : configured_) largest = std::max(largest, target.settings.total_latency());
  return largest;
}

Duration Outputs::lateness(double share) const {
  if (lateness_.empty()) return {};
  std::vector<Duration> sorted = lateness_;
  const auto rank = sorted.begin() + std::llround(share * static_cast<double>(sorted.size() - 1));
  std::ranges::nth_element(sorted, rank);
  return *rank;
}

}  // namespace tactus
