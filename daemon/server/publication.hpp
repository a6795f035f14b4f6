// The schedule as datagrams, encoded once for all clients, and the documents that they name.
#pragma once

#include "daemon/songs/set_list.hpp"
#include "lib/transport/schedule.hpp"
#include "lib/wire/timeline_codec.hpp"

namespace tactus {

/// Pure logic.
class Publication {
 public:
  struct Update {
    std::uint32_t revision = 0;
    std::uint32_t prior = 0;
    proto::Bytes timeline;
    proto::Bytes datagram;
  };

  /// The references must outlive this.
  Publication(std::uint64_t boot, const Schedule& schedule, const SetList& songs)
      : boot_(boot), schedule_(schedule), songs_(songs) {}

  /// Null if there is none of that hash.
  std::shared_ptr<const Document> document(std::uint64_t hash) const;
  /// One for each timeline, by rising revision.
  std::span<const Update> updates(DaemonTime now);
  proto::Bytes datagram_for(const LiveCue& cue) const;

 private:
  wire::References references_of(const Timeline& timeline) const;

  std::uint64_t boot_;
  const Schedule& schedule_;
  const SetList& songs_;
  std::shared_ptr<const std::vector<Division>> divisions_;  ///< The newest timeline's, and their document.
  std::shared_ptr<const Document> divisions_document_;
  std::vector<Update> updates_;
  DaemonTime encoded_at_;
};

}  // namespace tactus
