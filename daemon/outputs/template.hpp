// Addresses and arguments with the music's values in them, as in "Master 3.1 At BPM {bpm:.1f}".
#pragma once

#include <tactus/command.hpp>

#include <array>
#include <span>

#include "proto/osc.hpp"

namespace tactus {

/// What a message can carry. The order is that of `value_names`.
enum class Value : std::uint8_t {
  beat,
  bar,
  beat_in_bar,
  index,
  id,
  state,
  bpm,
  position,
  beat_phase,
  bar_phase,
  division_phase,
  phrase_phase,
  confidence,
  bar_confidence,
  energy,
  loudness,
  bass,
  mid,
  treble,
  arg1,
  arg2,
  arg3,
  arg4,
  arguments,
  epoch,
  pass,
  number,
  track,
  title,
  standby,
  standby_title,
};

inline constexpr auto value_names = std::to_array<std::string_view>(
    {"beat",           "bar",          "beat_in_bar", "index",          "id",
     "state",          "bpm",          "position",    "beat_phase",     "bar_phase",
     "division_phase", "phrase_phase", "confidence",  "bar_confidence", "energy",
     "loudness",       "bass",         "mid",         "treble",         "arg1",
     "arg2",           "arg3",         "arg4",        "arguments",      "epoch",
     "pass",           "number",       "track",       "title",          "standby",
     "standby_title"});

/// Throws `Error`.
Value value_named(std::string_view name);

/// The values at one moment.
struct Values {
  std::array<Argument, value_names.size()> each{};
  std::span<const Argument> cue_arguments;

  Argument& operator[](Value value) { return each[static_cast<std::size_t>(value)]; }
  const Argument& operator[](Value value) const { return each[static_cast<std::size_t>(value)]; }
  /// One, but for `arguments`.
  std::span<const Argument> items(Value value) const {
    return value == Value::arguments ? cue_arguments : std::span(&(*this)[value], 1);
  }
  /// They must outlive this.
  void set_cue_arguments(std::span<const Argument> arguments);
};

class Template {
 public:
  Template() = default;
  /// `{name}`, `{name:.2f}` or `{name:json}` stands for a value, and `{{` and `}}` for braces. Throws
  /// `Error`.
  explicit Template(std::string_view text);

  bool is_fixed() const { return pieces_.empty(); }
  /// The value, if the template is that and nothing else.
  std::optional<Value> sole_value() const;
  /// A chart's text can neither end the word or the quotes that it stands in, nor start another command.
  std::string text(const Values& values) const;
  /// The cue's id and arguments that it spells out, if different ones can give the same text. An argument
  /// that it rounds is no name.
  std::vector<Value> folded_names() const;
  friend bool operator==(const Template&, const Template&) = default;

 private:
  struct Piece {
    std::string before;
    Value value = Value::beat;
    std::optional<int> decimals;
    bool json = false;
    bool quoted = false;
    friend bool operator==(const Piece&, const Piece&) = default;
  };

  std::vector<Piece> pieces_;
  std::string tail_;
};

/// A value, mapped from one range onto another and kept inside it.
struct Scaled {
  struct Range {
    double low = 0;
    double high = 1;
    friend bool operator==(Range, Range) = default;
  };
  Value value = Value::beat;
  std::optional<Range> from;  ///< With neither range it is only converted.
  std::optional<Range> to;
  bool whole = false;
  friend bool operator==(const Scaled&, const Scaled&) = default;
};

using Field = std::variant<std::int32_t, float, Template, Scaled>;

proto::OscArgument to_osc(const Argument& argument);
std::vector<proto::OscArgument> fill(std::span<const Field> fields, const Values& values);
/// The first argument that it gives, as text; empty if it gives none.
std::string text_of(const Field& field, const Values& values);
/// The inside of a JSON string.
std::string json_escaped(std::string_view text);

}  // namespace tactus
