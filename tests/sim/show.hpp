// A set list in the simulator, and an operator who reads the replies.
#pragma once

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "tests/sim/outputs.hpp"

namespace tactus::sim {

inline Cue range(double begin, double end, std::string id, std::vector<Argument> arguments = {}) {
  return {at_seconds(begin), std::move(id), std::move(arguments), at_seconds(end)};
}

inline Cue point(double time, std::string id, std::vector<Argument> arguments = {}) {
  return {at_seconds(time), std::move(id), std::move(arguments)};
}

/// At 120 BPM.
inline SongFile titled(const std::string& title, Duration length, std::vector<Cue> cues = {}) {
  return {{.title = title, .has_tempo = true, .cues = std::move(cues)}, length};
}

/// `options` are as `load` takes them.
inline SongRequest listed(const std::string& file, const Words& options = {}) {
  SongRequest song{file};
  for (const std::string& option : options)
    song.set(option.substr(0, option.find('=')), option.substr(option.find('=') + 1));
  return song;
}

inline void open_set(World& world, std::vector<SongRequest> songs) {
  world.disk.save_set("set", std::move(songs));
  world.command({"load", {"set"}});
  world.run_for(200ms);
}

/// Empty if it is done with no remark.
inline std::string reply_to(World& world, const Command& command) {
  const std::size_t before = world.sent().size();
  world.command(command);
  world.run_for(20ms);
  for (const Sent& sent : std::span(world.sent()).subspan(before)) {
    if (sent.output.empty()) return *proto::decode(sent.bytes)->get<std::string>(1);
  }
  return "no reply";
}

inline nlohmann::json status_of(const World& world) { return nlohmann::json::parse(world.status()); }

inline std::string joined(const Words& words) { return fmt::format("{}", fmt::join(words, ", ")); }

/// An output that is sent the id of each cue, and nothing else.
inline const std::string cue_output = bare + message("on = 'cue'\naddress = '/{id}'\nargs = []");

}  // namespace tactus::sim
