// The engine's thread: one loop that brings it time, packets and results, and carries out its actions.
#include "daemon/app/daemon.hpp"

#include "daemon/app/console_requests.hpp"
#include "daemon/app/first_song.hpp"
#include "daemon/app/note_maker.hpp"
#include "daemon/app/place_keeper.hpp"
#include "daemon/app/screen.hpp"
#include "daemon/app/sockets.hpp"
#include "daemon/app/song_workers.hpp"
#include "daemon/app/sound_system.hpp"
#include "daemon/app/wake_margin.hpp"
#include "daemon/discovery/announcer.hpp"
#include "daemon/outputs/ports/ports.hpp"
#include "daemon/platform/clock.hpp"
#include "daemon/platform/event_loop.hpp"
#include "daemon/server/server.hpp"
#include "lib/files/files.hpp"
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

class MainLoop {
 public:
  MainLoop(const Settings& settings, ReadSettings read_settings, Sockets sockets, FirstSongs first,
           std::vector<std::filesystem::path> show_files, bool keeps_place)
      : settings_(settings),
        socket_(std::move(sockets.socket)),
        engine_(settings.engine, std::move(first.song), daemon_now()),
        server_(engine_, settings.access, new_identity()),
        screen_(settings.verbose, engine_.drops()),
        sound_(settings_, engine_, poster()),
        songs_(engine_, settings, socket_.local().port, poster()),
        ports_(port_hooks()),
        console_({settings_, engine_, server_, sound_, songs_,
                  [this](const Settings& fresh) { return reconfigure(fresh); }},
                 std::move(read_settings), std::move(show_files), socket_.local().port, poster()),
        web_(std::move(sockets.web)) {
    ports_.configure(settings.engine.outputs);
    take_inputs(settings);
    Opening opening{std::move(first.set)};
    if (keeps_place) {
      place_.emplace(settings, [this](const std::string& line) { warn_later(line); });
      if (const std::string news = place_->take_up(opening, engine_.songs().playing()); !news.empty())
        engine_.warn(news, daemon_now());
    }
    opening.waits = (!opening.songs.empty() || opening.position) && !settings.starts_unasked;
    engine_.open(std::move(opening), daemon_now());
  }
  MainLoop(const MainLoop&) = delete;
  MainLoop& operator=(const MainLoop&) = delete;

  void run(const std::vector<std::string>& directions) {
    platform::sharpen_timers();
    directions_ = directions;
    loop_.post([this] { start(); });
    loop_.run();

    platform::exit_on_signal();
    platform::exit_within(1s);
    server_.close(daemon_now());
    perform();
    if (place_) place_->end_cleanly();
  }

 private:
  /// Runs inside the loop, so that whoever has read the directions can ask for a clean end.
  void start() {
    if (std::exchange(started_, true)) return;
    if (settings_.duration) end_at_ = daemon_now() + *settings_.duration;
    for (const std::string& line : directions_) screen_.announce(line);
    warn_of(settings_);
    server_.start(daemon_now());
    turn();
    if (web_) web_->start(web_hooks());
    announce();
    receive();
  }

  void announce() {
    const proto::Endpoint local = socket_.local();
    if (!settings_.announces || local.host.is_loopback() || !(local.host.is_any() || local.host.is_v4()))
      return;
    try {
      announcer_.emplace(local);
    } catch (const Error& error) {
      engine_.warn(std::string("other machines cannot discover this daemon: ") + error.what(), daemon_now());
    }
  }

  void take_inputs(const Settings& settings) {
    server_.set_switches(settings.switches);
    server_.set_pads(settings.pads);
    midi_inputs_ = settings.midi_inputs;
    if (midi_inputs_.empty() && !settings.switches.empty()) midi_inputs_.emplace_back();
  }

  void post(std::function<void()> task) {
    loop_.post([this, task = std::move(task)] {
      // The workers post from the moment that they are made.
      start();
      task();
      turn();
    });
  }

  Post poster() {
    return [this](std::function<void()> task) { post(std::move(task)); };
  }

  void warn_later(const std::string& line) {
    post([=, this] { engine_.warn(line, daemon_now()); });
  }

  void discard(std::shared_ptr<const void> garbage) {
    cleaner_.run([garbage = std::move(garbage)] {});
  }

  Ports::Hooks port_hooks() {
    return {[this](const std::string& line) { warn_later(line); },
            [this](const std::string& line) { post([=, this] { screen_.warn(line); }); },
            [this](const std::string& output, PortFacts facts) {
              post([=, this] { engine_.outputs().greet(output, facts, daemon_now()); });
            },
            [this](proto::Bytes message, LocalTime time) {
              post([=, this, message = std::move(message)] {
                server_.hear_midi(message, daemon_time(time), daemon_now());
              });
            },
            [this](std::shared_ptr<const void> garbage) { discard(std::move(garbage)); }};
  }

