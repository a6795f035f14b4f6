#include "daemon/analysis/progress_line.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "lib/time/text.hpp"

namespace tactus {

Progress progress_line(const std::filesystem::path& audio, bool announce) {
  return [name = printable(audio.filename().string()), terminal = isatty(STDERR_FILENO) != 0, announce,
          shown = -1](double share) mutable {
    const auto percent = static_cast<int>(share * 100);
    if (percent == shown) return;
    if (terminal) {
      std::fputs(percent < 100 ? fmt::format("\rfinding the beat: {}%", percent).c_str() : "\r\033[K",
                 stderr);
    } else if (announce && shown < 0) {
      std::fputs(fmt::format("finding the beat of {}\n", name).c_str(), stderr);
    }
    shown = percent;
  };
}

}  // namespace tactus
