// How a song of a set list is announced.
#pragma once

#include "lib/timeline/timeline.hpp"

namespace tactus {

struct Billing {
  static constexpr std::size_t longest_title = 200;

  std::int32_t number = 0;  ///< 0 for none, or for a song that is not in the list.
  std::string title;
  friend bool operator==(const Billing&, const Billing&) = default;

  static Billing of(const Track& track, const Chart* chart) {
    const std::string_view whole = chart ? std::string_view(chart->title) : "";
    std::size_t size = std::min(whole.size(), longest_title);
    // A letter is not cut in two.
    while (size > 0 && size < whole.size() && (whole[size] & 0xc0) == 0x80) --size;
    return {track.number, std::string(whole.substr(0, size))};
  }
};

/// Clients are told of each change by a live cue, with the number and the title. Outputs are told as of a
/// state.
inline constexpr std::string_view track_cue = "set/track";
inline constexpr std::string_view standby_cue = "set/standby";

inline bool is_billing(const Event& event) {
  return event.type == EventType::cue && event.index < 0 &&
         (event.name == track_cue || event.name == standby_cue);
}

}  // namespace tactus
