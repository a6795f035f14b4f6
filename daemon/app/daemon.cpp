// The engine's thread: one Asio loop that brings it time, packets and results, and carries out its actions.
#include "daemon/app/daemon.hpp"

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

#include "daemon/app/config/trims.hpp"
#include "daemon/app/doors.hpp"
#include "daemon/app/first_song.hpp"
#include "daemon/app/screen.hpp"
#include "daemon/app/sound_system.hpp"
#include "daemon/app/wake_margin.hpp"
#include "daemon/outputs/ports/ports.hpp"
#include "daemon/platform/clock.hpp"
#include "daemon/songs/song_loader.hpp"
#include "lib/platform/crypto.hpp"
#include "lib/time/grid.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

Identity new_identity() {
  Identity identity{platform::random_id()};
  for (int part = 0; part < 4; ++part) identity.secret += std::to_string(platform::random_id());
  return identity;
}

class Daemon {
 public:
  Daemon(const Settings& settings, std::function<Settings()> read_settings, Doors doors, SongFiles song)
      : settings_(settings),
        read_settings_(std::move(read_settings)),
        socket_(std::move(doors.socket)),
        engine_(settings.engine, new_identity(), song.loaded, daemon_now()),
        screen_(settings.verbose, engine_.drops()),
        sound_(settings, engine_, [this](std::function<void()> task) { post(std::move(task)); }),
        loader_(MediaFolders(settings.media_folders), settings.song, std::move(song), loader_results()),
        ports_(port_hooks()),
        web_(std::move(doors.web)) {
    ports_.configure(settings.engine.outputs);
  }
  Daemon(const Daemon&) = delete;
  Daemon& operator=(const Daemon&) = delete;

  void run(const std::vector<std::string>& directions) {
    platform::sharpen_timers();
    asio::signal_set signals(io_, SIGINT, SIGTERM);
    signals.async_wait([this](const asio::error_code&, int) { io_.stop(); });
    if (settings_.duration) end_at_ = daemon_now() + *settings_.duration;
    for (const std::string& line : directions) screen_.announce(line);
    for (const std::string& line : settings_.warnings) screen_.warn(line);
    turn();
    if (web_) web_->start(web_hooks());
    receive();
    io_.run();

    platform::exit_within(1s);
    engine_.close(daemon_now());
    perform();
    signals.clear();
    platform::exit_on_signal();
  }

 private:
  void post(std::function<void()> task) {
    asio::post(io_, [this, task = std::move(task)] {
      task();
      turn();
    });
  }

  SongLoader::Results loader_results() {
    return {[this](std::uint64_t id, const std::variant<LoadedSong, std::string>& result) {
              post([=, this] { engine_.loaded(id, result, daemon_now()); });
            },
            [this](const LoadedSong& song) { post([=, this] { engine_.reloaded(song, daemon_now()); }); },
            [this](const std::string& line) { post([=, this] { screen_.warn(line); }); }};
  }

  Ports::Hooks port_hooks() {
    return {[this](const std::string& line) { post([=, this] { screen_.warn(line); }); },
            [this](const std::string& output) { post([=, this] { engine_.greet(output, daemon_now()); }); },
            [this](std::shared_ptr<const void> garbage) { loader_.discard(std::move(garbage)); }};
  }

  web::WebServer::Hooks web_hooks() {
    return {[this](const proto::Endpoint& from, proto::Bytes bytes, LocalTime arrived) {
              post([=, this, bytes = std::move(bytes)] {
                engine_.receive({bytes, {from}, daemon_time(arrived)}, daemon_now());
                perform();
                web_->resume(from.stream);
              });
            },
            [this](const proto::Endpoint& from) { post([=, this] { engine_.hang_up(from); }); },
            [this](const std::string& line) { post([=, this] { screen_.warn(line); }); }};
  }

  /// Files and host names are slow, so that part is done on the loader's thread.
  void start_chore(const Actions::Chore& chore) {
    loader_.run_task([this, chore, outputs = engine_.outputs().settings()] {
      Reply reply{true, {}};
      try {
        if (chore.kind == Actions::Chore::Kind::list_songs) {
          reply.text = loader_.list(chore.filter, chore.remote);
        } else if (chore.kind == Actions::Chore::Kind::save) {
          save_trims(settings_.trims_file, outputs);
          reply.text = "saved in " + settings_.trims_file.string();
        } else {
          post([this, fresh = read_settings_()] { reconfigure(fresh); });
        }
      } catch (const std::exception& error) {
        reply = {false, error.what()};
      }
      post([=, this] { engine_.finished(chore.id, reply); });
    });
  }

  void reconfigure(const Settings& fresh) {
    if (web_) web_->set_origins(origins_of(fresh));
    engine_.reconfigure(fresh.engine, daemon_now());
    // The outputs that are going release their triggers through their old ports.
    perform();
    ports_.configure(fresh.engine.outputs);
  }

  void follow_link(DaemonTime now) {
    const bool following = engine_.source() == SourceKind::link;
    ports_.follow_link(following);
    if (!following || now < read_link_at_) return;
    read_link_at_ = now + 10ms;
    engine_.read_link(ports_.read_link(grid::bar_length(settings_.engine.sources.meter)));
  }

  void receive() {
    // A few packets at a time, so that a flood cannot keep a tick waiting.
    constexpr int packets_at_once = 8;
    for (int count = 0; count < packets_at_once; ++count) {
      const auto datagram = socket_.receive();
      if (!datagram) {
        turn();
        readable_.async_wait(asio::socket_base::wait_read, [this](const asio::error_code& fault) {
          if (!fault) receive();
        });
        return;
      }
      const Packet packet{datagram->bytes, {datagram->from, datagram->to}, daemon_time(datagram->time)};
      engine_.receive(packet, daemon_now());
      perform();
    }
    turn();
    asio::post(io_, [this] { receive(); });
  }

  void turn() {
    sound_.take_stamps();
    if (web_) web_->collect(engine_.drops());
    follow_link(daemon_now());
    const DaemonTime now = daemon_now();
    engine_.advance(now);
    perform();
    sound_.follow_source();
    const Listening* listening = engine_.listening();
    listening ? screen_.show(listening->levels(), local_time(now)) : screen_.hide_levels();

    const DaemonTime wake = std::max(std::min(engine_.next_wake(), end_at_), now);
    if (wake >= timer_set_for_) return;
    timer_set_for_ = wake;
    const DaemonTime alarm = wake - margin_.get();
    timer_.expires_at(local_time(alarm));
    timer_.async_wait([this, wake, alarm, sleeps = alarm > now](const asio::error_code& cancelled) {
      if (cancelled) return;
      if (sleeps) margin_.learn(daemon_now() - alarm);
      while (daemon_now() < wake) {
      }
      timer_set_for_ = DaemonTime::max();
      if (daemon_now() >= end_at_ || (settings_.exit_with_parent && platform::parent_has_ended()))
        return io_.stop();
      turn();
    });
  }

  bool send(Actions::Datagram& datagram) {
    const auto& [to, local_host] = datagram.to;
    if (!datagram.output.empty()) return ports_.send(datagram.output, datagram.bytes);
    if (to.stream != 0) return web_->send(to.stream, std::move(datagram.bytes));
    return socket_.send(datagram.bytes, to, local_host);
  }

  void perform() {
    Actions& actions = engine_.actions();
    for (Actions::Datagram& datagram : actions.datagrams) {
      if (!send(datagram)) engine_.drops().count(Drop::send_failed);
    }
    for (const SoundCommand& command : actions.sounds) sound_.obey(command);
    for (Actions::Load& load : actions.loads) loader_.load(load.id, std::move(load.request));
    for (const LinkPulse& pulse : actions.pulses) ports_.lead(pulse);
    for (const Actions::Chore& chore : actions.chores) start_chore(chore);
    for (auto& garbage : actions.retired) loader_.discard(std::move(garbage));
    for (const std::string& line : actions.warnings) screen_.warn(line);
    for (const Event& event : actions.shown)
      screen_.show(event, *timeline_at(engine_.schedule().history(), daemon_now()).tempo);
    actions.clear();
  }

  const Settings& settings_;
  std::function<Settings()> read_settings_;
  asio::io_context io_{1};
  platform::UdpSocket socket_;
  /// Asio only waits on the socket: it cannot give the kernel's receive times.
  asio::ip::udp::socket readable_{io_, asio::ip::udp::v4(), socket_.second_handle()};
  asio::steady_timer timer_{io_};
  DaemonTime timer_set_for_ = DaemonTime::max();
  WakeMargin margin_;
  DaemonTime end_at_ = DaemonTime::max();
  DaemonTime read_link_at_;
  Engine engine_;
  Screen screen_;
  SoundSystem sound_;
  SongLoader loader_;
  Ports ports_;
  std::unique_ptr<web::WebServer> web_;  ///< Last, so that its thread ends first. Null with `--no-web`.
};

}  // namespace

void run_daemon(Mode mode, const std::function<Settings()>& read_settings) {
  platform::exit_on_signal();
  Settings settings = read_settings();
  Doors doors = Doors::open(settings);
  const std::vector<std::string> directions = doors.directions();
  SongFiles song = first_song(mode, settings);
  if (const auto& sound = song.loaded.song.sound;
      sound && sound->format.rate == 44'100 && !settings.rate_is_chosen) {
    settings.device.rate = sound->format.rate;
  }
  if (mode == metronome_mode) settings.engine.sources.first = SourceKind::metronome;
  if (mode == listen_mode) settings.engine.sources.first = SourceKind::listen;
  if (mode == follow_mode) settings.engine.sources.first = SourceKind::link;
  Daemon(settings, read_settings, std::move(doors), std::move(song)).run(directions);
}

}  // namespace tactus
