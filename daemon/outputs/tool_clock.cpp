#include "daemon/outputs/tool_clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tactus {
namespace {

// In seconds. Less is not worth restarting a tool's clips for.
constexpr double tolerance = 0.02;
constexpr double live_tolerance = 0.06;

/// The tempo pulls a tool that is so far out, until it is so near, as if to get there in so many seconds.
constexpr double pulls_from = 0.008;
constexpr double pulls_to = 0.003;
constexpr double pull_seconds = 6;
constexpr double most_pull = 0.004;

/// A bar line is sure at this confidence, after so many bars of it. A tool that stays out by the same
/// waits no more than so many.
constexpr double sure = 0.9;
constexpr int least_bars = 4;
constexpr int most_bars = 8;

}  // namespace

Bpm ToolClock::pulled(Bpm bpm) const { return {bpm.value + std::round(bpm.value * pull_ * 100) / 100}; }

bool ToolClock::set_bpm(DaemonTime time, Bpm bpm) {
  if (bpm_ && std::abs(bpm_->value - bpm.value) < 0.005) return false;
  if (quarters_) quarters_ = quarters_at(time);
  time_ = time;
  bpm_ = bpm;
  return true;
}

double ToolClock::quarters_at(DaemonTime time) const {
  return quarters_.value_or(0) + to_seconds(time - time_) * bpm_.value_or(Bpm{}).value / 60;
}

std::optional<double> ToolClock::lead(DaemonTime time, Quarters bar) const {
  if (!quarters_ || !bpm_) return std::nullopt;
  return std::remainder(quarters_at(time), bar.value) * 60 / bpm_->value;
}

void ToolClock::restart(DaemonTime time) {
  time_ = time;
  quarters_ = 0;
  bars_out_ = 0;
}

bool ToolClock::resync(DaemonTime time, Quarters bar) {
  pull_ = 0;
  if (std::abs(lead(time, bar).value_or(1)) < tolerance) return false;
  restart(time);
  return true;
}

bool ToolClock::follow(DaemonTime time, Quarters bar, double bar_confidence, bool takes_tempo) {
  const double ahead = lead(time, bar).value_or(1);
  const bool is_out = std::abs(ahead) > live_tolerance;
  const bool pulls = takes_tempo && !is_out && std::abs(ahead) > (pull_ == 0 ? pulls_from : pulls_to);
  pull_ = pulls ? std::clamp(-ahead / pull_seconds, -most_pull, most_pull) : 0;
  const bool is_steady = std::abs(ahead - std::exchange(last_ahead_, ahead)) < live_tolerance;
  bars_out_ = is_out && is_steady ? bars_out_ + 1 : 0;
  bars_sure_ = is_out && bar_confidence >= sure ? bars_sure_ + 1 : 0;
  // An operator's word is certain, and is not kept waiting.
  if (bars_sure_ < (bar_confidence == 1 ? 1 : least_bars) && bars_out_ < most_bars) return false;
  restart(time);
  return true;
}

}  // namespace tactus
