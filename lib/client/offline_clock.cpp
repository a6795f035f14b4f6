// A source with no daemon: the daemon's own transport, on the local clock.
#include <utility>

#include "lib/client/command_queue.hpp"
#include "lib/client/source.hpp"
#include "lib/time/text.hpp"
#include "lib/timeline/division.hpp"
#include "lib/transport/transport.hpp"

namespace tactus {
namespace {

class OfflineClock final : public Source {
 public:
  explicit OfflineClock(const OfflineOptions& options)
      // The game may stall for any time, and then still wants the events of the timelines that have passed.
      : schedule_(std::make_shared<const std::vector<Division>>(options.divisions), longest_duration),
        transport_(
            schedule_, {.paused = options.paused, .loop = options.loop, .start_delay = options.start_delay},
            options.chart ? Song::of(options.chart) : Song::metronome(options.bpm, options.meter), {}) {
    check_divisions(options.divisions);
    cues_.reserve(View::max_cues);
  }

  void refresh(View& view, LocalTime now) override {
    // The schedule's own clocks both read 0 at the first poll.
    view.clock.from = *(first_poll_ = first_poll_.value_or(now));
    horizon_.now = std::max(horizon_.now, StreamTime{now - *first_poll_});
    transport_.advance(horizon_);
    take_cues();
    if (std::exchange(revision_, schedule_.revision()) != schedule_.revision()) {
      view.history.assign(schedule_.history().begin(), schedule_.history().end());
    }
    if (std::exchange(has_new_cues_, false)) view.cues = cues_;
  }

  Ticket send(const Command& command) override {
    const Ticket ticket = replies_.next_ticket();
    try {
      if (!transport_.obey(command, horizon_))
        throw Error("an offline clock has no command " + in_quotes(command.verb));
      take_cues();
      replies_.add(ticket, {true, {}});
    } catch (const Error& error) {
      replies_.add(ticket, {false, error.what()});
    }
    return ticket;
  }

  std::optional<Reply> reply(Ticket ticket, Duration /*patience*/) override { return replies_.find(ticket); }
  Sync sync() const override { return {Lock::locked}; }

 private:
  void take_cues() {
    const std::uint32_t taken = cues_.empty() ? 0 : cues_.back()->serial;
    if (taken + 1 == schedule_.next_cue_serial()) return;
    for (const LiveCue& cue : schedule_.cues()) {
      if (cue.serial <= taken) continue;
      if (cues_.size() == View::max_cues) cues_.erase(cues_.begin());
      cues_.push_back(std::make_shared<const LiveCue>(cue));
    }
    has_new_cues_ = true;
  }

  Schedule schedule_;
  Transport transport_;
  Horizon horizon_;
  std::optional<LocalTime> first_poll_;
  std::uint32_t revision_ = 0;
  std::vector<std::shared_ptr<const LiveCue>> cues_;
  bool has_new_cues_ = false;
  Replies replies_;
};

}  // namespace

std::unique_ptr<Source> start_offline_clock(const OfflineOptions& options) {
  return std::make_unique<OfflineClock>(options);
}

}  // namespace tactus
