#include <alsa/asoundlib.h>

#include "daemon/audio/alsa_config.hpp"

namespace tactus {

std::string alsa_setting(const std::string& device, const std::string& key) {
  snd_config_t* all = nullptr;
  if (snd_config_update_ref(&all) < 0) return "";
  std::string setting;
  if (snd_config_t* definition = nullptr;
      snd_config_search_definition(all, "pcm", device.c_str(), &definition) >= 0) {
    snd_config_t* node = nullptr;
    const char* text = nullptr;
    if (snd_config_search(definition, key.c_str(), &node) == 0 && snd_config_get_string(node, &text) == 0 &&
        text)
      setting = text;
    snd_config_delete(definition);
  }
  snd_config_unref(all);
  return setting;
}

}  // namespace tactus
