#include "lib/timeline/division.hpp"

#include <tactus/error.hpp>

#include <algorithm>

#include "lib/time/text.hpp"

namespace tactus {

void check_divisions(std::span<const Division> divisions) {
  constexpr std::size_t longest_name = 64;
  constexpr std::int64_t largest_term = 1'000'000'000'000;
  constexpr std::int64_t most_per_beat = 192;
  if (divisions.size() > max_divisions) {
    throw Error("there may be at most " + std::to_string(max_divisions) + " divisions");
  }
  for (const Division& division : divisions) {
    const std::string name = "division " + in_quotes(division.name);
    if (division.name.empty() || division.name.size() > longest_name) {
      throw Error(name + " needs a name of 1 to " + std::to_string(longest_name) + " bytes");
    }
    if (std::ranges::count(divisions, division.name, &Division::name) > 1)
      throw Error(name + " is named twice");
    const auto [above, below] = division.beats;
    if (above < 1 || below < 1 || above > largest_term || below > largest_term ||
        above * most_per_beat < below) {
      throw Error(name + " must be at least 1/" + std::to_string(most_per_beat) + " of a beat long");
    }
  }
}

Division parse_division(std::string_view text) {
  const std::size_t sign = text.rfind('=');
  if (sign == std::string_view::npos) throw Error(in_quotes(text) + " is not a division, like triplet=1/3");
  return {std::string(trimmed(text.substr(0, sign))), parse_fraction(text.substr(sign + 1))};
}

}  // namespace tactus
