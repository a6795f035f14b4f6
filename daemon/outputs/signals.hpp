#pragma once

#include <tactus/event.hpp>

namespace tactus {

/// Which messages an output or a plain subscriber gets.
class Signals {
 public:
  /// Every event but jumps; no levels or onsets.
  Signals();
  /// Names with spaces or commas between them: event types, `levels`, `onset`, or `all` for the default.
  /// Throws `Error`.
  explicit Signals(std::string_view names);

  bool has(EventType type) const { return (events_ >> static_cast<unsigned>(type) & 1U) != 0; }
  bool levels() const { return levels_; }
  bool onsets() const { return onsets_; }
  friend bool operator==(Signals, Signals) = default;

 private:
  unsigned events_ = 0;
  bool levels_ = false;
  bool onsets_ = false;
};

}  // namespace tactus
