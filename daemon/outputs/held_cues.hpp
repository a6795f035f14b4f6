#pragma once

#include "daemon/outputs/driver.hpp"

namespace tactus {

/// Keeps a driver holding each cue with an end for as long as the music runs inside it, however it got there.
/// Cues with the same id and arguments are one, so ranges of it may overlap. Pure logic.
class HeldCues {
 public:
  /// Call it after the driver has been given a cue with an end.
  void pass(const DueEvent& due, Driver& driver, const Outlet& outlet);
  /// Lets go of those that the music is not in at that place. With `presses`, it takes up those that it came
  /// into without their event. Gives the position at which to call again.
  Position settle(const Timeline& timeline, LoopPlace place, bool presses, Driver& driver,
                  const Outlet& outlet);
  void release_all(Driver& driver, const Outlet& outlet);

 private:
  using Visit = std::pair<std::uint32_t, std::int64_t>;  ///< An epoch and a pass.
  struct Held {
    Cue cue;
    std::int64_t index = 0;
    std::uint64_t key = 0;
    std::optional<Visit> ahead_of_event;  ///< In which its event may still come, a rounding later.
  };

  void press(Held held, Driver& driver, const Outlet& outlet);
  void release(std::vector<Held>::iterator held, Driver& driver, const Outlet& outlet);
  static void tell(const Held& held, bool down, Driver& driver, const Outlet& outlet);

  std::vector<Held> held_;
  std::uint64_t last_key_ = 0;

  // Nothing need be done in this visit, before this position.
  std::optional<Visit> settled_in_;
  Position settled_until_;
};

}  // namespace tactus
