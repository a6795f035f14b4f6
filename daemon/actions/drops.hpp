#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tactus {

/// Why something was thrown away.
enum class Drop : std::uint8_t {
  malformed,
  unknown_message,
  other_version,
  rate_limit,
  no_cookie,
  no_subscription,
  table_full,
  not_allowed,
  stale_command,
  reply_too_large,
  unknown_document,
  lease_expired,
  late_tick,
  lost_cue,
  missed_changes,
  message_too_large,
  send_failed,
  sound_queue_full,
  sound_underrun,
  input_overflow,
  slow_browser,
  log_full,
};

inline constexpr std::array<std::string_view, 22> drop_names{
    "malformed",         "unknown_message", "other_version",    "rate_limit",     "no_cookie",
    "no_subscription",   "table_full",      "not_allowed",      "stale_command",  "reply_too_large",
    "unknown_document",  "lease_expired",   "late_tick",        "lost_cue",       "missed_changes",
    "message_too_large", "send_failed",     "sound_queue_full", "sound_underrun", "input_overflow",
    "slow_browser",      "log_full"};
static_assert(drop_names.size() == static_cast<std::size_t>(Drop::log_full) + 1);

class Drops {
 public:
  void count(Drop reason, std::uint64_t how_many = 1) {
    counts_[static_cast<std::size_t>(reason)] += how_many;
  }
  std::uint64_t operator[](Drop reason) const { return counts_[static_cast<std::size_t>(reason)]; }

 private:
  std::array<std::uint64_t, drop_names.size()> counts_{};
};

}  // namespace tactus
