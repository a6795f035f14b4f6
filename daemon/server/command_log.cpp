#include "daemon/server/command_log.hpp"

#include <algorithm>

namespace tactus {

void CommandLog::add(ReceivedCommand received, std::uint32_t oldest_untaken,
                     std::vector<ReceivedCommand>& ready) {
  // The client has given up on those before, or they were refused, and it has told its user so.
  taken_ = std::max(taken_, oldest_untaken - 1);
  early_.erase(early_.begin(), early_.upper_bound(taken_));
  const std::uint32_t counter = received.asker.counter;
  early_.insert({counter, std::move(received)});
  while (!early_.empty() && early_.begin()->first == taken_ + 1) {
    ready.push_back(std::move(early_.extract(early_.begin()).mapped()));
    entries_.push_back({++taken_});
  }

  auto slow = static_cast<std::size_t>(std::ranges::count(entries_, true, &Entry::slow));
  std::erase_if(entries_, [&](const Entry& entry) {
    if (!entry.slow) return taken_ - entry.counter >= proto::command_window;
    const bool forget = slow > proto::command_window && entry.outcome != proto::Answer::Outcome::working;
    slow -= forget ? 1 : 0;
    return forget;
  });
}

CommandLog::Entry* CommandLog::find(std::uint32_t counter) {
  const auto found = std::ranges::find(entries_, counter, &Entry::counter);
  return found == entries_.end() ? nullptr : &*found;
}

}  // namespace tactus
