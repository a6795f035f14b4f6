// The standard messages, and those that an output's mappings describe.
#include <map>

#include "daemon/outputs/message_driver.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// A pace that gives a receiver some tens of ms to wake.
constexpr Duration osc_cue_spacing = 200us;

class OscDriver final : public MessageDriver {
 public:
  OscDriver(const OutputSettings& settings, bool tell_wait)
      : MessageDriver(settings.mappings, osc_cue_spacing),
        signals_(settings.signals),
        tell_wait_(tell_wait) {}

  void hold(std::uint64_t key, const DueEvent& cue, const Outlet& outlet) override {
    if (signals_.held()) send(held_[key] = held_message(cue.event, 1), cue.time, outlet);
    MessageDriver::hold(key, cue, outlet);
  }

  void let_go(std::uint64_t key, const DueEvent& cue, const Outlet& outlet) override {
    if (held_.erase(key) > 0) send(held_message(cue.event, 0), cue.time, outlet);
    MessageDriver::let_go(key, cue, outlet);
  }

  bool takes_divisions() const override {
    return signals_.has(EventType::division) || MessageDriver::takes_divisions();
  }

  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override {
    const DaemonTime next = MessageDriver::run_until(time, outlet);
    if (held_.empty() && !(signals_.tracks() && outlet.standby)) {
      repeat_at_.reset();
      return next;
    }
    if (repeat_at_ && time >= *repeat_at_) {
      new_billing(moment_of(outlet.history, time), outlet);
      for (const auto& [key, message] : held_) send(message, time, outlet);
    }
    if (!repeat_at_ || time >= *repeat_at_) repeat_at_ = time + state_repeat;
    return std::min(next, *repeat_at_);
  }

  void new_levels(const Outlet& outlet) override {
    const InputLevels& levels = outlet.live.levels;
    if (signals_.levels())
      outlet.send(
          proto::encode({"/tactus/levels", {levels.loudness, levels.bass, levels.mid, levels.treble}}));
    if (levels.onset && signals_.onsets()) outlet.send(proto::encode({"/tactus/onset", {levels.loudness}}));
    MessageDriver::new_levels(outlet);
  }

 private:
  static proto::OscMessage held_message(const Event& cue, std::int32_t down) {
    return {"/tactus/held", {std::string(cue.name), static_cast<std::int32_t>(cue.index), down}};
  }

  void announce(const DueEvent& due, const Outlet& outlet) override {
    const Event& event = due.event;
    const std::optional<MusicSignal> signal = signal_of(event);
    if (signal ? signals_.has(*signal) : signals_.has(event.type)) send_standard(due, outlet);
    if (signal == MusicSignal::energy) told_energy_ = energy_in(event.arguments);
    if (event.type == EventType::beat) heal_energy(due, outlet);
  }

  void new_billing(const DueEvent& due, const Outlet& outlet) override {
    if (!signals_.tracks() || !outlet.standby) return;
    const Timeline& timeline = timeline_at(outlet.history, due.time);
    const Billing track = Billing::of(timeline.track, timeline.chart.get());
    send({"/tactus/track", {track.number, track.title}}, due.time, outlet);
    send({"/tactus/standby", {outlet.standby->number, outlet.standby->title}}, due.time, outlet);
  }

  void test_beat(const DueEvent& beat, const Outlet& outlet) override {
    if (signals_.has(EventType::beat)) outlet.send(proto::encode(standard_message(beat.event)));
  }

  std::optional<Message> compose(const Firing& firing, const Outlet& /*outlet*/) override {
    const Mapping& mapping = firing.mapping;
    Message message{.button = mapping.address.text(firing.values)};
    message.press = proto::encode({message.button, fill(mapping.arguments, firing.values)});
    if (mapping.release)
      message.release = proto::encode({message.button, fill(*mapping.release, firing.values)});
    return message;
  }

  void send(proto::OscMessage message, DaemonTime due, const Outlet& outlet) const {
    if (tell_wait_)
      message.arguments.push_back(to_osc(std::max(to_milliseconds(due - outlet.time + outlet.latency), 0.0)));
    outlet.send(proto::encode(message));
  }

  void send_standard(const DueEvent& due, const Outlet& outlet) {
    send(standard_message(due.event), due.time, outlet);
    if (due.event.type == EventType::cue) count_cue_message(outlet);
  }

  /// After a seek, or for a tool that has just come, no cue may say what the energy is for a long while.
  void heal_energy(const DueEvent& due, const Outlet& outlet) {
    if (!signals_.has(MusicSignal::energy)) return;
    // A cue on this very beat comes after it.
    const Position after = due.event.position + 1ms;
    const Timeline& timeline = timeline_at(outlet.history, due.time);
    const auto energy = energy_at(timeline, after, outlet);
    if (!energy || energy != energy_at(timeline, after - 2ms, outlet)) return;
    if (outlet.live.is_listening() ? told_energy_ || energy < 0.1 : told_energy_ == energy) return;
    const Cue cue = energy_cue(*energy, after);
    DueEvent told = moment_of(outlet.history, due.time, EventType::cue);
    told.event.name = cue.id;
    told.event.arguments = cue.arguments;
    send_standard(told, outlet);
    told_energy_ = energy;
  }

  Signals signals_;
  bool tell_wait_;
  std::optional<double> told_energy_;
  std::map<std::uint64_t, proto::OscMessage> held_;
  std::optional<DaemonTime> repeat_at_;
};

}  // namespace

std::unique_ptr<Driver> make_osc_driver(const OutputSettings& settings, bool tell_wait) {
  return std::make_unique<OscDriver>(settings, tell_wait);
}

}  // namespace tactus
