#pragma once

#include "daemon/detection/music_signal.hpp"

namespace tactus {

/// Which messages an output or a plain subscriber gets.
class Signals {
 public:
  /// Every event but jumps, the music signals, held cues and the set list's songs; no levels or onsets.
  Signals();
  /// Names with spaces or commas between them: event types, music signals, `held`, `track`, `levels`,
  /// `onset`, or `all` for the default. Throws `Error`.
  explicit Signals(std::string_view names);

  bool has(EventType type) const { return (events_ >> static_cast<unsigned>(type) & 1U) != 0; }
  bool has(MusicSignal signal) const { return (music_ >> static_cast<unsigned>(signal) & 1U) != 0; }
  bool held() const { return held_; }
  bool tracks() const { return tracks_; }
  bool levels() const { return levels_; }
  bool onsets() const { return onsets_; }
  friend bool operator==(Signals, Signals) = default;

 private:
  unsigned events_ = 0;
  unsigned music_ = 0;
  bool held_ = false;
  bool tracks_ = false;
  bool levels_ = false;
  bool onsets_ = false;
};

}  // namespace tactus
