#include "daemon/app/screen.hpp"

#include "lib/time/text.hpp"

namespace tactus {

using namespace std::chrono_literals;
using platform::Channel;

Screen::Screen(bool verbose, Drops& drops)
    : drops_(drops),
      shares_terminal_(platform::is_terminal(Channel::output) && platform::is_terminal(Channel::error)),
      display_(platform::is_terminal(Channel::output), verbose) {}

Screen::~Screen() { output_.write(display_.wipe()); }

void Screen::write(BackgroundWriter& writer, const std::string& text) {
  if (!text.empty() && !writer.write(text)) drops_.count(Drop::log_full);
}

void Screen::announce(const std::string& line) { write(output_, display_.wipe() + printable(line) + "\n"); }

void Screen::warn(const std::string& line) {
  // On one terminal, one writer keeps the warning and the live line apart.
  const std::string text = "tactus: " + printable(line) + "\n";
  shares_terminal_ ? write(output_, display_.wipe() + text + display_.live_line()) : write(error_, text);
}

void Screen::show(const InputLevels& levels, LocalTime now) {
  if (levels.clipping && (warned_of_clipping_ == LocalTime{} || now - warned_of_clipping_ > 60s)) {
    warned_of_clipping_ = now;
    warn("the input is clipping: turn it down");
  }
  if (now - metered_ < 100ms) return;
  metered_ = now;
  write(output_, display_.set_remark(level_meter(levels.peak, levels.clipping)));
}

}  // namespace tactus
