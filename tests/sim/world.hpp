// The real engine and real clients, joined by a simulated network and sound card, in seeded virtual time.
#pragma once

#include <map>
#include <random>
#include <set>

#include "daemon/server/server.hpp"
#include "lib/client/playhead.hpp"
#include "lib/client/session.hpp"
#include "tests/sim/disk.hpp"

namespace tactus::sim {

using namespace std::chrono_literals;

/// The world's own clock, which no party can read.
using TrueTime = Duration;

/// What a daemon is started with.
struct Setup {
  SourceSettings sources;
  std::vector<Division> divisions;
  std::vector<OutputSettings> outputs;
  AccessSettings access;

  std::vector<Switch> switches;
  Routes routes = [] {
    Routes usual;
    usual.set("click", {2});
    return usual;
  }();

  EngineSettings engine() const {
    return {.sources = sources, .divisions = divisions, .outputs = outputs, .routes = routes};
  }
};

/// Each direction of a client's network, alike.
struct NetworkPath {
  Duration delay = 50us;
  Duration jitter = 10us;  ///< Either way, evenly spread, so packets overtake each other.
  double loss = 0;
  double duplicates = 0;
  Duration clump{};  ///< Packets to the client are held, and delivered together this often.
};

/// An event as somebody got it.
struct Seen {
  std::uint64_t boot = 0;
  Event event;  ///< Without its text.
  std::string name;
  TrueTime due{};  ///< For the daemon's own events, when the sound card really plays that sample.
};

/// A boot, and an epoch of it.
using Epoch = std::pair<std::uint64_t, std::uint32_t>;
/// What tells one tick or cue from all others: epoch, pass, type and index.
using Mark = std::tuple<Epoch, std::int64_t, EventType, std::int64_t>;

inline bool is_tick_or_cue(const Seen& seen) { return seen.event.type <= EventType::cue; }
inline Mark mark_of(const Seen& seen) {
  return {{seen.boot, seen.event.epoch}, seen.event.pass, seen.event.type, seen.event.index};
}

struct Game {
  Game(const ConnectOptions& options, std::uint64_t seed) : session(options, seed) {}

  NetworkPath network;
  double drift = 0;
  Duration clock_offset = 5000s;
  Duration frame_time = 16ms;
  Peer peer;
  bool cut_off = false;

  Session session;
  Playhead playhead;
  View view;
  std::vector<Seen> seen;
  /// The epochs that it held before they began, by boot.
  std::map<Epoch, bool> knew_in_time;
  std::optional<TrueTime> locked_at;
  int steps_back = 0;  ///< Frames drawn behind the one before, with no jump to account for it.
  std::size_t datagrams_sent = 0;
  TrueTime wake{};
};

struct Sent {
  TrueTime time{};
  proto::Endpoint to;
  proto::Bytes bytes;
  std::string output;
};

class World {
 public:
  static constexpr int rate = 48'000;
  static constexpr std::int64_t buffer = 1024;

  /// A song with no end stands for the metronome.
  World(std::uint64_t seed, Setup settings, LoadedSong song, double card_drift = 0);

  /// A client on another machine, which starts to connect now.
  Game& join(const NetworkPath& network, double drift = 0, const ConnectOptions& options = {});
  Ticket send(Game& game, const Command& command);
  /// A plain OSC command from the daemon's own machine.
  void command(const Command& command);
  /// A datagram that reaches the daemon now.
  void inject(proto::ByteView bytes, const proto::Endpoint& from);
  void run_for(Duration time);

  void restart_daemon();
  /// As `reload` does.
  void reconfigure(const Setup& settings);
  /// The card loses this much time, and says so or does not.
  void xrun(Duration gap, bool flagged);
  /// Neither the engine nor the callback runs for this long.
  void stall(Duration time);
  /// The daemon's whole machine stops, clock and all.
  void sleep(Duration time);
  void unplug_card();
  void plug_card();

  TrueTime now() const { return now_; }
  Engine& engine() { return *engine_; }
  Server& server() { return *server_; }
  std::string status() const { return server_->status(daemon_time()); }
  std::mt19937_64& random() { return random_; }
  /// The daemon's own events.
  const std::vector<Seen>& truth() const { return truth_; }
  /// What the daemon sent to anyone who is no game.
  std::vector<Sent>& sent() { return sent_; }
  /// What games sent to the daemon, while `recording` is set.
  std::vector<proto::Bytes> recorded;
  bool recording = false;
  Disk disk;
  /// Every load that was asked of the disk.
  std::vector<PrepareSong> loads;
  /// How long a `save`, a `reload` or a list of songs takes.
  Duration task_time = 5ms;
  /// The sound card's clicks, and when its voices will all have ended.
  std::vector<TrueTime> clicks;
  TrueTime sounds_until{};
  /// All that the sound card was told, while `recording` is set.
  std::vector<SoundCommand> sounds;
  /// When each voice begins, and where in its song.
  std::vector<std::pair<TrueTime, Position>> entries;
  /// Called after each turn of the daemon with what it sent to those who are no game, and after each poll.
  std::function<void(std::span<const Sent>)> on_turn;
  std::function<void(const Game&)> on_poll;
  std::vector<LinkPulse> pulses;
  /// When that frame of the sound card is heard.
  TrueTime time_of(double frame) const;
  DaemonTime daemon_time() const { return DaemonTime{now_ + daemon_offset_}; }
  /// Lets the engine act on what it was just told.
  void turn();

 private:
  void at(TrueTime time, std::function<void()> action);
  void send_all();
  void play_sounds();
  void start(const SongJob& job);
  void carry(Game& game, bool to_game, const proto::Bytes& bytes);
  void serve(Game& game);
  void draw(Game& game);
  void callback(int card);
  TrueTime sounds_at(const Event& event) const;
  LocalTime local_time(const Game& game) const;
  double uniform() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

  std::mt19937_64 random_;
  Setup settings_;
  LoadedSong song_;
  TrueTime now_{};
  std::multimap<TrueTime, std::function<void()>> agenda_;

  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Server> server_;
  std::set<std::uint64_t> abandoned_;
  std::uint64_t boot_ = 0;
  Duration daemon_offset_ = 1000s;
  TrueTime engine_wake_{};
  TrueTime stalled_until_{};

  double card_drift_;
  int card_ = 0;  ///< Counts the times that it was plugged or unplugged.
  bool card_plugged_ = false;
  TrueTime card_origin_{};  ///< When frame 0 sounded, by the latest frames.
  std::int64_t frame_ = 0;
  bool xrun_ = false;
  std::vector<SwitchVoice> voices_;

  std::deque<Game> games_;
  std::vector<Seen> truth_;
  std::vector<Sent> sent_;
};

/// A song with a sound, a tempo that changes every few bars, and a cue on each half beat.
LoadedSong test_song(Duration length, std::size_t notes = 0);
/// At 120 BPM.
inline LoadedSong metronome(Meter meter = {}) { return {Song::metronome({120}, meter)}; }

}  // namespace tactus::sim
