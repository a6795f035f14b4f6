#pragma once

#include <sndfile.h>

#include <filesystem>
#include <memory>
#include <type_traits>

#include "lib/platform/path.hpp"

namespace tactus {

using SoundFile = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

/// Has libsndfile write a file, whatever the script and the length of its name. Null on a fault.
inline SoundFile create_sound_file(const std::filesystem::path& path, SF_INFO info) {
  // Only Windows has wide names, and the call for them.
  const auto create = [&]<class Letter>(const Letter* name) {
    if constexpr (std::is_same_v<Letter, char>) {
      return sf_open(name, SFM_WRITE, &info);
    } else {
      return sf_wchar_open(name, SFM_WRITE, &info);
    }
  };
  return {create(platform::system_path(path).c_str()), sf_close};
}

}  // namespace tactus
