#include "daemon/app/display.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "daemon/detection/music_signal.hpp"
#include "lib/time/text.hpp"
#include "lib/verbs/arguments.hpp"

namespace tactus {
namespace {

std::string clock_text(Position position) {
  const std::int64_t ms = std::llround(std::abs(to_seconds(position)) * 1000);
  return fmt::format("{}{}:{:02}.{:03}", position < Position{} ? "-" : "", ms / 60'000, ms / 1000 % 60,
                     ms % 1000);
}

std::string describe(const Event& event) {
  switch (event.type) {
    case EventType::beat:
      return fmt::format("beat {} (bar {}, beat {})", event.index, event.bar, event.beat_in_bar);
    case EventType::bar: return fmt::format("bar {} at {:.2f} BPM", event.index, event.bpm.value);
    case EventType::division: return fmt::format("division {} {}", printable(event.name), event.index);
    case EventType::state: return std::string(to_string(event.state));
    case EventType::jump: return "jump from " + clock_text(event.from);
    case EventType::end: return "end of the song";
    case EventType::cue:
    case EventType::media: break;
  }
  std::string text = fmt::format("{} {}", to_string(event.type), event.name);
  for (const Argument& argument : event.arguments) text += " " + to_text(argument);
  return printable(text);
}

}  // namespace

std::string Display::show(const Event& event, const TempoMap& map) {
  const EventType type = event.type;
  const bool frequent = type == EventType::beat || type == EventType::division || type == EventType::jump;
  const bool gets_line = verbose_ || (!terminal_ && !frequent);
  if (type == EventType::division && !gets_line) return {};
  if (signal_of(event) >= MusicSignal::energy && !verbose_) return {};
  last_ = event;
  if (type == EventType::beat) place_ = map.place_of(event.index);
  if (type == EventType::state && !is_ticking(event.state)) place_.reset();
  if (type == EventType::cue) cue_ = describe(event);
  return wipe() +
         (gets_line ? fmt::format("{:>10}  {}\n", clock_text(event.position), describe(event)) : "") +
         live_line();
}

std::string Display::set_remark(std::string remark) {
  if (remark == remark_) return {};
  remark_ = std::move(remark);
  return wipe() + live_line();
}

std::string Display::live_line() const {
  if (!terminal_) return {};
  constexpr int most_lights = 16;
  std::string lights;
  for (int beat = 0; beat < (place_ ? std::min(place_->beats_in_bar, most_lights) : 4); ++beat) {
    const bool lit = place_ && beat == place_->beat_in_bar % most_lights;
    lights += !lit ? "\x1b[2m○\x1b[0m "
                   : (place_->beat_in_bar == 0 ? "\x1b[1;33m●\x1b[0m " : "\x1b[1;36m●\x1b[0m ");
  }
  std::string line = fmt::format(" {} {}", lights, to_string(last_.state));
  if (place_) line += fmt::format("  {:.1f} BPM  bar {}", last_.bpm.value, place_->bar);
  line += "  " + clock_text(last_.position).substr(0, clock_text(last_.position).size() - 4);
  for (const std::string& more : {remark_, cue_}) line += more.empty() ? "" : "  " + more;
  // With wrapping off, a line that is too long for the terminal can still be wiped.
  return "\x1b[?7l" + line + "\x1b[?7h";
}

std::string level_meter(float peak, bool clipping) {
  const auto steps =
      static_cast<std::size_t>(std::clamp(10.5 + 4 * std::log10(std::max(peak, 1e-6F)), 0.0, 10.0));
  return fmt::format("[{:<10}]{}", std::string(steps, '='), clipping ? " CLIPPING" : "");
}

}  // namespace tactus
