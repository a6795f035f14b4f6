// The schedule as datagrams, encoded once for all clients, and the documents that they name.
#pragma once

#include "daemon/actions/actions.hpp"
#include "lib/wire/timeline_codec.hpp"

namespace tactus {

/// Pure logic.
class Publication {
 public:
  struct Update {
    std::uint32_t revision = 0;
    proto::Bytes datagram;
  };

  Publication(std::uint64_t boot, std::span<const Division> divisions);

  void set_divisions(std::span<const Division> divisions);
  /// Serves the song's chart for as long as anything else holds that chart.
  void offer(const LoadedSong& song);
  void retire_unused(Actions& actions);
  /// Null if there is none of that hash.
  std::shared_ptr<const Document> document(std::uint64_t hash) const;

  /// One for each timeline, by rising revision.
  std::span<const Update> updates(const Schedule& schedule, DaemonTime now);
  proto::Bytes datagram_for(const LiveCue& cue) const;

 private:
  struct Offered {
    std::shared_ptr<const Chart> chart;
    std::shared_ptr<const Document> document;
    std::uint64_t tempo_hash = 0;
  };

  wire::References references_of(const Timeline& timeline) const;

  std::uint64_t boot_;
  std::shared_ptr<const Document> divisions_;
  std::vector<Offered> charts_;
  std::vector<Update> updates_;
  DaemonTime encoded_at_;
};

}  // namespace tactus
