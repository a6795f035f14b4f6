#pragma once

#include <span>
#include <string_view>

namespace tactus {

/// A file of config/presets, built into the program: an `[[output]]` that can be copied into a configuration.
struct Preset {
  std::string_view name;
  std::string_view text;

  /// Its first line.
  std::string_view about() const { return text.substr(2, text.find('\n') - 2); }
};

std::span<const Preset> presets();
/// In any letter case. Throws `Error`.
const Preset& preset_named(std::string_view name);

}  // namespace tactus
