#include "daemon/outputs/outputs.hpp"

#include <tactus/error.hpp>

#include <algorithm>
#include <utility>

#include "lib/text/text.hpp"
#include "lib/time/grid.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// Whatever a chart asks for, one turn of the engine stays short.
constexpr int most_events_in_a_turn = 512;
constexpr int fewest_events_each = 16;
/// About what it takes to make and send one datagram.
constexpr Duration time_per_output = 8us;

Duration latency_after(const verb::SetLatency& set, const OutputSettings& settings) {
  return set.adds ? settings.total_latency() + set.latency : set.latency;
}

}  // namespace

void Outputs::configure(std::span<const OutputSettings> outputs, DaemonTime now) {
  shared_addresses_.configure(outputs);
  std::vector<Configured> old = std::exchange(configured_, std::vector<Configured>(outputs.size()));
  const auto take_over = [&](const auto& is_same) {
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const auto found = std::ranges::find_if(old, [&](const Configured& known) {
        return known.output && is_same(known.output->settings(), outputs[i]);
      });
      if (!configured_[i].output && found != old.end()) configured_[i] = std::move(*found);
    }
  };
  take_over([](const OutputSettings& a, const OutputSettings& b) { return a.same_port(b); });
  take_over([](const OutputSettings& a, const OutputSettings& b) { return a.same_tool(b); });
  take_over([](const OutputSettings& a, const OutputSettings& b) { return a.name == b.name; });
  for (const Configured& gone : old) {
    if (gone.output) gone.output->close(now);
  }

  for (std::size_t i = 0; i < outputs.size(); ++i) {
    OutputSettings settings = outputs[i];
    auto& [output, muted_in_settings] = configured_[i];
    if (!output) {
      muted_in_settings = settings.muted;
      output = std::make_unique<Output>(context_, std::move(settings));
      continue;
    }
    const bool mute_changed = std::exchange(muted_in_settings, settings.muted) != settings.muted;
    if (settings.same_tool(output->settings())) settings.trim = output->settings().trim;
    if (mute_changed && muted_in_settings) output->mute(true, {}, now);
    output->change(std::move(settings), now);
    // With its next turn, when its port is open.
    if (mute_changed && !muted_in_settings)
      output->mute(false, now + std::min(output->settings().total_latency(), Duration{}), now);
  }
}

Output& Outputs::named(const std::string& name) const {
  std::string names;
  for (const Configured& known : configured_) {
    if (known.output->settings().name == name) return *known.output;
    names += (names.empty() ? "; there are: " : ", ") + known.output->settings().name;
  }
  throw Error("there is no output " + in_quotes(name) + names);
}

void Outputs::check(const verb::Any& value) const {
  if (const auto* mute = std::get_if<verb::Mute>(&value)) named(mute->output);
  const auto* set = std::get_if<verb::SetLatency>(&value);
  if (set &&
      std::chrono::abs(latency_after(*set, named(set->output).settings())) > OutputSettings::longest_latency)
    throw Error("a latency may be at most 2000 ms either way");
}

void Outputs::obey(const verb::Any& value, std::optional<DaemonTime> line, DaemonTime now) {
  std::visit(
      Overloaded{[&](const verb::Mute& mute) { named(mute.output).mute(mute.on, line, now); },
                 [&](const verb::SetLatency& set) {
                   Output& output = named(set.output);
                   output.set_trim(latency_after(set, output.settings()) - output.settings().latency);
                 },
                 [&](const verb::TestOutput& test) { named(test.output).test(now); },
                 [&](const verb::StartPhrase&) { start_phrase(line.value_or(now)); }, [](const auto&) {}},
      value);
}

void Outputs::start_phrase(DaemonTime time) {
  // A hand comes a little before or after the line that it means.
  const Timeline& timeline = timeline_at(context_.schedule.history(), time);
  const double beats = timeline.tempo->beats_at(timeline.position_at(time)).value;
  const BeatPlace place = timeline.tempo->place_of(grid::floor_count(beats));
  context_.live.phrase_bar =
      place.bar + (2 * (place.beat_in_bar + beats - std::floor(beats)) >= place.beats_in_bar ? 1 : 0);
}

void Outputs::greet(const std::string& name, const PortFacts& port, DaemonTime now) {
  for (const Configured& known : configured_) {
    if (known.output->settings().name == name) known.output->greet(port, now);
  }
}

std::vector<std::string> Outputs::take_warnings(DaemonTime now) {
  constexpr std::size_t most_lately = 16;
  if (context_.warnings.empty()) return {};
  std::erase_if(warned_, [&](const auto& said) { return now - said.second > 30s; });
  std::vector<std::string> fresh = std::exchange(context_.warnings, {});
  std::erase_if(fresh, [&](const std::string& text) {
    return warned_.size() == most_lately || !warned_.emplace(text, now).second;
  });
  return fresh;
}

bool Outputs::leads_link() const {
  return std::ranges::any_of(configured_, [](const Configured& known) {
    return known.output->settings().protocol == Protocol::link && !known.output->settings().muted;
  });
}

void Outputs::subscribe(std::uint64_t number, Signals signals, Duration ahead, DaemonTime now) {
  const OutputSettings settings{.signals = signals, .latency = ahead};
  const auto [subscriber, added] = subscribers_.try_emplace(number, context_, settings, number);
  if (!added) subscriber->second.change(settings, now);
}

void Outputs::advance(DaemonTime now) {
  const auto count = static_cast<int>(configured_.size() + subscribers_.size());
  const int most_events = std::max(most_events_in_a_turn / std::max(count, 1), fewest_events_each);
  next_wake_ = DaemonTime::max();
  // A tick leaves for one output after another, so start early by half the time that they all take.
  const Duration head_start = time_per_output * (std::ssize(configured_) / 2);
  for (const Configured& known : configured_)
    next_wake_ = std::min(next_wake_, known.output->serve(now + head_start, most_events));
  if (next_wake_ != DaemonTime::max()) next_wake_ -= head_start;
  for (auto& [number, subscriber] : subscribers_)
    next_wake_ = std::min(next_wake_, subscriber.serve(now, most_events));
}

void Outputs::hear(const LiveValues& live, DaemonTime now) {
  context_.live = live;
  for (const Configured& known : configured_) known.output->send_levels(now);
  for (auto& [number, subscriber] : subscribers_) subscriber.send_levels(now);
}

void Outputs::close(DaemonTime now) {
  for (const Configured& known : configured_) known.output->close(now);
  for (auto& [number, subscriber] : subscribers_) subscriber.close(now);
}

std::vector<OutputSettings> Outputs::settings() const {
  std::vector<OutputSettings> all;
  all.reserve(configured_.size());
  for (const Configured& known : configured_) all.push_back(known.output->settings());
  return all;
}

Duration Outputs::largest_latency() const {
  Duration largest{};
  for (const Configured& known : configured_) largest = std::max(largest, known.output->latency());
  return largest;
}

}  // namespace tactus
