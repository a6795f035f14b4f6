#pragma once

#include <atomic>

#include "daemon/app/config/settings.hpp"
#include "daemon/app/workers.hpp"

namespace tactus {

/// Keeps the song and the place in a file while a show runs, and removes that at a clean end. So a file that
/// is there at the start tells of a crash. Belongs to the engine's thread.
class PlaceKeeper {
 public:
  /// `warn` is called on a worker.
  PlaceKeeper(const Settings& settings, std::function<void(std::string)> warn);

  /// Has `opening` return to the place, if that is asked for. Gives a line for the operator, or none.
  std::string take_up(Opening& opening, const LoadedSong& single) const;
  /// Call it each turn, before the engine's actions are cleared.
  void keep(const Engine& engine, std::span<const Event> shown, DaemonTime now);
  void end_cleanly();

 private:
  bool resumes_;
  std::function<void(std::string)> warn_;
  std::filesystem::path file_;  ///< Empty if there is nowhere to keep it.
  std::string written_;
  std::uint32_t epoch_ = 0;
  bool has_played_ = false;
  DaemonTime write_at_;
  std::atomic<bool> is_writing_ = false;
  bool has_failed_ = false;  ///< The worker's.
  std::optional<Workers> writer_{std::in_place};
};

}  // namespace tactus
