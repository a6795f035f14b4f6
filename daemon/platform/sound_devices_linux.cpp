#include <sys/stat.h>

#include <cstdlib>
#include <filesystem>
#include <vector>

#include "daemon/platform/sound_devices.hpp"

namespace tactus::platform {
namespace {

namespace fs = std::filesystem;

/// Empty for all but a device or a socket.
std::string fingerprint_of(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || (!S_ISCHR(status.st_mode) && !S_ISSOCK(status.st_mode))) return {};
  return path.string() + ' ' + std::to_string(status.st_ctim.tv_sec) + '.' +
         std::to_string(status.st_ctim.tv_nsec) + '\n';
}

}  // namespace

std::string sound_devices_fingerprint() {
  // ALSA's cards, and the sockets of JACK, PulseAudio and PipeWire.
  std::vector<fs::path> folders{"/dev/snd", "/dev/shm", "/run/pulse"};
  if (const char* user = std::getenv("XDG_RUNTIME_DIR"))
    folders.insert(folders.end(), {user, fs::path(user) / "pulse"});
  std::string fingerprint;
  for (const fs::path& folder : folders) {
    std::error_code fault;
    for (fs::directory_iterator entry(folder, fault); entry != fs::directory_iterator();
         entry.increment(fault))
      fingerprint += fingerprint_of(entry->path());
  }
  if (const char* variable = std::getenv("PULSE_SERVER")) {
    const std::string_view server = variable;
    fingerprint += fingerprint_of(server.substr(server.starts_with("unix:") ? 5 : 0));
  }
  return fingerprint;
}

}  // namespace tactus::platform
