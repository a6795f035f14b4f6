#pragma once

#include <tactus/chart.hpp>

namespace tactus {

/// Gives each cue of a chart that was saved again the key that it had `before`, and a new one to a cue that
/// is new. A file does not say which cue is which, so this pairs first those that have not changed, then
/// those of the same id and arguments, and then those of the same id, each in the order of their times. Gives
/// the next key that is free. Throws `Error` if none is left.
std::uint32_t carry_cue_keys(const Chart& before, Chart& after, std::uint32_t next_key);

}  // namespace tactus
