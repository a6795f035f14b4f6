// A backend with no daemon: the daemon's own transport, on the local clock.
#include <utility>

#include "lib/client/backend.hpp"
#include "lib/client/command_queue.hpp"
#include "lib/time/text.hpp"
#include "lib/timeline/division.hpp"
#include "lib/transport/metronome.hpp"
#include "lib/transport/song_transport.hpp"
#include "lib/transport/waiting_list.hpp"

namespace tactus {
namespace {

class OfflineClock final : public Backend {
 public:
  explicit OfflineClock(const OfflineOptions& options)
      // The game may stall for any time, and then still wants the events of the timelines that have passed.
      : schedule_(std::make_shared<const std::vector<Division>>(options.divisions), longest_duration),
        settings_{.paused = options.paused, .loop = options.loop, .start_delay = options.start_delay} {
    check_divisions(options.divisions);
    if (options.chart) {
      transport_ = std::make_unique<SongTransport>(schedule_, settings_, Song::of(options.chart),
                                                   options.paused, Timing{});
    } else {
      transport_ = std::make_unique<Metronome>(schedule_, settings_, options.bpm, options.meter, Timing{});
    }
  }

  void refresh(View& view, LocalTime now, std::uint32_t last_cue) override {
    // The schedule's own clocks both read 0 at the first poll.
    view.clock.from = *(first_poll_ = first_poll_.value_or(now));
    horizon_.now = std::max(horizon_.now, StreamTime{now - *first_poll_});
    advance();
    if (std::exchange(revision_, schedule_.revision()) != schedule_.revision()) {
      view.history.assign(schedule_.history().begin(), schedule_.history().end());
    }
    for (; !cues_.empty() && cues_.front()->serial <= last_cue; cues_.pop_front()) cues_changed_ = true;
    if (std::exchange(cues_changed_, false))
      view.cues.assign(cues_.begin(),
                       cues_.begin() + std::min<std::ptrdiff_t>(std::ssize(cues_), View::max_cues));
  }

  Ticket send(const Command& command) override {
    const Ticket ticket = replies_.next_ticket();
    try {
      const Verb* verb = find_verb(command.verb);
      if (!verb || !verb->is(Verb::offline))
        throw Error("an offline clock has no command " + in_quotes(command.verb));
      const Order order = parse_order(command);
      transport_->check(order, horizon_);
      waiting_.check_room(order, horizon_);
      if (order.is<verb::FireCue>() && cues_.size() >= Schedule::kept_cues)
        throw Error("too many cues are waiting for a poll");
      waiting_.must_wait(order) ? waiting_.add(order, horizon_) : obey(order, {horizon_});
      advance();
      replies_.add(ticket, {true, {}});
    } catch (const Error& error) {
      replies_.add(ticket, {false, error.what()});
    }
    return ticket;
  }

  std::optional<Reply> reply(Ticket ticket, Duration /*patience*/) override { return replies_.find(ticket); }
  Sync sync() const override { return {Lock::locked}; }

 private:
  void advance() {
    waiting_.advance(horizon_, [this](const Order& order, const Timing& timing) { obey(order, timing); });
    transport_->advance(horizon_);
    schedule_.forget_past(horizon_.now);
  }

  void obey(const Order& order, const Timing& timing) {
    if (order.is<verb::Stop>()) waiting_.clear();
    if (const auto* cue = std::get_if<verb::FireCue>(&order.value)) {
      schedule_.fire(cue->id, cue->arguments, timing);
      cues_.push_back(std::make_shared<const LiveCue>(schedule_.cues().back()));
      cues_changed_ = true;
    } else {
      transport_->obey(order.value, timing);
    }
  }

  Schedule schedule_;
  TransportSettings settings_;
  std::unique_ptr<Transport> transport_;
  WaitingList waiting_{schedule_};
  Horizon horizon_;
  std::optional<LocalTime> first_poll_;
  std::uint32_t revision_ = 0;
  std::deque<std::shared_ptr<const LiveCue>> cues_;  ///< Until the playhead has given them.
  bool cues_changed_ = false;
  Replies replies_;
};

}  // namespace

std::unique_ptr<Backend> start_offline_clock(const OfflineOptions& options) {
  return std::make_unique<OfflineClock>(options);
}

}  // namespace tactus