  web::WebServer::Hooks web_hooks() {
    return {[this](const proto::Endpoint& from, proto::Bytes bytes, LocalTime arrived) {
              post([=, this, bytes = std::move(bytes)] {
                server_.receive({bytes, {from}, daemon_time(arrived)}, daemon_now());
                perform();
                web_->resume(from.stream);
              });
            },
            [this](const proto::Endpoint& from) { post([=, this] { server_.hang_up(from); }); },
            [this](const std::string& line) { warn_later(line); },
            [this](std::uint32_t stream, const std::string& level) {
              post([=, this] { make_notes(stream, level); });
            },
            [this](std::uint32_t stream, const proto::Endpoint& from, std::string digest, std::string body) {
              post([=, this, digest = std::move(digest), body = std::move(body)]() mutable {
                console_.take({from}, std::move(digest), std::move(body), answer_to(stream));
              });
            }};
  }

  web::Answer answer_to(std::uint32_t stream) {
    return [this, stream](const web::SharedResponse& response) {
      post([=, this] { web_->answer(stream, response); });
    };
  }

  void make_notes(std::uint32_t stream, const std::string& level) {
    notes_.ask(engine_.songs().playing().song, level, answer_to(stream));
  }

  void start_task(const FileTask& task) {
    const auto finish = [this, request = task.request](const Reply& reply) {
      server_.finished(request, reply, daemon_now());
    };
    if (const auto* songs = std::get_if<verb::AskSongs>(&task.value))
      return songs_.list(songs->filter, task.asker, finish);
    if (const auto* chart = std::get_if<verb::AskDifficulties>(&task.value))
      return songs_.list_difficulties(chart->file, task.asker, finish);
    if (const auto* announced = std::get_if<verb::AnnouncePost>(&task.value)) {
      const bool is_page = web_ && task.asker.endpoint.stream != 0;
      if (is_page) web_->expect_post(announced->digest, task.asker.endpoint);
      return finish({is_page, is_page ? "" : "post is only for pages"});
    }
    std::holds_alternative<verb::SaveTrims>(task.value) ? console_.save_trims(finish)
                                                        : console_.reload(finish);
  }

  Reply reconfigure(const Settings& fresh) {
    if (web_) web_->set_origins(origins_of(fresh));
    server_.reconfigure(fresh.access);
    take_inputs(fresh);
    take_live_settings(settings_, fresh);
    sound_.reconfigure();
    songs_.reconfigure(settings_);
    engine_.reconfigure(fresh.engine, daemon_now());
    // The outputs that are going release their triggers through their old ports.
    perform();
    ports_.configure(fresh.engine.outputs);
    return {true, warn_of(fresh)};
  }

  /// Gives the warnings as the text of a reply.
  std::string warn_of(const Settings& settings) {
    std::string text;
    for (const std::string& line : settings.warnings) {
      engine_.warn(line, daemon_now());
      text += (text.empty() ? "" : "\n") + line;
    }
    return text;
  }

  void follow_link(DaemonTime now) {
    const auto bar = engine_.source().needs().link;
    ports_.follow_link(bar.has_value());
    if (now < read_link_at_) return;
    read_link_at_ = now + 10ms;
    if (bar) engine_.read_link(ports_.read_link(*bar));
    if (!settings_.link_start_stop || (!bar && !engine_.outputs().leads_link())) return;
    const Timeline& timeline = engine_.schedule().newest();
    const Meter meter =
        timeline.tempo->place_of(std::llround(timeline.tempo->beats_at(timeline.position_at(now)).value))
            .meter;
    const bool playing = timeline.state != State::stopped && timeline.state != State::paused;
    if (const auto peers = ports_.share_link_transport(playing, timeline.since, grid::bar_length(meter)))
      engine_.follow_link(*peers, now);
  }

  void receive() {
    // A few packets at a time, so that a flood cannot keep a tick waiting.
    constexpr int packets_at_once = 8;
    for (int count = 0; count < packets_at_once; ++count) {
      const auto datagram = socket_.receive();
      if (!datagram) {
        turn();
        loop_.when_readable([this] { receive(); });
        return;
      }
      const Packet packet{datagram->bytes, {datagram->from, datagram->to}, daemon_time(datagram->time)};
      server_.receive(packet, daemon_now());
      perform();
    }
    turn();
    loop_.post([this] { receive(); });
  }

