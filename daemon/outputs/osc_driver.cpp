// The standard messages, and those that an output's mappings describe.
#include "daemon/outputs/tool_clock.hpp"
#include "daemon/outputs/values.hpp"
#include "lib/time/grid.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;
using On = Mapping::On;

/// A tool that starts later gets the tempo within this time.
constexpr Duration tempo_repeat = 2s;
/// A receiver's socket holds about 250 small datagrams. So only this many of cues leave at once, and the rest
/// at a pace that gives it some tens of ms to wake.
constexpr int cue_burst = 64;
constexpr Duration cue_spacing = 200us;

DueEvent moment(History history, DaemonTime time, EventType type = EventType::beat) {
  return {time, event_at(history, time, type)};
}

class OscDriver final : public Driver {
 public:
  OscDriver(const OutputSettings& settings, bool tell_wait)
      : signals_(settings.signals),
        mappings_(settings.mappings),
        ramps_due_(mappings_.size()),
        tell_wait_(tell_wait),
        pulls_tool_(maps(On::bpm) && maps(On::resync)) {}

  void event(const DueEvent& due, const Outlet& outlet) override {
    const Event& event = due.event;
    if (event.type == EventType::state) {
      state_ = event.state;
      if (!is_ticking(event.state)) release(DaemonTime::max(), outlet);
    }
    const std::optional<MusicSignal> signal = signal_of(event);
    if (signal ? signals_.has(*signal) : signals_.has(event.type)) send_standard(due, outlet);
    if (signal == MusicSignal::energy) told_energy_ = energy_in(event.arguments);
    if (event.type == EventType::beat) heal_energy(due, outlet);
    if (mappings_.empty()) return;
    // A cue can come late, with a tempo that is over.
    if (event.type != EventType::cue) follow_tempo(due, outlet);
    const Timeline& timeline = timeline_at(outlet.history, due.time);
    const BeatPlace place =
        event.type == EventType::beat ? timeline.tempo->place_of(event.index) : BeatPlace{0, 1};
    const bool resync =
        place.beat_in_bar == 0 && needs_resync(due.time, grid::bar_length(place.meter), outlet.live);
    for (const Mapping& mapping : mappings_) {
      const bool phrase = event.type == EventType::beat && counts_phrases(mapping) &&
                          beat_in_phrase(timeline, event.index, mapping.phrase_beats, outlet) == 0;
      if (is_for(mapping, event) || (mapping.on == On::phrase && phrase) ||
          (mapping.on == On::resync && resync) || wraps(mapping, event, phrase)) {
        send(mapping, due, outlet);
        if (event.type == EventType::cue) count_cue_message(outlet);
      }
    }
  }

  DaemonTime ready_for_cue() const override { return cues_rested_at_ - cue_spacing * (cue_burst - 1); }

  bool takes_divisions() const override {
    return signals_.has(EventType::division) || std::ranges::any_of(mappings_, [](const Mapping& mapping) {
             return mapping.on == On::division ||
                    (mapping.on == On::ramp && mapping.ramp == Value::division_phase);
           });
  }

  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override {
    if (mappings_.empty()) return DaemonTime::max();
    release(time, outlet);
    const DueEvent now = moment(outlet.history, time);
    follow_tempo(now, outlet);
    DaemonTime next = is_ticking(now.event.state) ? repeat_tempo_at_ : DaemonTime::max();
    for (std::size_t i = 0; i < mappings_.size(); ++i) {
      if (mappings_[i].on != On::ramp) continue;
      if (ramps_due_[i] <= time) {
        send(mappings_[i], now, outlet);
        const Duration period = from_seconds(1 / mappings_[i].rate);
        ramps_due_[i] = time + period - time.time_since_epoch() % period;
      }
      next = std::min(next, ramps_due_[i]);
    }
    for (const Held& held : held_) next = std::min(next, held.until);
    return next;
  }

  void new_levels(const Outlet& outlet) override {
    const InputLevels& levels = outlet.live.levels;
    if (signals_.levels())
      outlet.send(
          proto::encode({"/tactus/levels", {levels.loudness, levels.bass, levels.mid, levels.treble}}));
    if (!levels.onset) return;
    if (signals_.onsets()) outlet.send(proto::encode({"/tactus/onset", {levels.loudness}}));
    send_each(On::onset, moment(outlet.history, outlet.time), outlet);
  }

  void release_all(const Outlet& outlet) override { release(DaemonTime::max(), outlet); }

  void close(const Outlet& outlet) override {
    DueEvent stop = moment(outlet.history, outlet.time, EventType::state);
    stop.event.state = State::stopped;
    state_ == State::stopped ? release(DaemonTime::max(), outlet) : event(stop, outlet);
  }

