#pragma once

#include "daemon/outputs/mapped_driver.hpp"

namespace tactus {

/// For a protocol in which a mapping is a message, which may press a button that must be released.
class MessageDriver : public MappedDriver {
 public:
  void event(const DueEvent& due, const Outlet& outlet) override;
  void let_go(std::uint64_t key, const DueEvent& cue, const Outlet& outlet) override;
  DaemonTime run_until(DaemonTime time, const Outlet& outlet) override;
  DaemonTime ready_for_cue() const override { return cues_rested_at_ - cue_spacing_ * (cue_burst - 1); }
  void release_all(const Outlet& outlet) override;

 protected:
  struct Message {
    proto::Bytes press;
    std::optional<proto::Bytes> release;
    std::string button;  ///< The same for all that press the same thing.
  };

  /// After a burst, messages for cues are `cue_spacing` apart.
  MessageDriver(std::vector<Mapping> mappings, Duration cue_spacing)
      : MappedDriver(std::move(mappings)), cue_spacing_(cue_spacing) {}

  /// Nothing if there is none to send.
  virtual std::optional<Message> compose(const Firing& firing, const Outlet& outlet) = 0;
  /// What it sends for an event beside its mappings.
  virtual void announce(const DueEvent& due, const Outlet& outlet) = 0;
  void count_cue_message(const Outlet& outlet) {
    cues_rested_at_ = std::max(cues_rested_at_, outlet.time) + cue_spacing_;
  }

 private:
  /// A receiver's socket holds about 250 small datagrams.
  static constexpr int cue_burst = 64;
  static constexpr std::size_t most_buttons = 512;

  struct Hold {
    std::uint64_t key = 0;
    proto::Bytes press;
    bool repeats = false;
  };
  /// It is down until its time has come and no cue holds it.
  struct Button {
    Message message;
    DaemonTime until;
    std::vector<Hold> holds;
  };

  void fire(const Firing& firing, const Outlet& outlet) final;
  void release_until(DaemonTime time, const Outlet& outlet);

  Duration cue_spacing_;
  DaemonTime cues_rested_at_;  ///< When a whole burst may be sent again.
  DaemonTime repeat_at_;
  std::vector<Button> buttons_;
};

}  // namespace tactus
