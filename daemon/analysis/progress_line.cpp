#include "daemon/analysis/progress_line.hpp"

#include <fmt/core.h>

#include "daemon/platform/process.hpp"
#include "lib/files/files.hpp"
#include "lib/time/text.hpp"

namespace tactus {

Progress progress_line(std::string_view job, const std::filesystem::path& audio, bool announce) {
  using platform::Channel;
  return [job = std::string(job), name = printable_path(audio.filename()),
          terminal = platform::is_terminal(Channel::error), announce, shown = -1](double share) mutable {
    const auto percent = static_cast<int>(share * 100);
    if (percent == shown) return;
    if (terminal) {
      platform::write_text(Channel::error,
                           percent < 100 ? fmt::format("\r{}: {}%", job, percent) : "\r\033[K");
    } else if (announce && shown < 0) {
      platform::write_text(Channel::error, fmt::format("{} of {}\n", job, name));
    }
    shown = percent;
  };
}

}  // namespace tactus
