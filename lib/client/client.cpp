#include <tactus/client.hpp>

#include <array>

#include "lib/client/backend.hpp"
#include "lib/client/command_queue.hpp"
#include "lib/client/playhead.hpp"
#include "lib/text/text.hpp"
#include "lib/verbs/limits.hpp"

namespace tactus {

struct Client::Parts {
  explicit Parts(std::unique_ptr<Backend> made) : backend(std::move(made)) { view.reserve(); }

  std::unique_ptr<Backend> backend;
  View view;
  Playhead playhead;
};

Client Client::connect(const ConnectOptions& options) {
  return Client(std::make_unique<Parts>(connect_to_daemon(options)));
}

Client Client::offline(const OfflineOptions& options) {
  if (options.reset_counters_after && *options.reset_counters_after <= Duration{}) {
    throw Error("the time after which counters are reset must be above zero");
  }
  auto parts = std::make_unique<Parts>(start_offline_clock(options));
  parts->playhead.reset_counters_every(options.reset_counters_after);
  return Client(std::move(parts));
}

Client::Client(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

const Frame& Client::poll(LocalTime now) {
  parts_->backend->refresh(parts_->view, now, parts_->playhead.last_cue());
  return parts_->playhead.poll(parts_->view, now);
}

SongTime Client::song_time(LocalTime stamp) const { return parts_->playhead.song_time(parts_->view, stamp); }

SongTime Client::song_time(double stamp_seconds, double engine_seconds_at_poll) const {
  return song_time(parts_->playhead.frame().time + from_seconds(stamp_seconds - engine_seconds_at_poll));
}

void Client::set_offsets(const Offsets& offsets) { parts_->playhead.set_offsets(offsets); }
void Client::reset_counters() { parts_->playhead.reset_counters(); }
Sync Client::sync() const { return parts_->backend->sync(); }
Ticket Client::send(const Command& command) { return parts_->backend->send(command); }

Ticket Client::load(std::string file, const Entrance& entrance, At at) {
  Command command{"load", {std::move(file), "count-in=" + std::to_string(entrance.count_in)}, at};
  if (entrance.start) command.arguments.emplace_back("start=" + number_text(to_seconds(*entrance.start)));
  return send(command);
}

Ticket Client::load(std::shared_ptr<const Chart> chart, const Entrance& entrance, At at) {
  if (!chart) throw Error("load needs a chart, and not null");
  return parts_->backend->load(std::move(chart), entrance, at);
}

Ticket Client::follow(const PlayerReport& report, LocalTime now) {
  if (report.position < Position{-limits::longest_lead_in} ||
      to_seconds(report.position) > limits::last_second)
    throw Error("a player's position must be from -3600 to 10000000 s, not " +
                number_text(to_seconds(report.position)));
  if (report.speed && !(*report.speed >= 0 && *report.speed <= limits::fastest_player))
    throw Error("a player's speed must be from 0 to 8, not " + number_text(*report.speed));
  parts_->backend->follow(report, now, parts_->playhead.heard_after());
  return Replies::of_reports;
}

std::optional<Reply> Client::reply(Ticket ticket, Duration patience) {
  return parts_->backend->reply(ticket, patience);
}

std::string_view to_string(Lock lock) {
  constexpr std::array names{"connecting", "syncing", "locked", "holding"};
  return names.at(static_cast<std::size_t>(lock));
}

}  // namespace tactus
