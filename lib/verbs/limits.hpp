// What a verb may ask for. The settings that do the same keep to these too.
#pragma once

#include <tactus/time.hpp>

namespace tactus::limits {

inline constexpr double slowest = 0.5;
inline constexpr double fastest = 2;
inline constexpr double slowest_player = 0.1;
inline constexpr double fastest_player = 8;
inline constexpr int longest_count_in = 64;
inline constexpr double loudest = 2;
inline constexpr double slowest_heard_bpm = 20;
inline constexpr double fastest_heard_bpm = 480;
inline constexpr double last_second = 1e7;
inline constexpr Duration longest_lead_in = std::chrono::hours{1};
inline constexpr Duration shortest_loop = std::chrono::milliseconds{20};
inline constexpr double longest_fade = 3600;  ///< In any of its units.
inline constexpr std::size_t most_stems = 64;
inline constexpr Duration longest_latency = std::chrono::seconds{2};

}  // namespace tactus::limits
