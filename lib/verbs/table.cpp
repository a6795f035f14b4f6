// The rows of the table of verbs.
#include <tactus/error.hpp>

#include <algorithm>

#include "lib/chart/cue_size.hpp"
#include "lib/text/file_url.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"
#include "lib/verbs/limits.hpp"
#include "lib/verbs/verb_arguments.hpp"

namespace tactus {
namespace {

using namespace verb;
using Type = Parameter::Type;

constexpr std::string_view any_source = "song, metronome, listen, link, position, ltc, mtc or midi";

template <class Value>
Any no_arguments(const VerbArguments& /*words*/) {
  return Value{};
}

int count_in_at(const VerbArguments& words, std::size_t index, const std::string& verb) {
  if (!words.has(index)) return 0;
  const std::string option = words.text(index);
  if (!option.starts_with("count-in=") && !option.starts_with("count_in="))
    throw Error(verb + " takes only count-in=BARS, not " + in_quotes(option));
  return parse_count_in(option.substr(option.find('=') + 1));
}

/// Whether the first argument is a name, where a number might stand.
bool starts_with_name(const VerbArguments& words) {
  return words.has(0) && !to_number(words.from(0)[0]) && !trimmed(words.text(0)).empty();
}

Any read_seek(const VerbArguments& words) {
  const int count_in = count_in_at(words, 1, "after its place, seek");
  return starts_with_name(words) ? Seek{{}, words.text(0), count_in}
                                 : Seek{at_seconds(words.number(0)), {}, count_in};
}

Any read_loop(const VerbArguments& words) {
  if (starts_with_name(words) && words.text(0) != "on" && words.text(0) != "off")
    return LoopRange{{}, words.text(0)};
  return LoopSong{words.toggle(0)};
}

Any read_fade(const VerbArguments& words) {
  const std::string level = words.text(0);
  Fade fade{.gain = level == "in"    ? 1
                    : level == "out" ? 0
                                     : words.number(0),
            .stem = words.has(2) ? words.text(2) : ""};
  fade.stops = level == "out" && fade.stem.empty();
  const std::string time = words.text(1);
  const auto digits = static_cast<std::size_t>(std::ranges::find_if(time, is_letter) - time.begin());
  const std::string_view unit = std::string_view(time).substr(digits);
  const auto length = parse_number(time.substr(0, digits));
  if (is_one_of(unit, {"beat", "beats"})) fade.unit = Fade::Unit::beats;
  if (is_one_of(unit, {"bar", "bars"})) fade.unit = Fade::Unit::bars;
  if (!length || *length < 0 || *length > limits::longest_fade ||
      (fade.unit == Fade::Unit::seconds && !is_one_of(unit, {"", "s"})))
    throw Error("fade needs a time from 0 to 3600, like 2.5, 8beats or 2bars, not " + in_quotes(time));
  fade.length = *length;
  return fade;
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
    throw Error("source needs " + std::string(any_source) + ", not " + in_quotes(words.text(0)));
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
  const Parameter count_in{
      .type = Type::text, .name = "count-in=BARS", .meaning = "a count-in", .optional = true};
  const Parameter output{Type::text, "NAME", "an output's name"};
  const double longest = to_milliseconds(limits::longest_latency);
  const Parameter latency{Type::number, "MS", "a time in ms", -longest, longest};

  // clang-format off
  return {
    {"play", {count_in}, moves, "Playing", "Resumes, or starts from a stop", [](W w) -> Any { return Play{count_in_at(w, 0, "play")}; }},
    {"pause", {}, halts, "Playing", "Holds the music where it is", no_arguments<Pause>},
    {"stop", {}, halts, "Playing", "Goes back to the start, and cancels all that waits", no_arguments<Stop>},
    {"reset", {}, moves, "Playing", "Goes back to the start, and plays on if it was playing", no_arguments<Reset>},
    {"seek", {position("SECONDS|SECTION", "a position in seconds"), count_in}, moves, "Playing",
     "Goes there; from a stop, it stays paused there unless it counts in", read_seek},
    {"loop", {{.type = Type::toggle, .name = "on|off|SECTION", .meaning = "on, off or a section", .optional = true}}, moves, "Playing",
     "Repeats the song or a section; off ends a range or a vamp first", read_loop},
    {"loop", {position("START", "a start in seconds"), position("END", "an end in seconds")}, moves, "Playing",
     "Repeats a range in seconds, of at least 0.02", read_loop_range},
    {"speed", {{Type::number, "FACTOR", "a factor", limits::slowest, limits::fastest}}, moves, "Playing",
     "From 0.5 to 2, for this song", [](W w) -> Any { return SetSpeed{w.number(0)}; }},
    {"keep-pitch", {toggle}, 0, "Playing", "Keeps the pitch at any speed", [](W w) -> Any { return KeepPitch{w.toggle(0)}; }},
    {"volume", {{Type::number, "GAIN", "a gain", 0, limits::loudest}}, waits, "Playing", "From 0 to 2",
     [](W w) -> Any { return ChangeVolume{w.number(0)}; }},
    {"click", {toggle}, waits, "Playing", "Sounds a click on each beat", [](W w) -> Any { return SetClick{w.toggle(0)}; }},
    {"load", {{Type::text, "FILE", "a file"}, rest("NAME=VALUE")}, waits | Verb::offline, "Playing",
     "Another song or set list, with options such as start, count-in, chart and bpm", read_load},
    {"source", {{Type::text, "NAME", any_source}}, waits | Verb::offline, "Playing",
     "Changes to song, metronome, listen, link, position, ltc, mtc or midi", read_source},
    {"position", {position("SECONDS", "a position in seconds"), {Type::number, "SPEED", "a speed", 0, limits::fastest_player, true}},
     corrects | Verb::offline, "Playing", "Says where the player that leads is; its speed is 0 in a pause", read_position},
    {"cue", {{Type::text, "ID", "an id"}, rest("ARGUMENT")}, waits | Verb::offline, "Playing", "Fires a cue, with index -1", read_cue},
    {"cancel", {{.type = Type::text, .name = "WHICH", .meaning = "a verb or a number", .optional = true},
                {Type::count, "TICKET", "a ticket", 1, UINT32_MAX, true}}, Verb::offline, "Playing",
     "Forgets a load and what waits for a line; or only that verb, number or ticket", read_cancel},

    {"go", {}, waits, "The show", "Leaves a vamp at its end, or starts the song that stands by", no_arguments<Go>},
    {"next", {}, 0, "The show", "Has the next song stand by", [](W) -> Any { return StandBy{1}; }},
    {"previous", {}, 0, "The show", "Has the one before stand by", [](W) -> Any { return StandBy{-1}; }},
    {"standby", {{Type::text, "SONG", "a song's number or title"}}, 0, "The show", "Has the song of that number or title stand by",
     [](W w) -> Any { return StandBy{0, w.text(0)}; }},
    {"fade", {{Type::number, "GAIN|in|out", "in, out or a gain", 0, limits::loudest}, {Type::text, "TIME", "a time, like 2.5 or 8beats"},
              {.type = Type::text, .name = "STEM", .meaning = "a stem", .optional = true}}, waits | Verb::follows_load, "The show",
     "Fades the song or a stem; out also stops the song", read_fade},
    {"sound", {{Type::text, "FILE", "a file"}, {Type::number, "GAIN", "a gain", 0, limits::loudest, true}}, waits, "The show",
     "Plays a sound once, over the music", [](W w) -> Any { return PlaySound{path_of_url(w.text(0)), w.has(1) ? w.number(1) : 1}; }},
    {"pad", {{Type::text, "NAME", "a pad's name"}}, waits, "The show", "Presses one of the console's pads", [](W w) -> Any { return PressPad{w.text(0)}; }},
    {"lock", {toggle}, 0, "The show", "Keeps the console from changing the show", [](W w) -> Any { return LockShow{w.toggle(0)}; }},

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
    {"reject", {}, corrects, "Listening", "Says that the recognised song is the wrong one", no_arguments<RejectSong>},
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
    {"post", {{Type::text, "DIGEST", "a digest"}}, 0, "Outputs", "Vouches for a request that a page is about to post",
     [](W w) -> Any { return AnnouncePost{w.text(0)}; }},

    {"status", {}, Verb::asks | Verb::keyless, "Questions", "The daemon's state", no_arguments<AskStatus>},
    {"songs", {rest("WORD")}, Verb::asks, "Questions", "The songs whose names hold every word", read_songs},
    {"difficulties", {{.type = Type::text, .name = "FILE", .meaning = "a chart", .optional = true}}, Verb::asks, "Questions",
     "The charts that a file holds, or the loaded song's", [](W w) -> Any { return AskDifficulties{w.has(0) ? path_of_url(w.text(0)) : ""}; }},
    {"setlist", {{Type::count, "FROM", "a song's number", 1, UINT16_MAX, true}}, Verb::asks, "Questions", "The songs of the set list",
     [](W w) -> Any { return AskSetList{w.has(0) ? static_cast<std::size_t>(w.number(0)) - 1 : 0}; }},
    {"pads", {}, Verb::asks, "Questions", "The console's pads", no_arguments<AskPads>},
    {"sections", {}, Verb::asks, "Questions", "The song's sections", no_arguments<AskSections>},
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
