#include "daemon/server/switches.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "daemon/timecode/midi_bytes.hpp"

namespace tactus {

Command Switch::command_for(int value) const {
  Command filled = command;
  if (!knob) return filled;
  const double turned = std::round(std::lerp(knob->low, knob->high, value / 127.0) * 1e4) / 1e4;
  filled.arguments[knob->argument] =
      turned == std::round(turned) ? Argument{static_cast<std::int32_t>(turned)} : turned;
  return filled;
}

bool Switch::overlaps(const Switch& other) const {
  return kind == other.kind && on_release == other.on_release && number == other.number &&
         (!channel || !other.channel || channel == other.channel);
}

Switches::Heard Switches::hear(proto::ByteView message) {
  using Kind = Switch::Kind;
  constexpr int half_way = 64;
  constexpr std::array kind_names{"note", "cc", "program"};
  const int type = message.empty() ? 0 : message[0] & 0xf0;
  const bool is_note = type == midi::note_on || type == midi::note_off;
  if (type == midi::program ? message.size() != 2
                            : message.size() != 3 || (!is_note && type != midi::controller))
    return {};
  const Kind kind = is_note ? Kind::note : type == midi::program ? Kind::program : Kind::controller;
  const int channel = message[0] & 0xf;
  const int number = message[1] & 0x7f;
  const std::uint8_t value = message.back() & 0x7f;

  const bool is_down =
      kind == Kind::program || (is_note ? type == midi::note_on && value > 0 : value >= half_way);
  bool moves = true;
  if (kind == Kind::controller) {
    // A pedal sends many values on its way down, and some switches send only 127, at each press.
    const std::uint8_t before = std::exchange(controllers_[channel][number], value);
    moves = is_down != (before >= half_way) || (is_down && before == value);
  }

  Heard heard{
      fmt::format("{} {} channel {}", kind_names[static_cast<std::size_t>(kind)], number, channel + 1)};
  for (const Switch& one : switches_) {
    if (one.kind != kind || one.number.value_or(number) != number || one.channel.value_or(channel) != channel)
      continue;
    heard.is_mapped = true;
    if ((kind == Kind::controller && one.knob && one.number) || (moves && is_down != one.on_release))
      heard.commands.push_back(one.command_for(one.number ? value : number));
  }
  return heard;
}

}  // namespace tactus
