#pragma once

#include <map>

#include "daemon/server/traffic.hpp"
#include "proto/messages.hpp"

namespace tactus {

/// One client's commands. It puts them in order, lets each through once, and keeps the answers for a retry.
/// It holds at most a window of early commands and of quick answers, and as many slow ones. Pure logic.
class CommandLog {
 public:
  struct Entry {
    std::uint32_t counter = 0;
    proto::Answer::Outcome outcome = proto::Answer::Outcome::working;
    std::string text;
    bool slow = false;  ///< Its answer was put off, so it can be asked for long after later commands.
  };

  bool is_new(std::uint32_t counter) const { return counter > taken_; }
  /// Takes a new command, within a window of `oldest_untaken`. Adds to `ready` those whose turn has come.
  void add(ReceivedCommand received, std::uint32_t oldest_untaken, std::vector<ReceivedCommand>& ready);
  /// Null if that command is long over.
  Entry* find(std::uint32_t counter);

 private:
  std::uint32_t taken_ = 0;
  std::map<std::uint32_t, ReceivedCommand> early_;
  std::vector<Entry> entries_;
};

}  // namespace tactus
