#pragma once

#include "daemon/actions/drops.hpp"
#include "daemon/app/background_writer.hpp"
#include "daemon/app/display.hpp"
#include "daemon/detection/detector.hpp"

namespace tactus {

/// All that a running daemon prints. It never blocks. Belongs to the engine's thread.
class Screen {
 public:
  /// `drops` must outlive the screen.
  Screen(bool verbose, Drops& drops);
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  /// A line on standard output.
  void announce(const std::string& line);
  /// A line on standard error.
  void warn(const std::string& line);
  void show(const Event& event, const TempoMap& map) { write(output_, display_.show(event, map)); }
  void show(const InputLevels& levels, LocalTime now);
  void hide_levels() { write(output_, display_.set_remark({})); }

 private:
  void write(BackgroundWriter& writer, const std::string& text);

  Drops& drops_;
  bool shares_terminal_;
  Display display_;
  BackgroundWriter output_{platform::Channel::output};
  BackgroundWriter error_{platform::Channel::error};
  LocalTime metered_;
  LocalTime warned_of_clipping_;
};

}  // namespace tactus
