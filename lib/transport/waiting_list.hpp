#pragma once

#include <functional>

#include "lib/transport/schedule.hpp"
#include "lib/verbs/verbs.hpp"

namespace tactus {

/// The orders that wait for a beat or a bar, oldest first. Pure logic.
class WaitingList {
 public:
  struct Entry {
    Order order;
    StreamTime earliest;
  };
  using Obey = std::function<void(const Order&, const Timing&)>;

  /// The schedule must outlive the list.
  explicit WaitingList(const Schedule& schedule) : schedule_(schedule) {
    due_.reserve(Schedule::max_waiting);
  }

  /// While nothing ticks there is no line to wait for.
  bool must_wait(const Order& order) const {
    return order.at != At::once && is_ticking(schedule_.newest().state);
  }
  /// Throws `Error` if there are too many changes pending for this one. A pause or a stop always has room.
  void check_room(const Order& order, const Horizon& horizon) const;
  /// It waits for the first line that is at least a lead away.
  void add(Order order, const Horizon& horizon) {
    entries_.push_back({std::move(order), horizon.now + horizon.lead});
  }
  /// Gives how many there were.
  template <class Test>
  std::size_t forget_if(Test test) {
    return std::erase_if(entries_, [&](const Entry& entry) { return test(entry.order); });
  }
  void clear() { entries_.clear(); }

  /// Hands over the orders whose line is near, and those whose music has ended before it. `obey` may change
  /// the list.
  void advance(const Horizon& horizon, const Obey& obey);
  std::optional<StreamTime> next_wake(const Horizon& horizon) const;
  std::span<const Entry> entries() const { return entries_; }

 private:
  std::optional<Moment> line_of(const Entry& entry) const {
    return schedule_.line_from(entry.order.at, entry.earliest);
  }
  std::optional<Moment> next_line() const;

  const Schedule& schedule_;
  std::vector<Entry> entries_;
  std::vector<Order> due_;  ///< Kept between calls, so that an offline clock's poll need not allocate.
};

}  // namespace tactus
