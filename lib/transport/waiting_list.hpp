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
    std::uint64_t number = 0;  ///< By which it can be cancelled.
  };
  using Obey = std::function<void(const Order&, const Timing&)>;

  /// The schedule must outlive the list.
  explicit WaitingList(const Schedule& schedule) : schedule_(schedule) {
    due_.reserve(Schedule::max_waiting);
  }
  /// The same orders, waiting on another schedule.
  WaitingList(const WaitingList& other, const Schedule& schedule)
      : schedule_(schedule), entries_(other.entries_) {}

  /// While nothing ticks there is no line to wait for.
  bool must_wait(const Order& order) const {
    return order.at != At::once && is_ticking(schedule_.newest().state);
  }
  /// Throws `Error` if there are too many changes pending for this one. A pause or a stop always has room.
  void check_room(const Order& order, const Horizon& horizon) const;
  /// It waits for the first line that is at least a lead away.
  void add(Order order, const Horizon& horizon) {
    entries_.push_back({std::move(order), horizon.now + horizon.lead, ++added_});
  }
  /// Gives how many there were.
  template <class Test>
  std::size_t forget_if(Test test) {
    return std::erase_if(entries_, [&](const Entry& entry) { return test(entry.order); });
  }
  /// Forgets those that a `cancel` means, and gives how many there were.
  std::size_t cancel(const Order& cancel) {
    return std::erase_if(entries_,
                         [&](const Entry& entry) { return cancel.cancels(entry.order, entry.number); });
  }
  void clear() { entries_.clear(); }

  /// Hands over the orders whose line is near, and those whose music has ended before it. `obey` may change
  /// the list.
  void advance(const Horizon& horizon, const Obey& obey);
  std::optional<StreamTime> next_wake(const Horizon& horizon) const;
  std::span<const Entry> entries() const { return entries_; }
  /// Rises whenever an order comes or goes.
  std::uint64_t revision() const { return 2 * added_ - entries_.size(); }

 private:
  std::optional<Moment> line_of(const Entry& entry) const {
    return schedule_.line_from(entry.order.at, entry.earliest);
  }
  std::optional<Moment> next_line() const;

  const Schedule& schedule_;
  std::vector<Entry> entries_;
  std::uint64_t added_ = 0;
  std::vector<Order> due_;  ///< Kept between calls, so that an offline clock's poll need not allocate.
};

}  // namespace tactus
