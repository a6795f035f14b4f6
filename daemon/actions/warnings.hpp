#pragma once

#include <deque>

#include "daemon/actions/actions.hpp"

namespace tactus {

/// The latest things that went wrong. Each goes to the terminal, and stays here for `status` and the console.
class Warnings {
 public:
  static constexpr std::size_t kept = 16;
  static constexpr std::size_t longest = 500;

  struct Entry {
    std::uint64_t number = 0;  ///< Rises by one with each.
    DaemonTime time;
    std::string text;
  };

  /// `actions` must outlive this.
  explicit Warnings(Actions& actions) : actions_(actions) {}

  void add(const std::string& text, DaemonTime now) {
    entries_.push_back({entries_.empty() ? 1 : entries_.back().number + 1, now, text.substr(0, longest)});
    if (entries_.size() > kept) entries_.pop_front();
    actions_.lines.push_back(text);
  }
  /// Oldest first.
  const std::deque<Entry>& entries() const { return entries_; }

 private:
  Actions& actions_;
  std::deque<Entry> entries_;
};

}  // namespace tactus