  void test(const Outlet& outlet) override {
    DueEvent beat = moment(outlet.history, outlet.time);
    // A cue's message could do anything on stage, so a test leaves those out.
    for (const Mapping& mapping : mappings_) {
      if (mapping.on != On::beat && mapping.on != On::cue && mapping.on != On::state &&
          mapping.on != On::end && mapping.on != On::media && mapping.on != On::music) {
        send(mapping, beat, outlet);
      }
    }
    // The beat is last, since a tool that is learning an input keeps the last that it hears.
    if (signals_.has(EventType::beat)) outlet.send(proto::encode(standard_message(beat.event)));
    for (const Mapping& mapping : mappings_) {
      if (mapping.on == On::beat) send(mapping, beat, outlet);
    }
  }

 private:
  struct Held {
    DaemonTime until;
    std::string address;
    proto::Bytes release;
  };

  bool maps(On on) const { return std::ranges::count(mappings_, on, &Mapping::on) > 0; }

  static bool counts_phrases(const Mapping& mapping) {
    return mapping.on == On::phrase || (mapping.on == On::ramp && mapping.ramp == Value::phrase_phase);
  }

  static bool is_for(const Mapping& mapping, const Event& event) {
    if (const auto signal = signal_of(event)) return mapping.on == On::music && mapping.signal == signal;
    const std::string_view name = event.type == EventType::state ? to_string(event.state) : event.name;
    return mapping.on == static_cast<On>(event.type) && (mapping.name.empty() || mapping.name == name);
  }

  /// A ramp is also sent on the tick at which it wraps, so that pulse and phase agree.
  static bool wraps(const Mapping& mapping, const Event& event, bool phrase) {
    if (mapping.on != On::ramp) return false;
    return (mapping.ramp == Value::beat_phase && event.type == EventType::beat) ||
           (mapping.ramp == Value::bar_phase && event.type == EventType::bar) ||
           (mapping.ramp == Value::phrase_phase && phrase) ||
           (mapping.ramp == Value::division_phase && event.type == EventType::division &&
            event.name == mapping.name);
  }

  void send_standard(const DueEvent& due, const Outlet& outlet) {
    proto::OscMessage message = standard_message(due.event);
    if (tell_wait_)
      message.arguments.push_back(
          to_osc(std::max(to_milliseconds(due.time - outlet.time + outlet.latency), 0.0)));
    outlet.send(proto::encode(message));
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
    DueEvent told = moment(outlet.history, due.time, EventType::cue);
    told.event.name = cue.id;
    told.event.arguments = cue.arguments;
    send_standard(told, outlet);
    told_energy_ = energy;
  }

  bool needs_resync(DaemonTime time, Quarters bar, const LiveValues& live) {
    return live.is_listening() ? tool_.follow(time, bar, live.bar_confidence, pulls_tool_)
                               : tool_.resync(time, bar);
  }

  void follow_tempo(DueEvent due, const Outlet& outlet) {
    if (!is_ticking(due.event.state)) return;
    if (outlet.live.is_listening()) due.event.bpm = tool_.pulled(due.event.bpm);
    if (!tool_.set_bpm(due.time, due.event.bpm) && due.time < repeat_tempo_at_) return;
    repeat_tempo_at_ = due.time + tempo_repeat;
    send_each(On::bpm, due, outlet);
  }

  void count_cue_message(const Outlet& outlet) {
    cues_rested_at_ = std::max(cues_rested_at_, outlet.time) + cue_spacing;
  }

  void send_each(On on, const DueEvent& due, const Outlet& outlet) {
    for (const Mapping& mapping : mappings_) {
      if (mapping.on == on) send(mapping, due, outlet);
    }
  }

  void send(const Mapping& mapping, const DueEvent& due, const Outlet& outlet) {
    const Values values = values_at(due, mapping, outlet);
    const std::string address = mapping.address.text(values);
    if (mapping.release) {
      // A button that is still down would not see the next press.
      for (Held& held : held_) held.until = held.address == address ? DaemonTime::min() : held.until;
      release(DaemonTime::min(), outlet);
      if (held_.size() == most_held) release(held_.front().until, outlet);
      held_.push_back({outlet.time + mapping.held_for, address,
                       proto::encode({address, fill(*mapping.release, values)})});
    }
    outlet.send(proto::encode({address, fill(mapping.arguments, values)}));
  }

  void release(DaemonTime time, const Outlet& outlet) {
    for (const Held& held : held_) {
      if (held.until <= time) outlet.send(held.release);
    }
    std::erase_if(held_, [&](const Held& held) { return held.until <= time; });
  }

  static constexpr std::size_t most_held = 256;

  Signals signals_;
  std::vector<Mapping> mappings_;
  std::vector<DaemonTime> ramps_due_;  ///< Beside the mappings.
  bool tell_wait_;
  bool pulls_tool_;
  std::optional<double> told_energy_;
  std::optional<State> state_;
  ToolClock tool_;
  DaemonTime repeat_tempo_at_;
  DaemonTime cues_rested_at_;  ///< When a whole burst may be sent again.
  std::vector<Held> held_;
};

}  // namespace

std::unique_ptr<Driver> make_osc_driver(const OutputSettings& settings, bool tell_wait) {
  return std::make_unique<OscDriver>(settings, tell_wait);
}

}  // namespace tactus
