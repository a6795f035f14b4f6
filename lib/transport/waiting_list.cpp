#include "lib/transport/waiting_list.hpp"

#include <tactus/error.hpp>

namespace tactus {
namespace {

/// An order is obeyed this long before it must be, in case the timer is late.
constexpr Duration timer_slack = std::chrono::milliseconds{50};

}  // namespace

void WaitingList::check_room(const Order& order, const Horizon& horizon) const {
  if ((order.is<verb::Pause>() || order.is<verb::Stop>()) && !must_wait(order)) return;
  if (schedule_.pending(horizon.now) + entries_.size() >= Schedule::max_waiting) {
    throw Error("too many commands are waiting to take effect (at most " +
                std::to_string(Schedule::max_waiting) + ")");
  }
}

std::optional<Moment> WaitingList::next_line() const {
  std::optional<Moment> first;
  for (const Entry& entry : entries_) {
    const auto line = line_of(entry);
    if (line && (!first || line->time < first->time)) first = line;
  }
  return first;
}

void WaitingList::advance(const Horizon& horizon, const Obey& obey) {
  // The sound card has already been given such a line, after a stall.
  const auto is_missed = [&](const std::optional<Moment>& line) {
    return line && horizon.next_buffer > Duration{} && line->time < horizon.now + horizon.next_buffer;
  };
  for (Entry& entry : entries_) {
    if (is_missed(line_of(entry))) entry.earliest = horizon.now + horizon.lead;
  }
  while (!entries_.empty() && schedule_.newest().state != State::paused) {
    const auto line = next_line();
    if (line && line->time > horizon.now + horizon.lead + timer_slack) break;
    // Orders for one line all take effect on it, though the first may move the song off every line.
    for (auto entry = entries_.begin(); entry != entries_.end();) {
      if (!line || line_of(*entry)->time == line->time) {
        due_.push_back(std::move(entry->order));
        entry = entries_.erase(entry);
      } else {
        ++entry;
      }
    }
    for (const Order& order : due_) obey(order, {horizon, is_missed(line) ? std::nullopt : line});
    due_.clear();
  }
}

std::optional<StreamTime> WaitingList::next_wake(const Horizon& horizon) const {
  const auto line = next_line();
  return line ? std::optional{line->time - horizon.lead - timer_slack} : std::nullopt;
}

}  // namespace tactus
