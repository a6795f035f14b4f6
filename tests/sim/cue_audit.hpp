// The rule that a cue reaches each consumer once for each pass of the music through its position.
//
// The audit knows nothing of cursors. It lists what the music passed from the timelines as they were in the
// end.
#pragma once

#include <functional>

#include "tests/sim/world.hpp"

namespace tactus::sim {

/// A chart's cue as a consumer gave it, and what that consumer knew then.
struct GivenCue {
  std::string id;
  std::uint32_t epoch = 0;
  std::uint32_t leg = 0;
  std::int64_t pass = 0;  ///< Of the leg.
  Duration run{};         ///< In the epoch.
  std::optional<Duration> epoch_ends_at;

  static GivenCue of(std::string id, History history, std::uint32_t epoch, LoopPlace place);
};

class CueAudit {
 public:
  /// Whether the consumer was told not to give a cue that came when the music had gone so far.
  using WasMuted = std::function<bool(Duration distance)>;

  /// Call after each turn.
  void watch(History history);
  /// Call once the music has stopped for good. Gives what is wrong with the timelines' own legs and passes.
  std::vector<std::string> close();

  /// How far the music had gone by then, through all its epochs.
  Duration distance_at(DaemonTime time) const;
  /// Cues that came twice, that never came, or that the consumer could have known the music would not pass.
  std::vector<std::string> faults_in(const std::vector<GivenCue>& given,
                                     const WasMuted& was_muted = {}) const;
  /// A line for each epoch.
  std::string describe() const;
  std::size_t cues_passed() const { return passed_.size(); }

 private:
  using Visit = std::tuple<std::uint32_t, std::int64_t, std::string>;

  void list_passes(const Timeline& timeline, Duration run);
  std::string places_of(const std::string& id, std::uint32_t leg) const;
  bool was_moved(const GivenCue& cue) const;

  std::vector<Timeline> timelines_;  ///< Every epoch, from 1.
  std::vector<Duration> distances_;  ///< At which each begins.
  std::map<Visit, Duration> passed_;

  // The pass that was listed last.
  std::pair<std::uint32_t, std::int64_t> pass_;
  Position pass_began_;
  std::shared_ptr<const Chart> pass_chart_;
};

}  // namespace tactus::sim
