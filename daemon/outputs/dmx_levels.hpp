#pragma once

#include "daemon/outputs/output_settings.hpp"
#include "lib/timeline/timeline.hpp"

namespace tactus {

/// The levels of an output's universes: a look, and over it the pulses and ramps, of which the highest shows.
/// Pure logic.
class DmxLevels {
 public:
  struct Pulse {
    const std::vector<DmxChannel>* channels = nullptr;  ///< They must outlive it.
    proto::Bytes levels;                                ///< Repeated along them.
    DaemonTime begins;
    Duration fade{};
    DaemonTime until = DaemonTime::max();  ///< From then on it decays.
    Duration decay{};
    std::uint64_t hold = 0;
    bool was_shown = false;
  };

  explicit DmxLevels(std::vector<std::uint16_t> universes);

  /// Null is all at 0.
  void set_look(const Look* look, DaemonTime time, Duration fade);
  /// It takes the place of any on the same channels that no cue holds.
  void add(Pulse pulse);
  /// Lets those decay that this cue holds; or with 0, all that would end by themselves or with a cue.
  void release(std::uint64_t hold, DaemonTime time);
  void clear_pulses() { pulses_.clear(); }

  /// The universes, one after another.
  proto::ByteView render(DaemonTime time);

 private:
  std::size_t place_of(DmxChannel channel) const;
  void render_look(DaemonTime time);

  std::vector<std::uint16_t> universes_;
  proto::Bytes from_;
  proto::Bytes look_;
  DaemonTime fade_begins_;
  Duration fade_{};
  std::vector<Pulse> pulses_;
  proto::Bytes levels_;
};

}  // namespace tactus