  void turn() {
    sound_.take_stamps();
    if (web_) web_->collect(engine_.drops());
    follow_link(daemon_now());
    const DaemonTime now = daemon_now();
    server_.advance(now);
    perform();
    sound_.follow_source();
    const bool wants_midi = engine_.source().needs().midi || server_.is_learning(now);
    ports_.listen_to_midi(midi_inputs_.empty() && wants_midi ? std::vector{std::string()} : midi_inputs_);
    const auto input = engine_.source().status().input;
    input ? screen_.show(input->levels, local_time(now)) : screen_.hide_levels();

    const DaemonTime wake = std::max(std::min(server_.next_wake(), end_at_), now);
    if (wake >= timer_set_for_) return;
    timer_set_for_ = wake;
    const DaemonTime alarm = wake - margin_.get();
    loop_.at(local_time(alarm), [this, wake, alarm, sleeps = alarm > now] {
      if (sleeps) margin_.learn(daemon_now() - alarm);
      while (daemon_now() < wake) {
      }
      timer_set_for_ = DaemonTime::max();
      if (daemon_now() >= end_at_ || (settings_.exit_with_parent && platform::parent_has_ended()))
        return loop_.stop();
      engine_.serve_outputs(daemon_now());
      send_to_outputs();
      turn();
    });
  }

  bool send(Datagram& datagram) {
    const proto::Endpoint& to = datagram.to.endpoint;
    return to.stream != 0 ? web_->send(to.stream, std::move(datagram.bytes))
                          : socket_.send(datagram.bytes, to, datagram.to.local);
  }

  void send_to_outputs() {
    for (const Actions::OutputMessage& message : engine_.actions().messages) {
      if (!ports_.send(message.output, message.bytes, local_time(message.due)))
        engine_.drops().count(Drop::send_failed);
    }
    engine_.actions().messages.clear();
  }

  void perform() {
    send_to_outputs();
    Actions& actions = engine_.actions();
    for (Datagram& datagram : server_.datagrams()) {
      if (!send(datagram)) engine_.drops().count(Drop::send_failed);
    }
    server_.datagrams().clear();
    for (const SoundCommand& command : actions.sounds) sound_.obey(command);
    for (const LinkPulse& pulse : actions.pulses) ports_.lead(pulse);
    for (SongJob& job : actions.song_jobs) songs_.start(std::move(job));
    for (const FileTask& task : std::exchange(server_.tasks(), {})) start_task(task);
    for (const std::string& line : actions.lines) screen_.warn(line);
    for (const Event& event : actions.shown)
      screen_.show(event, *timeline_at(engine_.schedule().history(), daemon_now()).tempo);
    if (place_) place_->keep(engine_, actions.shown, daemon_now());
    for (auto& garbage : actions.retired) discard(std::move(garbage));
    actions.clear();
  }

  Settings settings_;
  platform::UdpSocket socket_;
  platform::EventLoop loop_{socket_};
  std::vector<std::string> directions_;
  bool started_ = false;
  DaemonTime timer_set_for_ = DaemonTime::max();
  WakeMargin margin_;
  DaemonTime end_at_ = DaemonTime::max();
  DaemonTime read_link_at_;
  Engine engine_;
  Server server_;
  Screen screen_;
  SoundSystem sound_;
  SongWorkers songs_;
  NoteMaker notes_;
  Workers cleaner_;  ///< Frees what is large, or slow to close.
  std::optional<PlaceKeeper> place_;
  std::optional<dns::Announcer> announcer_;
  std::vector<std::string> midi_inputs_;
  Ports ports_;
  ConsoleRequests console_;
  std::unique_ptr<web::WebServer> web_;  ///< Last, so that its thread ends first. Null with `--no-web`.
};

}  // namespace

void run_daemon(Mode mode, const ReadSettings& read_settings,
                const std::function<void(const std::string&)>& show_console) {
  platform::exit_on_signal();
  Settings settings = read_settings({});
  Sockets sockets = Sockets::open(settings);
  std::vector<std::string> directions = sockets.directions();
  if (settings.has_own_config && platform::facts_of(settings.config_file).exists())
    directions.push_back("set-up: " + printable_path(settings.config_file));
  // The port holds the browser's connection until the pages are served.
  if (show_console && sockets.web) show_console(sockets.consoles().front());
  FirstSongs first = first_songs(mode, settings);
  if (const auto& sound = (first.set.empty() ? first.song : first.set.front()).song.sound;
      sound && sound->format.rate == 44'100 && !settings.rate_is_chosen) {
    settings.device.rate = sound->format.rate;
  }
  settings.engine.shows_divisions = settings.verbose;
  if (mode == metronome_mode) settings.engine.sources.first = SourceKind::metronome;
  if (mode == listen_mode) settings.engine.sources.first = SourceKind::listen;
  const bool keeps_place = mode == play_mode && (settings.resumes || !first.set.empty());
  auto show_files = files_of(first, settings);
  MainLoop(settings, read_settings, std::move(sockets), std::move(first), std::move(show_files), keeps_place)
      .run(directions);
}

}  // namespace tactus
