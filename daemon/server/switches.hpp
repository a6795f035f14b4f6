// Foot switches, pads and knobs: the commands that MIDI messages stand for.
#pragma once

#include <tactus/command.hpp>

#include <array>
#include <optional>

#include "proto/bytes.hpp"

namespace tactus {

struct Switch {
  enum class Kind : std::uint8_t { note, controller, program };
  /// An argument that goes from `low` to `high` as the message's value goes from 0 to 127.
  struct Knob {
    std::size_t argument = 0;
    double low = 0;
    double high = 1;
  };

  Kind kind = Kind::note;
  std::optional<int> number;   ///< Without one, any; and that is the value.
  std::optional<int> channel;  ///< From 0. Without one, any.
  bool on_release = false;
  Command command;
  std::optional<Knob> knob;
  std::string message;  ///< As it was typed, as is the next.
  std::string words;

  Command command_for(int value) const;
  /// Whether one press could set off both.
  bool overlaps(const Switch& other) const;
};

/// Pure logic.
class Switches {
 public:
  struct Heard {
    std::string name;  ///< As the settings would name it. Empty for a message that can be no switch.
    bool is_mapped = false;
    std::vector<Command> commands;
  };

  void configure(std::vector<Switch> switches) { switches_ = std::move(switches); }
  Heard hear(proto::ByteView message);

 private:
  std::vector<Switch> switches_;
  std::array<std::array<std::uint8_t, 128>, 16> controllers_{};  ///< As they last were, on each channel.
};

}  // namespace tactus
