#include "daemon/outputs/dmx_levels.hpp"

#include <algorithm>
#include <utility>

namespace tactus {
namespace {

double share_of(Duration part, Duration whole) {
  return part >= whole ? 1 : std::max(to_seconds(part), 0.0) / std::max(to_seconds(whole), 1e-9);
}

}  // namespace

DmxLevels::DmxLevels(std::vector<std::uint16_t> universes)
    : universes_(std::move(universes)), look_(universes_.size() * DmxChannel::in_universe) {}

std::size_t DmxLevels::place_of(DmxChannel channel) const {
  const auto universe = std::ranges::lower_bound(universes_, channel.universe) - universes_.begin();
  return static_cast<std::size_t>(universe) * DmxChannel::in_universe + channel.slot;
}

void DmxLevels::set_look(const Look* look, DaemonTime time, Duration fade) {
  render_look(time);
  from_ = levels_;
  fade_begins_ = time;
  fade_ = fade;
  std::ranges::fill(look_, 0);
  if (!look) return;
  for (const auto& [channel, level] : look->levels) look_[place_of(channel)] = level;
}

void DmxLevels::add(Pulse pulse) {
  std::erase_if(pulses_, [&](const Pulse& old) { return old.channels == pulse.channels && old.hold == 0; });
  pulses_.push_back(std::move(pulse));
}

void DmxLevels::release(std::uint64_t hold, DaemonTime time) {
  for (Pulse& pulse : pulses_) {
    if (hold != 0 ? pulse.hold != hold : pulse.hold == 0 && pulse.until == DaemonTime::max()) continue;
    pulse.until = std::min(pulse.until, time);
    pulse.hold = 0;
  }
}

void DmxLevels::render_look(DaemonTime time) {
  levels_ = look_;
  if (fade_ == Duration{} || time >= fade_begins_ + fade_) return;
  const int share = static_cast<int>(share_of(time - fade_begins_, fade_) * 1024);
  for (std::size_t i = 0; i < levels_.size(); ++i)
    levels_[i] = static_cast<std::uint8_t>((from_[i] * (1024 - share) + look_[i] * share + 512) / 1024);
}

proto::ByteView DmxLevels::render(DaemonTime time) {
  render_look(time);
  std::erase_if(pulses_,
                [&](const Pulse& pulse) { return pulse.was_shown && time - pulse.decay >= pulse.until; });
  for (Pulse& pulse : pulses_) {
    // However short it is, one frame has it at its height.
    const bool decays = std::exchange(pulse.was_shown, true) && time > pulse.until;
    const double height = share_of(std::min(time, pulse.until) - pulse.begins, pulse.fade) *
                          (decays ? 1 - share_of(time - pulse.until, pulse.decay) : 1);
    const int scale = static_cast<int>(height * 1024);
    std::size_t universe_start = 0;
    std::size_t level = 0;
    for (std::optional<std::uint16_t> universe; const DmxChannel channel : *pulse.channels) {
      if (std::exchange(universe, channel.universe) != channel.universe)
        universe_start = place_of({channel.universe});
      std::uint8_t& shown = levels_[universe_start + channel.slot];
      shown = std::max(shown, static_cast<std::uint8_t>((pulse.levels[level] * scale + 512) / 1024));
      level = level + 1 == pulse.levels.size() ? 0 : level + 1;
    }
  }
  return levels_;
}

}  // namespace tactus
