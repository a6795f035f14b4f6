#include "daemon/app/config/presets.hpp"

#include <tactus/error.hpp>

#include "lib/text/words.hpp"
#include "lib/time/text.hpp"

namespace tactus {

std::span<const Preset> presets() {
  static constexpr Preset all[] = {
#include "presets.inc"
  };
  return all;
}

const Preset& preset_named(std::string_view name) {
  for (const Preset& preset : presets()) {
    if (preset.name == lower_case(name)) return preset;
  }
  throw Error("there is no output preset " + in_quotes(name) + "; `tactus outputs` lists them");
}

}  // namespace tactus
