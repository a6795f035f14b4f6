// Outputs from their configuration on, and what they have sent.
#pragma once

#include <fmt/format.h>

#include "daemon/app/config/config_file.hpp"
#include "daemon/songs/loaded_song.hpp"
#include "tests/sim/world.hpp"
#include "tests/support/scratch.hpp"

namespace tactus::sim {

using Words = std::vector<std::string>;

inline Setup configured(const std::string& toml) {
  const test::Scratch folder;
  Settings settings;
  read_config(folder.write("a.toml", toml), settings);
  complete(settings);
  return {settings.engine.sources, settings.engine.divisions, settings.engine.outputs, settings.access,
          settings.switches};
}

inline std::string to(const std::string& preset) { return "[[output]]\nto = '" + preset + "'\n"; }
inline const std::string bare = to("osc") + "signals = []\n";
inline std::string message(const std::string& lines) { return "[[output.message]]\n" + lines + "\n"; }

/// 120 BPM, with no sound.
inline LoadedSong song(Duration length = 600s) { return make_loaded_song({.length = length}); }

inline std::vector<Sent> take(World& world) {
  std::vector<Sent> sent = std::exchange(world.sent(), {});
  std::erase_if(sent, [](const Sent& one) { return one.output.empty(); });
  return sent;
}

inline std::string osc_text(const Sent& sent) {
  const proto::OscMessage osc = proto::decode(sent.bytes).value();
  std::string text = osc.address;
  for (const proto::OscArgument& argument : osc.arguments) {
    if (const auto* whole = std::get_if<std::int32_t>(&argument)) text += fmt::format(" {}", *whole);
    if (const auto* real = std::get_if<float>(&argument)) text += fmt::format(" {:.3f}", *real);
    if (const auto* words = std::get_if<std::string>(&argument)) text += " <" + *words + ">";
  }
  return text;
}

inline Words osc_texts(World& world) {
  Words texts;
  for (const Sent& sent : take(world)) texts.push_back(osc_text(sent));
  return texts;
}

}  // namespace tactus::sim
