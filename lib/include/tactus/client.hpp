// What a game links: one object to poll once a frame, with or without a daemon.
#pragma once

#include <tactus/error.hpp>
#include <tactus/frame.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tactus {

/// Each is at most 2 s either way, and each acts alone.
struct Offsets {
  Duration audio{};   ///< The player hears the sound this much later: events, drawing and inputs all follow.
  Duration visual{};  ///< The screen shows a frame this much later, so drawing runs that far ahead.
  Duration input{};   ///< An input is stamped this much after it was made.
  Duration song{};    ///< Like `audio`, for one song whose music is this much later than its chart.
  friend bool operator==(const Offsets&, const Offsets&) = default;
};

struct ConnectOptions {
  std::string server = "127.0.0.1:7440";  ///< `HOST`, `HOST:PORT` or `[IPV6]:PORT`.
  std::string key;                        ///< The daemon's shared key, to control it from another machine.
  std::string cache_folder;               ///< If set, charts are also kept here between runs.
  std::vector<Division> divisions;        ///< Beside those that the daemon names.
};

struct OfflineOptions {
  std::shared_ptr<const Chart> chart;  ///< Normalized. Without one, a metronome at `bpm` in `meter`.
  Bpm bpm;
  Meter meter;
  Duration start_delay{};
  bool paused = false;  ///< Wait for `play`.
  bool loop = false;
  /// Start the frame's counters afresh each time that they have run this long.
  std::optional<Duration> reset_counters_after;
  std::vector<Division> divisions;
};

/// Where a song that is loaded begins, and how.
struct Entrance {
  std::optional<Position> start;
  int count_in = 0;  ///< Bars of beats before that, with no sound but a daemon's clicks, no cue and no note.
};

/// What a game's own audio player says of itself.
struct PlayerReport {
  Position position;
  /// If the player tells: 0 while it is paused or stopped. Without it, that is worked out from the positions.
  std::optional<double> speed;
};

/// The daemon's answer to a command.
struct Reply {
  bool ok = false;
  std::string text;  ///< The cause of a failure, or what a query returns.
};

/// Names a command that was sent.
enum class Ticket : std::uint64_t {};

enum class Lock : std::uint8_t {
  connecting,  ///< No daemon has answered yet.
  syncing,     ///< Keeping time, on too few exchanges to be sure of it.
  locked,
  holding,  ///< The daemon has gone quiet. Time runs on, and the client reconnects by itself.
};
std::string_view to_string(Lock lock);

struct Sync {
  Lock lock = Lock::connecting;
  Duration round_trip{};
  /// The likely size of the clock error. No method sees a constant difference between the two directions.
  Duration uncertainty{};
  double drift_ppm = 0;    ///< Positive when the daemon's clock runs faster.
  std::uint64_t boot = 0;  ///< Changes when the daemon restarts.
};

/// Use a client from one thread at a time. A connected one has a thread of its own for the network, so a
/// slow frame or a loading screen costs neither accuracy nor the connection.
class Client {
 public:
  /// Returns at once, and keeps trying until a daemon answers. Throws `Error` for an unknown host.
  static Client connect(const ConnectOptions& options = {});
  /// A clock with no daemon, which starts at the first poll. Throws `Error` for bad options.
  static Client offline(const OfflineOptions& options = {});

  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;
  ~Client();

  /// Call once a frame. Never blocks or allocates. `now` must not run backwards.
  /// One exception: an offline clock may allocate while a command waits for a beat or bar.
  const Frame& poll(LocalTime now = std::chrono::steady_clock::now());

  /// Call once a frame, before `poll`, with the position that your own audio player gave at `now`. An offline
  /// clock follows that player from then on, and a connected client leads its daemon. The ticket is always
  /// the same, and its reply is that to the latest report which was answered. If you know the output's
  /// latency, add it to `now`, which may be up to 2 s ahead.
  Ticket follow(const PlayerReport& report, LocalTime now = std::chrono::steady_clock::now());
  Ticket follow(Position position, LocalTime now = std::chrono::steady_clock::now()) {
    return follow(PlayerReport{position, {}}, now);
  }

  /// The song time of an input, from its own timestamp, as of the last poll. Real-time-safe.
  SongTime song_time(LocalTime stamp) const;
  /// The same for a game engine's clock: the input's timestamp and that clock's reading at the last poll.
  SongTime song_time(double stamp_seconds, double engine_seconds_at_poll) const;

  /// Throws `Error` if one is out of range.
  void set_offsets(const Offsets& offsets);
  void reset_counters();
  Sync sync() const;

  /// Commands never block. They are repeated until acknowledged, and take effect once and in order.
  /// An offline clock takes a command as given at the time of its last poll, and replies at once.
  Ticket send(const Command& command);
  Ticket play(At at = At::once) { return send({"play", {}, at}); }
  Ticket pause(At at = At::once) { return send({"pause", {}, at}); }
  Ticket stop(At at = At::once) { return send({"stop", {}, at}); }
  Ticket reset(At at = At::once) { return send({"reset", {}, at}); }
  Ticket seek(Position position, At at = At::once) { return send({"seek", {to_seconds(position)}, at}); }
  Ticket set_bpm(Bpm bpm, At at = At::once) { return send({"bpm", {bpm.value}, at}); }
  Ticket load(std::string file, At at = At::once) { return send({"load", {std::move(file)}, at}); }
  Ticket load(std::string file, const Entrance& entrance, At at = At::once);
  /// For an offline clock: a normalized chart that the game holds.
  Ticket load(std::shared_ptr<const Chart> chart, const Entrance& entrance = {}, At at = At::once);
  /// Resumes after so many bars of count-in.
  Ticket count_in(int bars) { return send({"play", {"count-in=" + std::to_string(bars)}}); }
  /// Forgets that command, if it is still waiting.
  Ticket cancel(Ticket ticket) { return send({"cancel", {"ticket", static_cast<double>(ticket)}}); }

  /// The reply to one of the last 256 commands, waiting for it at most `patience`.
  /// A command that no daemon acknowledges within 5 s fails.
  std::optional<Reply> reply(Ticket ticket, Duration patience = {});

 private:
  struct Parts;
  explicit Client(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace tactus
