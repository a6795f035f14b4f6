#include "daemon/outputs/signals.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/time/text.hpp"

namespace tactus {
namespace {

constexpr unsigned event_types = static_cast<unsigned>(EventType::media) + 1;
constexpr unsigned usual_events = ((1U << event_types) - 1) & ~(1U << static_cast<unsigned>(EventType::jump));
constexpr unsigned all_music = (1U << signal_names.size()) - 1;

unsigned events_named(std::string_view name) {
  if (name == "all") return usual_events;
  for (unsigned type = 0; type < event_types; ++type) {
    if (name == to_string(static_cast<EventType>(type))) return 1U << type;
  }
  throw Error(in_quotes(name) +
              " is not one of beat, bar, division, cue, state, jump, end, media, held, track, levels, onset, "
              "song, break, "
              "build, drop, energy, section, all");
}

}  // namespace

Signals::Signals() : events_(usual_events), music_(all_music), held_(true), tracks_(true) {}

Signals::Signals(std::string_view names) {
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find_first_of(" ,"));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    if (name == "levels") {
      levels_ = true;
    } else if (name == "held") {
      held_ = true;
    } else if (name == "track" || name == "standby") {
      tracks_ = true;
    } else if (name == "onset") {
      onsets_ = true;
    } else if (const auto signal = signal_named(name)) {
      music_ |= 1U << static_cast<unsigned>(*signal);
    } else if (!name.empty()) {
      if (name == "all") music_ = all_music, held_ = tracks_ = true;
      events_ |= events_named(name);
    }
  }
}

}  // namespace tactus
