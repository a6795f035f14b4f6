#include "lib/verbs/song_request.hpp"

#include <tactus/error.hpp>

#include "lib/text/file_url.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"
#include "lib/verbs/arguments.hpp"
#include "lib/verbs/limits.hpp"

namespace tactus {
namespace {

Staging::Then parse_then(std::string_view word) {
  if (same_word(word, "wait")) return Staging::Then::wait;
  if (same_word(word, "continue")) return Staging::Then::go_on;
  if (same_word(word, "crossfade")) return Staging::Then::crossfade;
  throw Error("then needs wait, continue or crossfade, not " + in_quotes(word));
}

/// False for an option that is not one of these.
bool set_staging(Staging& staging, const Command& option) {
  const std::string& name = option.verb;
  const auto& value = std::get<std::string>(option.arguments.front());
  if (name == "title") {
    staging.title = value;
  } else if (name == "gain-db" || name == "gain_db") {
    staging.gain_db = parse_gain_db(value);
  } else if (name == "timecode") {
    staging.timecode = parse_frame_label(value);
  } else if (name == "then") {
    staging.then = parse_then(value);
  } else if (name == "crossfade") {
    staging.crossfade_bars = number_argument(option, 0, "a number of bars", 0.25, 64);
    staging.then = staging.then.value_or(Staging::Then::crossfade);
  } else if (name == "vamp") {
    staging.vamps.push_back(value);
  } else if (name == "stem") {
    staging.stems.push_back({.file = path_of_url(value)});
  } else {
    return false;
  }
  return true;
}

}  // namespace

double parse_gain_db(std::string_view text) {
  return number_argument({"gain_db", {std::string(text)}}, 0, "a gain in dB", -96, 24);
}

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
  } else if (!set_staging(staging, flag)) {
    throw Error("a song has no option " + in_quotes(name));
  }
}

}  // namespace tactus
