#include "lib/verbs/song_request.hpp"

#include <tactus/error.hpp>

#include "lib/text/file_url.hpp"
#include "lib/time/text.hpp"
#include "lib/verbs/arguments.hpp"
#include "lib/verbs/limits.hpp"

namespace tactus {

int parse_count_in(std::string_view bars) {
  const double count =
      number_argument({"count-in", {std::string(bars)}}, 0, "a number of bars", 0, limits::longest_count_in);
  if (count != std::floor(count)) throw Error("count-in needs whole bars, not " + in_quotes(bars));
  return static_cast<int>(count);
}

void SongRequest::set(std::string_view name, std::string_view value) {
  const Command flag{std::string(name), {std::string(value)}};
  if (name == "chart") {
    chart = path_of_url(value);
  } else if (name == "difficulty") {
    difficulty = value;
  } else if (name == "medium") {
    medium = value;
  } else if (name == "seed") {
    seed = static_cast<std::uint32_t>(number_argument(flag, 0, "a number", 0, UINT32_MAX));
  } else if (name == "bpm") {
    bpm = Bpm{number_argument(flag, 0, "a tempo", 1, 1000)};
  } else if (name == "first-beat" || name == "first_beat") {
    first_beat = at_seconds(number_argument(flag, 0, "a time in seconds", -3600, 86400));
  } else if (name == "meter") {
    meter = parse_meter(value);
  } else if (name == "start") {
    entrance.start = at_seconds(number_argument(flag, 0, "a position in seconds",
                                                -to_seconds(limits::longest_lead_in), limits::last_second));
  } else if (name == "count-in" || name == "count_in") {
    entrance.count_in = parse_count_in(value);
  } else {
    throw Error("load has no option " + in_quotes(name));
  }
}

}  // namespace tactus
