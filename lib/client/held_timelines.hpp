#pragma once

#include "lib/client/documents.hpp"
#include "lib/wire/timeline_codec.hpp"

namespace tactus {

/// Keeps a client's history: the highest revision of each epoch, with its documents as they come, and marked
/// where something is still on its way. Every call must be given the same history. Pure logic.
class HeldTimelines {
 public:
  /// `prior` is the next lower revision that the daemon has.
  void add(std::vector<Timeline>& history, wire::SentTimeline sent, std::uint32_t prior, DaemonTime now);
  /// Call after each change of the history, the documents or the next two.
  void attach(std::vector<Timeline>& history, Documents& documents) const;

  /// Events before this time are not this client's, so neither are their charts.
  DaemonTime joined;
  /// The daemon has forgotten the epochs before this one.
  std::uint32_t oldest_served = 0;

  /// It holds every timeline up to this revision.
  std::uint32_t revision() const { return revision_; }
  /// Whether the newest timeline has only a part of its tempo map.
  bool has_excerpt(std::span<const Timeline> history) const;

 private:
  struct Details {
    wire::References references;
    std::uint32_t prior = 0;
    bool whole_map = false;
  };

  std::vector<Details> details_;  ///< Beside the history, one for one.
  std::uint32_t revision_ = 0;
};

}  // namespace tactus
