// Events as text for a person.
#pragma once

#include <tactus/event.hpp>
#include <tactus/tempo_map.hpp>

#include <optional>
#include <string>

namespace tactus {

/// On a terminal, one line that is drawn again and again. Elsewhere, a line for each state, bar and cue.
/// Each method gives the text to write. Pure logic.
class Display {
 public:
  /// With `verbose`, every event gets a line.
  Display(bool terminal, bool verbose) : terminal_(terminal), verbose_(verbose) {}

  std::string show(const Event& event, const TempoMap& map);
  /// Words at the end of the live line, such as a level meter.
  std::string set_remark(std::string remark);
  /// Clears the live line, to make way for other text.
  std::string wipe() const { return terminal_ ? "\r\x1b[K" : ""; }
  std::string live_line() const;

 private:
  bool terminal_;
  bool verbose_;
  Event last_;  ///< Its text is not kept.
  std::optional<BeatPlace> place_;
  std::string cue_;
  std::string remark_;
};

/// A bar of ten steps over the top 50 dB.
std::string level_meter(float peak, bool clipping);

}  // namespace tactus
