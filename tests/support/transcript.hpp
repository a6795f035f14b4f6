// Events as short text, so that a test can state a whole sequence in one line.
#pragma once

#include <tactus/event.hpp>

#include <string>

#include "lib/time/text.hpp"

/// `3` is beat 3, `|1` bar 1, `half:2` a division, `!drop` a cue and `4>0.5` a jump, in seconds.
inline std::string word_for(const tactus::Event& event) {
  using namespace tactus;
  const auto seconds = [](Position position) {
    return number_text(std::round(to_seconds(position) * 1e3) / 1e3);
  };
  switch (event.type) {
    case EventType::beat: return std::to_string(event.index);
    case EventType::bar: return "|" + std::to_string(event.index);
    case EventType::division: return std::string(event.name) + ":" + std::to_string(event.index);
    case EventType::cue: return "!" + std::string(event.name);
    case EventType::state: return std::string(to_string(event.state));
    case EventType::jump: return seconds(event.from) + ">" + seconds(event.position);
    case EventType::media: return "@" + std::string(event.name);
    default: return "end";
  }
}

inline void append(std::string& transcript, const tactus::Event& event) {
  transcript += (transcript.empty() ? "" : " ") + word_for(event);
}
