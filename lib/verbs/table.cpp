// The rows of the table of verbs.
#include <tactus/error.hpp>

#include <algorithm>

#include "lib/chart/cue_size.hpp"
#include "lib/text/file_url.hpp"
#include "lib/time/text.hpp"
#include "lib/verbs/limits.hpp"
#include "lib/verbs/verb_arguments.hpp"

namespace tactus {
namespace {

using namespace verb;
using Type = Parameter::Type;

template <class Value>
Any no_arguments(const VerbArguments& /*words*/) {
  return Value{};
}

Any read_play(const VerbArguments& words) {
  if (!words.has(0)) return Play{};
  const std::string option = words.text(0);
  if (!option.starts_with("count-in=") && !option.starts_with("count_in="))
    throw Error("play takes only count-in=BARS, not " + in_quotes(option));
  return Play{parse_count_in(option.substr(option.find('=') + 1))};
}

Any read_position(const VerbArguments& words) {
  return ReportPosition{
      {at_seconds(words.number(0)), words.has(1) ? std::optional{words.number(1)} : std::nullopt}};
}

Any read_loop_range(const VerbArguments& words) {
  const Loop range{at_seconds(words.number(0)), at_seconds(words.number(1))};
  if (range.end - range.begin < limits::shortest_loop)
    throw Error("a loop must end at least 0.02 s after it starts");
  return LoopRange{range};
}

Any read_downbeat(const VerbArguments& words) {
  return Downbeat{words.has(0) ? std::optional{static_cast<int>(words.number(0))} : std::nullopt};
}

Any read_bpm_range(const VerbArguments& words) {
  Command range{"range", {words.text(0)}};
  if (const std::string text = words.text(0); words.has(1)) {
    range.arguments.emplace_back(words.text(1));
  } else if (const std::size_t dash = text.find('-', 1); dash != std::string::npos) {
    range.arguments = {text.substr(0, dash), text.substr(dash + 1)};
  }
  const double lowest =
      number_argument(range, 0, "the lowest BPM", limits::slowest_heard_bpm, limits::fastest_heard_bpm);
  return SetBpmRange{{lowest},
                     {number_argument(range, 1, "the highest BPM", lowest, limits::fastest_heard_bpm)}};
}

Any read_load(const VerbArguments& words) {
  Load load{{.file = path_of_url(words.text(0))}};
  for (const Argument& argument : words.from(1)) {
    const std::string option = to_text(argument);
    const std::size_t sign = option.find('=');
    if (sign == std::string::npos) throw Error("load takes options like bpm=128, not " + in_quotes(option));
    load.request.set(option.substr(0, sign), option.substr(sign + 1));
  }
  return load;
}

Any read_source(const VerbArguments& words) {
  const auto found = std::ranges::find(source_names, words.text(0));
  if (found == source_names.end())
    throw Error("source needs song, metronome, listen, link or position, not " + in_quotes(words.text(0)));
  return ChangeSource{static_cast<SourceKind>(found - source_names.begin())};
}

Any read_cue(const VerbArguments& words) {
  FireCue cue{words.text(0), {words.from(1).begin(), words.from(1).end()}};
  check_cue_size(cue.id, cue.arguments);
  return cue;
}

Any read_cancel(const VerbArguments& words) {
  if (!words.has(0)) return Cancel{};
  const std::string which = words.text(0);
  if (words.has(1) != (which == "ticket"))
    throw Error("cancel takes a verb, a waiting command's number, or 'ticket' and a ticket");
  if (words.has(1)) return Cancel{.ticket = static_cast<std::uint32_t>(words.number(1))};
  if (find_verb(which)) return Cancel{which};
  const double number = to_number(words.from(0)[0]).value_or(0);
  if (number < 1 || number > UINT32_MAX || number != std::floor(number))
    throw Error("there is no command " + in_quotes(which) + " to cancel");
  return Cancel{.number = static_cast<std::uint64_t>(number)};
}

Any read_songs(const VerbArguments& words) {
  AskSongs songs;
  for (const Argument& word : words.from(0)) songs.filter += to_text(word) + " ";
  return songs;
}

std::vector<Verb> make_table() {
  using W = const VerbArguments&;
  constexpr unsigned waits = Verb::waits;
  constexpr unsigned corrects = Verb::for_source;
  constexpr unsigned halts = waits | Verb::offline | Verb::for_source;
  constexpr unsigned moves = halts | Verb::follows_load;

  const auto position = [](std::string_view name, std::string_view meaning) {
    return Parameter{Type::number, name, meaning, -to_seconds(limits::longest_lead_in), limits::last_second};
  };
  const auto rest = [](std::string_view name) {
    return Parameter{.type = Type::rest, .name = name, .optional = true};
  };
  const Parameter toggle{.type = Type::toggle, .name = "on|off", .meaning = "on or off", .optional = true};
  const Parameter output{Type::text, "NAME", "an output's name"};
  const double longest = to_milliseconds(limits::longest_latency);
  const Parameter latency{Type::number, "MS", "a time in ms", -longest, longest};

  // clang-format off
  return {
    {"play", {{.type = Type::text, .name = "count-in=BARS", .meaning = "a count-in", .optional = true}}, moves, "Playing",
     "Resumes, or starts from a stop", read_play},
    {"pause", {}, halts, "Playing", "Holds the music where it is", no_arguments<Pause>},
    {"stop", {}, halts, "Playing", "Goes back to the start, and cancels all that waits", no_arguments<Stop>},
    {"reset", {}, moves, "Playing", "Goes back to the start, and plays on if it was playing", no_arguments<Reset>},
    {"seek", {position("SECONDS", "a position in seconds")}, moves, "Playing", "Goes there; from a stop, it stays paused there",
     [](W w) -> Any { return Seek{at_seconds(w.number(0))}; }},
    {"loop", {toggle}, moves, "Playing", "Repeats the song; off ends a range first, if there is one",
     [](W w) -> Any { return LoopSong{w.toggle(0)}; }},
    {"loop", {position("START", "a start in seconds"), position("END", "an end in seconds")}, moves, "Playing",
     "Repeats a range in seconds, of at least 0.02", read_loop_range},
    {"speed", {{Type::number, "FACTOR", "a factor", limits::slowest, limits::fastest}}, moves, "Playing",
     "From 0.5 to 2, for this song; the pitch follows", [](W w) -> Any { return SetSpeed{w.number(0)}; }},
    {"volume", {{Type::number, "GAIN", "a gain", 0, limits::loudest}}, waits, "Playing", "From 0 to 2",
     [](W w) -> Any { return ChangeVolume{w.number(0)}; }},
    {"click", {toggle}, waits, "Playing", "Sounds a click on each beat", [](W w) -> Any { return SetClick{w.toggle(0)}; }},
    {"load", {{Type::text, "FILE", "a file"}, rest("NAME=VALUE")}, waits | Verb::offline, "Playing",
     "Another song, with start, count-in, chart, bpm, first-beat, meter, difficulty, medium or seed", read_load},
    {"source", {{Type::text, "NAME", "song, metronome, listen, link or position"}}, waits | Verb::offline, "Playing",
     "Changes to song, metronome, listen, link or position", read_source},
    {"position", {position("SECONDS", "a position in seconds"), {Type::number, "SPEED", "a speed", 0, limits::fastest_player, true}},
     corrects | Verb::offline, "Playing", "Says where the player that leads is; its speed is 0 in a pause", read_position},
    {"cue", {{Type::text, "ID", "an id"}, rest("ARGUMENT")}, waits | Verb::offline, "Playing", "Fires a cue, with index -1", read_cue},
    {"cancel", {{.type = Type::text, .name = "WHICH", .meaning = "a verb or a number", .optional = true},
                {Type::count, "TICKET", "a ticket", 1, UINT32_MAX, true}}, Verb::offline, "Playing",
     "Forgets a load and what waits for a line; or only that verb, number or ticket", read_cancel},

    {"bpm", {{Type::number, "N", "a tempo", 1, 1000}}, moves, "The beat", "Sets the tempo, from 1 to 1000",
     [](W w) -> Any { return SetBpm{{w.number(0)}}; }},
    {"double", {}, moves, "The beat", "Doubles the tempo", [](W) -> Any { return ScaleTempo{2}; }},
    {"halve", {}, moves, "The beat", "Halves the tempo", [](W) -> Any { return ScaleTempo{0.5}; }},
    {"meter", {{Type::text, "3/4", "a metre, like 3/4"}}, halts, "The beat", "Sets the metronome's metre, from the next bar",
     [](W w) -> Any { return SetMeter{parse_meter(w.text(0))}; }},
    {"tap", {}, corrects | Verb::offline, "The beat", "Sent on each beat, gives tempo and phase", no_arguments<Tap>},
    {"downbeat", {{Type::count, "BEATS", "the beats in a bar", 1, 16, true}}, halts, "The beat",
     "Makes the nearest beat start a bar, of so many beats if given", read_downbeat},
    {"nudge", {{Type::number, "MS", "milliseconds", -250, 250}}, halts, "The beat",
     "Moves the beats later, or if negative earlier, by up to 250", [](W w) -> Any { return Nudge{from_milliseconds(w.number(0))}; }},

    {"shift", {}, corrects, "Listening", "Moves the beats by half a beat", no_arguments<Shift>},
    {"hold", {toggle}, corrects, "Listening", "Keeps the tempo, whatever is heard", [](W w) -> Any { return Hold{w.toggle(0)}; }},
    {"range", {{Type::text, "LOW-HIGH", "a range of tempos"}, {.type = Type::text, .name = "HIGH", .optional = true}}, corrects,
     "Listening", "Keeps the tempo in this range, given as one word or as two", read_bpm_range},
    {"auto", {}, corrects, "Listening", "Undoes every correction but the range", no_arguments<DropCorrections>},

    {"test", {output}, 0, "Outputs", "Sends a beat and its other messages, but no cue", [](W w) -> Any { return TestOutput{w.text(0)}; }},
    {"mute", {output, toggle}, waits, "Outputs", "Stops an output's messages", [](W w) -> Any { return Mute{w.text(0), w.toggle(1)}; }},
    {"unmute", {output}, waits, "Outputs", "Sends them again", [](W w) -> Any { return Mute{w.text(0), false}; }},
    {"latency", {output, latency}, 0, "Outputs", "Sends this much early",
     [](W w) -> Any { return SetLatency{w.text(0), from_milliseconds(w.number(1)), false}; }},
    {"trim", {output, latency}, 0, "Outputs", "Adds to that latency",
     [](W w) -> Any { return SetLatency{w.text(0), from_milliseconds(w.number(1)), true}; }},
    {"phrase", {}, waits, "Outputs", "Starts phrases on the nearest bar line", no_arguments<StartPhrase>},
    {"save", {}, 0, "Outputs", "Keeps the trims for the next start", no_arguments<SaveTrims>},
    {"reload", {}, 0, "Outputs", "Reads the configuration again", no_arguments<ReloadSettings>},

    {"status", {}, Verb::asks | Verb::keyless, "Questions", "The daemon's state", no_arguments<AskStatus>},
    {"songs", {rest("WORD")}, Verb::asks, "Questions", "The songs whose names hold every word", read_songs},
    {"difficulties", {{Type::text, "FILE", "a chart"}}, Verb::asks, "Questions", "The charts that a file holds",
     [](W w) -> Any { return AskDifficulties{path_of_url(w.text(0))}; }},
    {"clients", {}, Verb::asks, "Questions", "Who follows", no_arguments<AskClients>},
    {"verbs", {}, Verb::asks, "Questions", "This table", no_arguments<AskVerbs>},
  };
  // clang-format on
}

}  // namespace

std::span<const Verb> verbs() {
  static const std::vector<Verb> table = make_table();
  return table;
}

}  // namespace tactus
