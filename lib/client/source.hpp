#pragma once

#include "lib/client/view.hpp"

namespace tactus {

/// Where a client's timelines come from: a daemon, or a transport of its own.
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// Brings `view` up to date, or leaves it for the next call if that would mean waiting.
  virtual void refresh(View& view, LocalTime now) = 0;
  virtual Ticket send(const Command& command) = 0;
  virtual std::optional<Reply> reply(Ticket ticket, Duration patience) = 0;
  virtual Sync sync() const = 0;
};

std::unique_ptr<Source> connect_to_daemon(const ConnectOptions& options);
std::unique_ptr<Source> start_offline_clock(const OfflineOptions& options);

}  // namespace tactus
