// DMX over sACN or Art-Net: a steady stream of frames, with the mappings as pulses, ramps and looks in it.
#include <utility>

#include "daemon/outputs/dmx_levels.hpp"
#include "daemon/outputs/dmx_packets.hpp"
#include "daemon/outputs/mapped_driver.hpp"
#include "lib/text/text.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// A change is drawn this long after its event, so that the ticks of other outputs leave first.
constexpr Duration after_ticks = 500us;
constexpr Duration discovery_interval = 10s;

class DmxDriver final : public MappedDriver {
 public:
  explicit DmxDriver(const OutputSettings& settings)
      : MappedDriver(settings.mappings),
        settings_(settings.dmx),
        is_sacn_(settings.protocol == Protocol::sacn),
        multicasts_(settings.to.port == 0),
        period_(from_seconds(1 / settings_.rate)),
        levels_(settings_.universes) {}

  void event(const DueEvent& due, const Outlet& outlet) override {
    take_up_look(outlet);
    if (due.event.type == EventType::state && !is_ticking(due.event.state)) levels_.release(0, outlet.time);
    MappedDriver::event(due, outlet);
  }

  void let_go(std::uint64_t key, const DueEvent& /*cue*/, const Outlet& outlet) override {
    levels_.release(key, outlet.time);
    hurry(outlet);
    const auto held = std::ranges::find(held_looks_, key, &HeldLook::key);
    if (held == held_looks_.end()) return;
    const Duration fade = held->fade;
    std::erase_if(held_looks_, [&](const HeldLook& look) { return look.key == key; });
    show_look(fade, outlet);
  }

  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override {
    take_up_look(outlet);
    const DaemonTime next = MappedDriver::run_until(time, outlet);
    // An event is about to come, if this is earlier than now.
    if (time == outlet.time && time >= frame_due()) {
      next_frame_ = time - next_frame_ < period_ ? next_frame_ + period_ : time + period_;
      wanted_at_.reset();
      send_frame(false, outlet);
    }
    return std::min(next, frame_due());
  }

  void close(const Outlet& outlet) override {
    // Many receivers keep their last frame, so that has the look alone. sACN asks for three that say it is
    // over.
    take_up_look(outlet);
    levels_.clear_pulses();
    held_looks_.clear();
    show_look({}, outlet);
    send_frame(false, outlet);
    for (int count = 0; count < 3; ++count) send_frame(true, outlet);
  }

 private:
  struct HeldLook {
    std::uint64_t key = 0;
    std::string name;
    Duration fade{};
  };

  /// A change takes the next frame's turn early, so a beat is on time and the rate stays as it is.
  DaemonTime frame_due() const {
    return wanted_at_ ? std::clamp(*wanted_at_, next_frame_ - period_, next_frame_) : next_frame_;
  }
  void hurry(const Outlet& outlet) { wanted_at_ = wanted_at_.value_or(outlet.time + after_ticks); }

  void take_up_look(const Outlet& outlet) {
    if (!std::exchange(has_begun_, true)) show_look({}, outlet);
  }

  void show_look(Duration fade, const Outlet& outlet) {
    const auto look =
        settings_.looks.find(held_looks_.empty() ? outlet.memory.look : held_looks_.back().name);
    levels_.set_look(look == settings_.looks.end() ? nullptr : &look->second, outlet.time, fade);
  }

  void fire_look(const Firing& firing, const Outlet& outlet) {
    const std::string name = text_of(*firing.mapping.dmx.look, firing.values);
    const auto look = settings_.looks.find(name);
    if (look == settings_.looks.end()) return outlet.warn("there is no look " + in_quotes(name));
    const Duration fade = firing.mapping.dmx.fade.value_or(look->second.fade);
    if (firing.hold != 0) {
      held_looks_.push_back({firing.hold, name, fade});
    } else {
      outlet.memory.look = name;
    }
    if (firing.hold != 0 || held_looks_.empty()) show_look(fade, outlet);
  }

  void fire(const Firing& firing, const Outlet& outlet) override {
    const Mapping& mapping = firing.mapping;
    const DmxTarget& target = mapping.dmx;
    const bool is_ramp = mapping.on == Mapping::On::ramp || mapping.on == Mapping::On::bpm;
    if (!is_ramp) hurry(outlet);
    if (target.look) return fire_look(firing, outlet);

    DmxLevels::Pulse pulse{.channels = &target.channels, .begins = outlet.time, .hold = firing.hold};
    for (const Field& field : mapping.arguments) {
      const std::string text = text_of(field, firing.values);
      const auto level = parse_number(text);
      if (!level) return outlet.warn("a level was not set, since " + in_quotes(text) + " is not a number");
      pulse.levels.push_back(static_cast<std::uint8_t>(std::lround(std::clamp(*level, 0.0, 255.0))));
    }
    if (!is_ramp) {
      const double bpm = std::max(std::get<double>(firing.values[Value::bpm]), 1.0);
      pulse.fade = target.fade.value_or(Duration{});
      pulse.decay = target.decay + from_seconds(target.decay_beats * 60 / bpm);
      if (firing.hold == 0) pulse.until = outlet.time + pulse.fade + mapping.held_for;
    }
    levels_.add(std::move(pulse));
  }

  void send_frame(bool ends, const Outlet& outlet) {
    std::uint8_t& sequence = outlet.memory.sequence;
    ++sequence;
    // In Art-Net, 0 means that they are not counted.
    if (!is_sacn_ && sequence == 0) sequence = 1;
    proto::ByteView levels = levels_.render(outlet.time);
    for (const std::uint16_t universe : settings_.universes) {
      const proto::ByteView own = levels.first(DmxChannel::in_universe);
      outlet.send(is_sacn_ ? dmx::sacn_packet(settings_, universe, sequence, own, ends)
                           : dmx::artnet_packet(universe, sequence, own));
      levels = levels.subspan(own.size());
    }
    if (!multicasts_ || ends || outlet.time < discovery_at_) return;
    discovery_at_ = outlet.time + discovery_interval;
    outlet.send(dmx::sacn_discovery_packet(settings_));
  }

  DmxSettings settings_;
  bool is_sacn_;
  bool multicasts_;
  Duration period_;
  DmxLevels levels_;
  bool has_begun_ = false;
  std::vector<HeldLook> held_looks_;
  DaemonTime next_frame_;
  std::optional<DaemonTime> wanted_at_;
  DaemonTime discovery_at_;
};

}  // namespace

std::unique_ptr<Driver> make_dmx_driver(const OutputSettings& settings) {
  return std::make_unique<DmxDriver>(settings);
}

}  // namespace tactus
