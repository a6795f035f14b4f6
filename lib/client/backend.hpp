#pragma once

#include "lib/client/view.hpp"

namespace tactus {

/// Where a client's timelines come from: a daemon, or a transport of its own.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  /// Brings `view` up to date, or leaves it for the next call if that would mean waiting.
  /// The playhead has given its live cues up to the serial `last_cue`.
  virtual void refresh(View& view, LocalTime now, std::uint32_t last_cue) = 0;
  virtual Ticket send(const Command& command) = 0;
  virtual Ticket load(std::shared_ptr<const Chart> chart, const Entrance& entrance, At at) = 0;
  /// The player said so at `time`. The playhead gives each event `heard_after` its time.
  virtual void follow(const PlayerReport& report, LocalTime time, Duration heard_after) = 0;
  virtual std::optional<Reply> reply(Ticket ticket, Duration patience) = 0;
  virtual Sync sync() const = 0;
};

std::unique_ptr<Backend> connect_to_daemon(const ConnectOptions& options);
std::unique_ptr<Backend> start_offline_clock(const OfflineOptions& options);

}  // namespace tactus
