// MIDI: clock, timecode, and the notes, controllers, programs and show control that mappings describe.
#include <fmt/core.h>

#include <utility>

#include "daemon/outputs/message_driver.hpp"
#include "daemon/outputs/midi_clock.hpp"
#include "daemon/outputs/midi_timecode.hpp"
#include "daemon/timecode/midi_bytes.hpp"
#include "lib/text/text.hpp"

namespace tactus {
namespace {

/// A cable takes about this long for a message.
constexpr Duration midi_cue_spacing = std::chrono::milliseconds{1};
constexpr std::uint8_t show_control = 2;
constexpr std::size_t longest_cue_number = 24;

class MidiDriver final : public MessageDriver {
 public:
  explicit MidiDriver(const OutputSettings& settings)
      : MessageDriver(settings.mappings, midi_cue_spacing), last_sent_(settings.mappings.size()) {
    if (settings.midi.clock) clock_.emplace(settings.midi);
    if (settings.midi.timecode) timecode_.emplace(settings.timecode_rate.value_or(TimecodeRate::fps30));
  }

  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override {
    const DaemonTime clock = clock_ ? clock_->run_until(time, outlet) : DaemonTime::max();
    const DaemonTime timecode = timecode_ ? timecode_->run_until(time, outlet) : DaemonTime::max();
    return std::min({clock, timecode, MessageDriver::run_until(time, outlet)});
  }

  void release_all(const Outlet& outlet) override {
    MessageDriver::release_all(outlet);
    // The next driver says where the song is, which a receiver takes only while it is stopped.
    if (clock_) clock_->stop(outlet);
  }

  void test(const Outlet& outlet) override {
    if (clock_) clock_->test(outlet);
    if (timecode_) timecode_->test(outlet);
    MessageDriver::test(outlet);
  }

 private:
  void announce(const DueEvent& due, const Outlet& outlet) override {
    if (clock_) clock_->event(due, outlet);
    if (timecode_) timecode_->event(due, outlet);
  }

  /// Adds each as a byte. False, with a warning, for one that is no number from 0 to 127.
  static bool add_data(proto::Bytes& bytes, std::span<const Field> fields, const Firing& firing,
                       const Outlet& outlet) {
    for (const Field& field : fields) {
      const std::string text = text_of(field, firing.values);
      const double number = std::round(parse_number(text).value_or(-1));
      if (number < 0 || number > 127) {
        outlet.warn("a message was not sent, since " + in_quotes(text) + " is not a number from 0 to 127");
        return false;
      }
      bytes.push_back(static_cast<std::uint8_t>(number));
    }
    return true;
  }

  static std::optional<Message> show_control_of(const Firing& firing, const Outlet& outlet) {
    const MidiTarget& target = firing.mapping.midi;
    proto::Bytes bytes{midi::exclusive, midi::real_time, target.device,
                       show_control,    target.format,   target.command};
    for (const Field& field : firing.mapping.arguments) {
      const std::string number = text_of(field, firing.values);
      // Without its number, a go would fire whichever cue the desk has next.
      if (number.empty() || number.size() > longest_cue_number || number.front() == '.' ||
          number.find_first_not_of("0123456789.") != std::string::npos) {
        outlet.warn(fmt::format("show control was not sent for {}, since {} is not a cue number like 12.5",
                                in_quotes(std::get<std::string>(firing.values[Value::id])),
                                in_quotes(number)));
        return std::nullopt;
      }
      if (&field != firing.mapping.arguments.data()) bytes.push_back(0);
      bytes.insert(bytes.end(), number.begin(), number.end());
    }
    bytes.push_back(midi::end_of_exclusive);
    return Message{std::move(bytes)};
  }

  std::optional<Message> compose(const Firing& firing, const Outlet& outlet) override {
    using Kind = MidiTarget::Kind;
    const Mapping& mapping = firing.mapping;
    const Kind kind = mapping.midi.kind;
    if (kind == Kind::show_control) return show_control_of(firing, outlet);
    const auto status = [&](std::uint8_t type) {
      return static_cast<std::uint8_t>(type | mapping.midi.channel);
    };
    Message message{{status(kind == Kind::note         ? midi::note_on
                            : kind == Kind::controller ? midi::controller
                                                       : midi::program)}};
    if (!add_data(message.press, mapping.arguments, firing, outlet)) return std::nullopt;
    if (mapping.release) {
      message.button.assign(message.press.begin(), message.press.begin() + 2);
      message.release = {status(kind == Kind::note ? midi::note_off : midi::controller), message.press[1]};
      if (!add_data(*message.release, *mapping.release, firing, outlet)) return std::nullopt;
    }
    if (mapping.on != Mapping::On::ramp) return message;
    // A cable has no room for a value that stands still.
    auto& [bytes, time] = last_sent_[firing.index];
    if (bytes == message.press && outlet.time - time < state_repeat) return std::nullopt;
    bytes = message.press;
    time = outlet.time;
    return message;
  }

  std::optional<MidiClock> clock_;
  std::optional<MidiTimecode> timecode_;
  std::vector<std::pair<proto::Bytes, DaemonTime>> last_sent_;  ///< Beside the mappings.
};

}  // namespace

std::unique_ptr<Driver> make_midi_driver(const OutputSettings& settings) {
  return std::make_unique<MidiDriver>(settings);
}

}  // namespace tactus
