#pragma once

#include <map>

#include "daemon/songs/set_list.hpp"

namespace tactus {

/// The `sound` commands whose files are being opened. Pure logic: it asks for that through `Actions`.
class OneShots {
 public:
  static constexpr std::size_t most = 32;

  /// `actions` must outlive this.
  explicit OneShots(Actions& actions) : actions_(actions) {}

  /// Throws `Error` if too many are under way.
  void open(const Order& order, const Sender& sender);
  bool has(std::uint64_t job) const { return opening_.contains(job); }
  /// Ends one of its jobs. Gives the order with its sound, or else has answered it.
  std::optional<SetList::HeldOrder> opened(std::uint64_t job, LoadResult result);
  /// Gives up those that a `cancel` means, or with null, all. False if there are none.
  bool cancel(const Order* cancel);

 private:
  Actions& actions_;
  std::map<std::uint64_t, SetList::HeldOrder> opening_;
  std::uint64_t last_job_ = std::uint64_t{1} << 63;  ///< Far from the set list's.
};

}  // namespace tactus
