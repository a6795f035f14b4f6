#pragma once

#include <tactus/client.hpp>

#include <memory>

namespace tactus::test {

/// Another program in an Ableton Link session. It multicasts: make one only after `enter_own_network`.
class OtherLinkProgram {
 public:
  explicit OtherLinkProgram(Bpm bpm);
  OtherLinkProgram(const OtherLinkProgram&) = delete;
  OtherLinkProgram& operator=(const OtherLinkProgram&) = delete;
  ~OtherLinkProgram();

  Bpm bpm() const;
  void set_bpm(Bpm bpm);
  /// Start and stop sync is on from the first call of either.
  bool is_playing();
  void set_playing(bool playing);
  /// How often its tempo has changed, by its own doing or another's.
  int tempo_changes() const;
  /// When its beat 0 was. At one tempo, this moves only if the beats do.
  Duration origin() const;
  /// Polls `client`, and gives how far that is ahead of this peer within the client's bar.
  Duration phase_error(Client& client) const;
  /// Polls `client`. Whether both have that tempo, as nearly as Link's whole microseconds a beat allow.
  bool shares_tempo(Client& client, Bpm bpm) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus::test
