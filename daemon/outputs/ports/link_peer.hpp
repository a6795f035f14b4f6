#pragma once

#include "daemon/actions/actions.hpp"
#include "daemon/sources/source.hpp"

namespace tactus {

/// Tactus as a peer of Ableton Link. It multicasts on every interface, so none exists unless it is asked for.
/// Belongs to the engine's thread, but for its destructor, which waits for Link's.
class LinkPeer {
 public:
  /// A leader joins at once. A follower joins only a session that is older than its own would be, because
  /// Link gives everyone the tempo of the oldest.
  explicit LinkPeer(bool leads);
  ~LinkPeer();

  void lead(const LinkPulse& pulse);
  /// Call it every 20 ms or so.
  LinkReading read(Quarters bar);
  /// Start and stop sync, which is on once this is called; call it as often. It tells the peers when
  /// `playing` changes, and gives their own changes. Joining starts and stops nobody.
  std::optional<LinkTransport> share_transport(bool playing, DaemonTime since, Quarters bar);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus
