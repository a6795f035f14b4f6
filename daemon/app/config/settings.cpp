#include "daemon/app/config/settings.hpp"

#include <fmt/core.h>

#include "daemon/app/config/text_file.hpp"
#include "daemon/detection/tracker.hpp"
#include "daemon/platform/machine.hpp"
#include "daemon/web/origins.hpp"
#include "lib/platform/address_text.hpp"
#include "lib/platform/disk.hpp"
#include "lib/platform/path.hpp"
#include "lib/text/words.hpp"
#include "lib/time/text.hpp"
#include "lib/verbs/arguments.hpp"

namespace tactus {
namespace {

using Type = Option::Type;
using Text = const std::string&;

constexpr unsigned songs = demo_mode | play_mode | serve_mode;
constexpr unsigned players = songs | metronome_mode;
constexpr unsigned all = players | listen_mode | follow_mode;

Duration milliseconds_in(std::string_view text, double low, double high) {
  return from_milliseconds(number_in(text, low, high));
}

Bpm bpm_of(std::string_view text) {
  const auto value = parse_number(text);
  if (!value) throw Error(in_quotes(text) + " is not a tempo, like 120 or 93.5");
  return checked_bpm(*value);
}

void set_bind(Settings& settings, Text text) {
  settings.bind = platform::resolve(text, settings.bind.port).front();
}

void set_key(Settings& settings, Text text) {
  constexpr std::size_t shortest = 12;
  if (text.size() < shortest) throw Error(fmt::format("a key must have at least {} characters", shortest));
  settings.access.key = text;
}

void set_bpm_range(Settings& settings, Text text) {
  const std::size_t dash = text.find('-', 1);
  if (dash == std::string::npos) throw Error(in_quotes(text) + " is not a range of tempos, like 80-160");
  ListenSettings& listen = settings.engine.sources.listen;
  listen.lowest = {number_in(text.substr(0, dash), limits::slowest_heard_bpm, limits::fastest_heard_bpm)};
  listen.highest = {number_in(text.substr(dash + 1), limits::slowest_heard_bpm, limits::fastest_heard_bpm)};
  if (listen.lowest > listen.highest) throw Error("a range of tempos must rise, like 80-160");
}

void refuse_missing(Settings& settings, const std::string& cause) {
  if (!settings.has_own_config) throw Error(cause);
  settings.warnings.push_back(cause);
}

void add_media_folder(Settings& settings, Text text) {
  std::filesystem::path folder = platform::path_from_utf8(text);
  if (!platform::facts_of(folder).is_folder()) refuse_missing(settings, in_quotes(text) + " is not a folder");
  settings.media_folders.push_back(std::move(folder));
}

/// Of a flag like `--route click=3`.
std::pair<std::string_view, std::string> halves_of(std::string_view text, std::string_view example) {
  if (text.find('=') == std::string_view::npos)
    throw Error(fmt::format("{} is not like {}", in_quotes(text), example));
  const std::string_view name = take_until(text, '=');
  return {name, std::string(text)};
}

void add_route_flag(Settings& settings, Text text) {
  const auto [name, outputs] = halves_of(text, "click=3 or keys=5,6");
  add_route(settings, name, outputs);
}

void add_switch_flag(Settings& settings, Text text) {
  const auto [message, command] = halves_of(text, "'note 60=go'");
  settings.switches.push_back(parse_switch(message, command));
}

// clang-format off
const Option table[] = {
  {"network.bind", "--bind", Type::text, all, "ADDRESS", "Listen on this address; 0.0.0.0 or :: for all (127.0.0.1)", set_bind},
  {"network.port", "--port", Type::number, all, "N", "Listen on this port, for UDP and the web pages; 0 picks a free one (7440)",
   [](Settings& s, Text t) { s.bind.port = static_cast<std::uint16_t>(whole_in(t, 0, UINT16_MAX)); }},
  {"network.key", "", Type::text, all, "", "", set_key},
  {"network.key_file", "--key-file", Type::path, all, "FILE", "Let other machines send commands with the key in this file",
   [](Settings& s, Text t) { set_key(s, read_key_file(t)); }},
  {"network.control_from", "", Type::texts, all, "", "",
   [](Settings& s, Text t) { s.access.control_from.push_back(platform::parse_subnet(t)); }},
  {"network.media_folders", "--media-folder", Type::paths, all, "FOLDER", "Offer the songs in this folder to the console and to other machines", add_media_folder},
  {"network.origins", "--origin", Type::texts, all, "URL", "Let pages from this site connect, like http://localhost:5173",
   [](Settings& s, Text t) { s.origins.push_back(web::parse_origin(t)); }},
  {"network.web", "", Type::flag, all, "", "", [](Settings& s, Text t) { s.web = t == "true"; }},
  {"", "--no-web", Type::flag, all, "", "Serve no web pages and no WebSocket", [](Settings& s, Text t) { s.web = t != "true"; }},
  {"network.announce", "", Type::flag, all, "", "", [](Settings& s, Text t) { s.announces = t == "true"; }},
  {"", "--no-announce", Type::flag, all, "", "With --bind, do not let other machines discover this daemon", [](Settings& s, Text t) { s.announces = t != "true"; }},
  {"network.max_clients", "", Type::number, all, "", "",
   [](Settings& s, Text t) { s.access.max_clients = whole_in(t, 1, 200'000); }},
  {"network.max_clients_per_address", "", Type::number, all, "", "",
   [](Settings& s, Text t) { s.access.max_clients_per_address = whole_in(t, 1, 65'535); }},
  {"network.packets_per_second", "", Type::number, all, "", "",
   [](Settings& s, Text t) { s.access.packets_per_second = number_in(t, 10, 1e6); }},
  {"network.lead_ms", "--lead", Type::number, players, "MS", "Announce each change this long before it takes effect (50)",
   [](Settings& s, Text t) { s.engine.lead = milliseconds_in(t, 10, 2000); }},

  {"audio.device", "--device", Type::text, all, "NAME", "Part of a name that `tactus devices` lists; null is a silent clock",
   [](Settings& s, Text t) { s.device.name = t; }},
  {"audio.volume", "--volume", Type::number, players, "GAIN", "From 0 to 2; 1 leaves the samples unchanged (1)",
   [](Settings& s, Text t) { s.engine.volume = number_in(t, 0, limits::loudest); }},
  {"audio.rate", "", Type::number, all, "", "",
   [](Settings& s, Text t) { s.device.rate = whole_in(t, 8000, 384'000); s.rate_is_chosen = true; }},
  {"", "--route", Type::texts, players | follow_mode, "NAME=OUTPUTS", "Send main, click, ltc, sounds, extra or a stem to these outputs, from 1", add_route_flag},
  {"audio.buffer_ms", "", Type::number, all, "", "", [](Settings& s, Text t) { s.device.buffer = milliseconds_in(t, 1, 400); }},

  {"transport.paused", "--paused", Type::flag, all, "", "Wait for `tactus ctl play`",
   [](Settings& s, Text t) { s.engine.sources.transport.paused = t == "true"; }},
  {"transport.loop", "--loop", Type::flag, songs, "", "Play the song, or the set list, over and over",
   [](Settings& s, Text t) { s.engine.sources.transport.loop = t == "true"; }},
  {"transport.speed", "--speed", Type::number, songs, "FACTOR", "Practice speed, from 0.5 to 2 (1)",
   [](Settings& s, Text t) { s.engine.sources.transport.speed = number_in(t, limits::slowest, limits::fastest); }},
  {"transport.keep_pitch", "--keep-pitch", Type::flag, songs, "", "Keep the pitch at any speed", [](Settings& s, Text t) { s.engine.keeps_pitch = t == "true"; }},
  {"transport.start_delay", "--start-delay", Type::number, players, "SECONDS", "Run this long before the start",
   [](Settings& s, Text t) { s.engine.sources.transport.start_delay = from_seconds(number_in(t, 0, 3600)); }},
  {"transport.count_in", "--count-in", Type::number, players, "BARS", "Click this many bars before beat 0",
   [](Settings& s, Text t) { s.engine.sources.transport.count_in = whole_in(t, 0, 64); }},
  {"transport.click", "--click", Type::flag, players, "", "Sound a click on each beat",
   [](Settings& s, Text t) { s.engine.click = t == "true"; }},

  {"song.file", "", Type::path, play_mode, "", "", [](Settings& s, Text t) { s.song.file = t; }},
  {"song.chart", "--chart", Type::path, play_mode | follow_mode, "FILE", "The chart for the song", [](Settings& s, Text t) { s.song.chart = t; }},
  {"song.difficulty", "--difficulty", Type::text, play_mode | follow_mode, "NAME", "Which chart of a file that holds several",
   [](Settings& s, Text t) { s.song.difficulty = t; }},
  {"song.medium", "--medium", Type::text, play_mode | follow_mode, "NAME", "Which medium of a cue script, like Sound1",
   [](Settings& s, Text t) { s.song.medium = t; }},
  {"song.seed", "--seed", Type::number, play_mode | follow_mode, "N", "For #RANDOM in a BMS chart", [](Settings& s, Text t) { s.song.set("seed", t); }},
  {"song.bpm", "--bpm", Type::number, play_mode | follow_mode, "N", "The song's tempo; without it, the chart's or what analysis finds",
   [](Settings& s, Text t) { s.song.bpm = bpm_of(t); }},
  {"song.first_beat", "--first-beat", Type::number, play_mode | follow_mode, "SECONDS", "Where beat 0 is in the audio",
   [](Settings& s, Text t) { s.song.set("first-beat", t); }},
  {"song.meter", "--meter", Type::text, play_mode, "3/4", "The song's metre", [](Settings& s, Text t) { s.song.meter = parse_meter(t); }},
  {"song.title", "", Type::text, play_mode, "", "", [](Settings& s, Text t) { s.song.set("title", t); }},
  {"song.gain_db", "", Type::number, play_mode, "", "", [](Settings& s, Text t) { s.song.set("gain_db", t); }},
  {"song.start", "", Type::number, play_mode, "", "", [](Settings& s, Text t) { s.song.set("start", t); }},
  {"song.count_in", "", Type::number, play_mode, "", "", [](Settings& s, Text t) { s.song.set("count-in", t); }},
  {"song.timecode", "--timecode", Type::text, play_mode | follow_mode, "01:00:00:00", "The timecode at which the song starts",
   [](Settings& s, Text t) { s.song.set("timecode", t); }},
  {"song.vamps", "--vamp", Type::texts, play_mode | follow_mode, "SECTION", "Repeat this section until go", [](Settings& s, Text t) { s.song.set("vamp", t); }},
  {"song.stems", "--stem", Type::paths, play_mode, "FILE", "Play this file with the song, as a stem", [](Settings& s, Text t) { s.song.set("stem", t); }},
  {"song.then", "", Type::text, play_mode, "", "", [](Settings& s, Text t) { s.song.set("then", t); }},
  {"song.crossfade", "", Type::number, play_mode, "", "", [](Settings& s, Text t) { s.song.set("crossfade", t); }},

  {"set.then", "--then", Type::text, play_mode, "WHAT", "After each song of a set list: wait, continue or crossfade (wait)",
   [](Settings& s, Text t) { s.song.set("then", t); }},
  {"set.crossfade", "--crossfade", Type::number, play_mode, "BARS", "Cross-fade the songs over this many bars", [](Settings& s, Text t) { s.song.set("crossfade", t); }},
  {"set.go", "--go", Type::flag, play_mode, "", "Start a set list, or what is resumed, without waiting for go", [](Settings& s, Text t) { s.starts_unasked = t == "true"; }},
  {"set.resume", "--resume", Type::flag, play_mode, "", "After a crash, return to the song and the place", [](Settings& s, Text t) { s.resumes = t == "true"; }},

  {"timecode.fps", "--fps", Type::number, all, "N", "Of the timecode that is sent: 24, 25, 29.97 or 30 (30)",
   [](Settings& s, Text t) { s.engine.timecode_rate = parse_timecode_rate(t); }},
  {"timecode.coast", "--coast", Type::number, follow_mode, "SECONDS", "Run on this long without timecode or MIDI clock (1)",
   [](Settings& s, Text t) { s.engine.sources.coast = from_seconds(number_in(t, 0.2, 10)); }},
  {"midi.from", "--midi-in", Type::texts, all, "NAME", "Take MIDI from the port with this in its name, and not one of our own",
   [](Settings& s, Text t) { s.midi_inputs.push_back(t); }},
  {"", "--switch", Type::texts, all, "MESSAGE=COMMAND", "Obey a MIDI message, like 'note 60=go' or 'cc 64=tap'", add_switch_flag},
  {"link.start_stop", "--link-start-stop", Type::flag, all, "", "Start and stop with Link's peers", [](Settings& s, Text t) { s.link_start_stop = t == "true"; }},

  {"metronome.bpm", "--bpm", Type::number, metronome_mode, "N", "Quarter notes a minute (120)", [](Settings& s, Text t) { s.engine.sources.bpm = bpm_of(t); }},
  {"metronome.meter", "--meter", Type::text, metronome_mode | follow_mode, "3/4", "The metre (4/4)", [](Settings& s, Text t) { s.engine.sources.meter = parse_meter(t); }},

  {"listen.device", "", Type::text, all, "", "", [](Settings& s, Text t) { s.input_device = t; }},
  {"listen.input", "--input", Type::path, listen_mode, "FILE", "Follow this file, fed in real time, and not a device",
   [](Settings& s, Text t) { s.input_file = t; }},
  {"listen.library", "--library", Type::paths, listen_mode, "FOLDER", "Recognise this folder's songs, and run their grids and cues", add_library},
  {"listen.bpm_range", "--bpm-range", Type::text, listen_mode, "LOW-HIGH", "Keep the tempo in this range", set_bpm_range},
  {"listen.meter", "--meter", Type::text, listen_mode, "5/4", "Count in this metre, and not in the one that is heard",
   [](Settings& s, Text t) { s.engine.sources.listen.meter = parse_meter(t); }},
  {"listen.tracker", "--tracker", Type::text, listen_mode, "NAME", "network or aubio (network)",
   [](Settings& s, Text t) { detect::tracker_named(t); s.engine.sources.listen.tracker = t; }},
  {"listen.channel", "--channel", Type::number, listen_mode | follow_mode, "N", "Follow this input channel, from 0, and not the mix",
   [](Settings& s, Text t) { s.device.input_channel = whole_in(t, 0, 255); }},
  {"listen.gain_db", "--gain", Type::number, listen_mode, "DB", "Amplify the input (0)",
   [](Settings& s, Text t) { s.engine.sources.listen.gain_db = number_in(t, -60, 60); }},

  {"", "--to", Type::texts, all, "PRESET[@HOST:PORT]", "Send ticks and cues to a tool, like qlcplus; see `tactus outputs`",
   [](Settings& s, Text t) { add_output(s, parse_output(t)); }},
  {"", "--division", Type::texts, all, "NAME=BEATS", "Also tick every so many beats, like triplet=1/3",
   [](Settings& s, Text t) { add_division(s, parse_division(t)); }},
  {"", "--duration", Type::number, all, "SECONDS", "End after this long",
   [](Settings& s, Text t) { s.duration = from_seconds(number_in(t, 0, 1e9)); }},
  {"", "--exit-with-parent", Type::flag, all, "", "End when the program that started this one ends",
   [](Settings& s, Text t) { s.exit_with_parent = t == "true"; }},
  {"", "--verbose", Type::flag, all, "", "Print a line for each tick", [](Settings& s, Text t) { s.verbose = t == "true"; }},
};
// clang-format on

}  // namespace

std::span<const Option> options() { return table; }

double number_in(std::string_view text, double low, double high) {
  const auto value = parse_number(text);
  if (!value || *value < low || *value > high) {
    throw Error(fmt::format("{} is not a number from {} to {}", in_quotes(text), low, high));
  }
  return *value;
}

int whole_in(std::string_view text, int low, int high) {
  const double value = number_in(text, low, high);
  if (value != std::floor(value)) throw Error(in_quotes(text) + " is not a whole number");
  return static_cast<int>(value);
}

void add_output(Settings& settings, OutputSettings output) {
  std::vector<OutputSettings>& outputs = settings.engine.outputs;
  if (outputs.size() == Outputs::max_outputs)
    throw Error(fmt::format("there may be at most {} outputs", Outputs::max_outputs));
  const std::string name = output.name;
  for (int number = 2; std::ranges::count(outputs, output.name, &OutputSettings::name) > 0; ++number) {
    output.name = fmt::format("{}-{}", name, number);
  }
  outputs.push_back(std::move(output));
}

std::vector<int> numbers_in(std::string_view text, int low, int high) {
  std::string list(text);
  std::ranges::replace(list, ',', ' ');
  // "1 - 3" is a range too.
  for (const char* spaced : {" -", "- "}) {
    for (std::size_t at = list.find(spaced); at != std::string::npos; at = list.find(spaced))
      list.replace(at, 2, "-");
  }
  std::vector<int> numbers;
  for (std::string_view rest = list; !rest.empty();) {
    std::string_view item = take_until(rest, ' ');
    if (item.empty()) continue;
    const bool is_range = item.find('-', 1) != std::string_view::npos;
    const int first = whole_in(is_range ? take_until(item, '-') : item, low, high);
    const int last = is_range ? whole_in(item, first, high) : first;
    for (int number = first; number <= last; ++number) numbers.push_back(number);
    if (std::ssize(numbers) > high - low + 1) throw Error(in_quotes(text) + " names some twice");
  }
  return numbers;
}

void add_library(Settings& settings, const std::string& text) {
  const platform::FileFacts facts =
      platform::facts_of(settings.library.emplace_back(platform::path_from_utf8(text)));
  if (!facts.is_folder() && !(facts.is_file() && lower_case(text).ends_with(".xml"))) {
    settings.library.pop_back();
    refuse_missing(settings, in_quotes(text) + " is not a folder, or an XML file from rekordbox");
  }
}

void add_route(Settings& settings, std::string_view name, std::string_view text) {
  if (trimmed(name).empty()) throw Error("a route needs a name");
  Routes::Channels channels =
      same_word(trimmed(text), "off") ? Routes::Channels{} : numbers_in(text, 1, Routes::most_outputs);
  for (int& channel : channels) --channel;
  settings.engine.routes.set(trimmed(name), std::move(channels));
}

void complete(Settings& settings) {
  const Routes& routes = settings.engine.routes;
  routes.check();
  settings.device.outputs = routes.needed_outputs();
  settings.song.keeps_channels_apart = routes.takes_extra_channels();
  for (OutputSettings& output : settings.engine.outputs) {
    if (!output.timecode_rate) output.timecode_rate = settings.engine.timecode_rate;
    if (output.protocol == Protocol::sacn)
      output.dmx.sender =
          fmt::format("Tactus {} on {}:{}", output.name, platform::machine_name(), settings.bind.port);
    for (const Mapping& mapping : output.mappings) {
      const bool of_division = mapping.on == Mapping::On::division ||
                               (mapping.on == Mapping::On::ramp && mapping.ramp == Value::division_phase);
      if (of_division && !mapping.name.empty() &&
          std::ranges::count(settings.engine.divisions, mapping.name, &Division::name) == 0) {
        throw Error(fmt::format("output {} uses the division {}, and there is none", in_quotes(output.name),
                                in_quotes(mapping.name)));
      }
    }
  }
}

void take_live_settings(Settings& settings, const Settings& fresh) {
  settings.device.name = fresh.device.name;
  settings.device.outputs = fresh.device.outputs;
  settings.device.input_channel = fresh.device.input_channel;
  settings.input_device = fresh.input_device;
  settings.engine.routes = fresh.engine.routes;
  settings.engine.outputs = fresh.engine.outputs;
  settings.song.keeps_channels_apart = fresh.song.keeps_channels_apart;
  settings.set_list = fresh.set_list;
  settings.media_folders = fresh.media_folders;
  settings.library = fresh.library;
  settings.midi_inputs = fresh.midi_inputs;
  settings.switches = fresh.switches;
}

void add_division(Settings& settings, const Division& division) {
  std::vector<Division>& divisions = settings.engine.divisions;
  std::erase_if(divisions, [&](const Division& old) { return old.name == division.name; });
  divisions.push_back(division);
  check_divisions(divisions);
}

}  // namespace tactus
