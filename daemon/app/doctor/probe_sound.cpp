#include <algorithm>
#include <cmath>
#include <thread>

#include "daemon/app/doctor/probe.hpp"

namespace tactus::doctor {
namespace {

using namespace std::chrono_literals;
using Outcome = DeviceFacts::Outcome;

constexpr Duration trial = 1s;
/// A sound server that has been idle can take two seconds to start a stream.
constexpr Duration longest_start = 5s;

bool has_device(const Devices& devices, const DeviceSettings& settings) {
  try {
    return devices.find(settings).has_value();
  } catch (const Error&) {
    return false;
  }
}

float take_peak(Stream& stream) {
  float peak = 0;
  for (InputBlock block; stream.input().pop(block);) {
    for (const float sample : std::span(block.samples).first(block.count))
      peak = std::max(peak, std::abs(sample));
  }
  return peak;
}

void watch(Stream& stream, DeviceFacts& facts) {
  facts.rate = stream.layout().rate;
  const auto sound_done = [&] {
    return from_seconds(static_cast<double>(stream.frames_done()) / facts.rate);
  };
  const LocalTime start = std::chrono::steady_clock::now();
  std::vector<Duration> latencies;
  Duration passed{};
  for (; passed < trial || (sound_done() < trial && passed < longest_start);
       passed = std::chrono::steady_clock::now() - start) {
    std::this_thread::sleep_for(20ms);
    for (Stamp stamp; latencies.size() < 100'000 && stream.stamps().pop(stamp);) {
      latencies.push_back(std::chrono::abs(stamp.latency));
      // A stream may well stumble while its buffers first fill.
      if (stamp.xrun && stamp.frame > facts.rate / 4) ++facts.xruns;
    }
    facts.peak = std::max(facts.peak, take_peak(stream));
  }
  if (latencies.empty() || sound_done() < trial) {
    facts.outcome = Outcome::stalled;
  } else if (sound_done() > 4 * passed) {
    facts.outcome = Outcome::raced;
  } else {
    std::ranges::sort(latencies);
    facts.latency = latencies[latencies.size() / 2];
  }
}

void try_device(const DeviceSettings& settings, DeviceFacts& facts) {
  const Devices devices;
  const auto found = has_device(devices, settings) ? devices.find(settings) : std::nullopt;
  if (found) facts.name = found->name;
  for (const DeviceInfo& device : devices.all()) {
    if ((settings.input ? device.inputs : device.outputs) > 0 && device.name != facts.name)
      facts.others.push_back(device.name);
  }
  if (found) return watch(*devices.open(*found, settings)->stream(), facts);
  facts.outcome = facts.named ? Outcome::no_match : Outcome::no_default;
  facts.goes_other_way = facts.named && has_device(devices, {settings.name, !settings.input});
}

}  // namespace

DeviceFacts probe_device(const DeviceSettings& settings, double gain_db) {
  DeviceFacts facts{.input = settings.input, .named = !settings.name.empty(), .name = settings.name};
  if (settings.name == DeviceSettings::silent) {
    facts.outcome = Outcome::silent_clock;
    return facts;
  }
  try {
    try_device(settings, facts);
  } catch (const Error& error) {
    facts.outcome = Outcome::refused;
    facts.fault = error.what();
  }
  facts.peak *= static_cast<float>(std::pow(10, gain_db / 20));
  return facts;
}

}  // namespace tactus::doctor
