#include "proto/osc_pattern.hpp"

#include <algorithm>
#include <cstdint>

namespace tactus::proto {
namespace {

/// Bit n is set if the pattern so far can match the address's first n characters.
using Places = std::uint64_t;

bool is_in_set(std::string_view set, char letter) {
  // By the value of the byte, whether or not this processor's char has a sign.
  const auto is_before = [](unsigned char first, unsigned char second) { return first < second; };
  const bool negated = set.starts_with('!');
  bool found = false;
  for (set.remove_prefix(negated ? 1 : 0); !set.empty();) {
    const bool range = set.size() >= 3 && set[1] == '-';
    found = found || (!is_before(letter, set[0]) && !is_before(set[range ? 2 : 0], letter));
    set.remove_prefix(range ? 3 : 1);
  }
  return found != negated;
}

/// Where one piece of a pattern can end, if it starts at `place`.
Places ends_of(std::string_view piece, std::string_view address, std::size_t place) {
  const std::string_view rest = address.substr(place);
  const std::size_t in_part = std::min(rest.find('/'), rest.size());
  const std::string_view inside = piece.substr(1, piece.size() - 2);
  switch (piece.front()) {
    case '*': return ((Places{2} << in_part) - 1) << place;
    case '?': return in_part > 0 ? Places{2} << place : 0;
    case '[': return in_part > 0 && is_in_set(inside, rest.front()) ? Places{2} << place : 0;
    case '{': {
      Places ends = 0;
      for (std::size_t from = 0, to = 0; from <= inside.size(); from = to + 1) {
        to = std::min(inside.find(',', from), inside.size());
        if (rest.substr(0, in_part).starts_with(inside.substr(from, to - from)))
          ends |= Places{1} << (place + to - from);
      }
      return ends;
    }
    default: return rest.starts_with(piece.front()) ? Places{2} << place : 0;
  }
}

}  // namespace

bool matches(std::string_view pattern, std::string_view address) {
  if (address.size() >= 64) return false;
  Places places = 1;
  while (!pattern.empty() && places != 0) {
    const std::size_t last = pattern.front() == '['   ? pattern.find(']')
                             : pattern.front() == '{' ? pattern.find('}')
                                                      : 0;
    if (last == std::string_view::npos) return false;
    Places next = 0;
    for (std::size_t place = 0; place <= address.size(); ++place) {
      if ((places >> place & 1) != 0) next |= ends_of(pattern.substr(0, last + 1), address, place);
    }
    places = next;
    pattern.remove_prefix(last + 1);
  }
  return (places >> address.size() & 1) != 0;
}

}  // namespace tactus::proto
