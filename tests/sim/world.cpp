#include "tests/sim/world.hpp"

#include <algorithm>
#include <utility>

#include "daemon/media/sound.hpp"
#include "daemon/songs/loaded_song.hpp"
#include "lib/time/segments.hpp"
#include "lib/verbs/arguments.hpp"

namespace tactus::sim {
namespace {

constexpr Duration card_latency = 43ms;

Seen seen_of(std::uint64_t boot, Event event, TrueTime due) {
  std::string name(event.name);
  event.name = {};
  event.arguments = {};
  return {boot, event, std::move(name), due};
}

}  // namespace

LoadedSong test_song(Duration length, std::size_t notes) {
  TempoPlan plan;
  for (int change = 0; change < 60; ++change)
    plan.tempos.push_back({{change * 12.0}, {120.0 + change * 7 % 50}});
  Chart chart{.tempo = TempoMap(plan), .has_tempo = true};
  for (int half = 0; chart.tempo.position_at(Beats{half / 2.0}) < Position{length}; ++half) {
    chart.cues.push_back({chart.tempo.position_at(Beats{half / 2.0}), "c" + std::to_string(half), {}});
  }
  for (std::size_t note = 0; note < notes; ++note) chart.notes.push_back({Position{length / notes * note}});
  normalize(chart);
  chart.length = length;
  return make_loaded_song(std::move(chart), std::make_shared<const Sound>());
}

World::World(std::uint64_t seed, Setup settings, LoadedSong song, double card_drift)
    : random_(seed), settings_(std::move(settings)), song_(std::move(song)), card_drift_(card_drift) {
  if (const auto tempo = song_.song.tempo; tempo && !song_.song.end) {
    if (settings_.sources.first == SourceKind::song) settings_.sources.first = SourceKind::metronome;
    settings_.sources.bpm = tempo->bpm_at({});
    settings_.sources.meter = meter_segments(*tempo).front().meter;
    song_ = {};
  }
  restart_daemon();
}

void World::restart_daemon() {
  daemon_offset_ += 777s;
  boot_ = random_();
  server_.reset();
  engine_ = std::make_unique<Engine>(settings_.engine(), song_, daemon_time());
  server_ = std::make_unique<Server>(*engine_, settings_.access, Identity{boot_, std::to_string(random_())});
  server_->set_switches(settings_.switches);
  abandoned_.clear();
  plug_card();
  server_->start(daemon_time());
  turn();
}

void World::reconfigure(const Setup& settings) {
  server_->reconfigure(settings.access);
  engine_->reconfigure(settings.engine(), daemon_time());
  turn();
}

void World::at(TrueTime time, std::function<void()> action) {
  agenda_.emplace(std::max(time, now_), std::move(action));
}

void World::run_for(Duration time) {
  const TrueTime end = now_ + time;
  for (;;) {
    const TrueTime wake = std::max(engine_wake_, stalled_until_);
    const TrueTime next = agenda_.empty() ? wake : std::min(wake, agenda_.begin()->first);
    if (next > end) break;
    now_ = std::max(now_, next);
    if (next == wake) {
      engine_->serve_outputs(daemon_time());
      // These leave before the rest of the turn is decided.
      const std::size_t sent_before = sent_.size();
      send_all();
      if (on_turn && sent_.size() > sent_before) on_turn(std::span(sent_).subspan(sent_before));
      turn();
    } else {
      agenda_.extract(agenda_.begin()).mapped()();
    }
  }
  now_ = end;
}

void World::turn() {
  Actions& actions = engine_->actions();
  server_->advance(daemon_time());
  const std::size_t sent_before = sent_.size();
  send_all();
  play_sounds();
  for (const Event& event : actions.shown) truth_.push_back(seen_of(boot_, event, sounds_at(event)));
  for (const SongJob& job : actions.song_jobs) start(job);
  for (const FileTask& task : std::exchange(server_->tasks(), {})) {
    at(now_ + task_time, [this, request = task.request] {
      server_->finished(request, {true, {}}, daemon_time());
      turn();
    });
  }
  pulses.insert(pulses.end(), actions.pulses.begin(), actions.pulses.end());
  actions.clear();
  if (on_turn) on_turn(std::span(sent_).subspan(sent_before));
  // A turn takes time, or one that has more to do at once would come before every packet.
  engine_wake_ = std::max(server_->next_wake().time_since_epoch() - daemon_offset_, now_ + 5us);
}

void World::send_all() {
  if (!engine_->actions().messages.empty()) {
    const std::vector<OutputSettings> outputs = engine_->outputs().settings();
    for (const auto& [name, bytes, due] : engine_->actions().messages) {
      const auto output = std::ranges::find(outputs, name, &OutputSettings::name);
      sent_.push_back({now_, output == outputs.end() ? proto::Endpoint{} : output->to, bytes, name});
    }
    engine_->actions().messages.clear();
  }
  for (const Datagram& datagram : std::exchange(server_->datagrams(), {})) {
    const auto game =
        std::ranges::find(games_, datagram.to.endpoint, [](const Game& one) { return one.peer.endpoint; });
    if (datagram.bytes.size() > proto::max_datagram)
      throw std::logic_error("the daemon sent an oversized datagram");
    if (game != games_.end()) {
      carry(*game, true, datagram.bytes);
    } else {
      sent_.push_back({now_, datagram.to.endpoint, datagram.bytes});
    }
  }
}

void World::play_sounds() {
  for (const SoundCommand& command : engine_->actions().sounds) {
    if (recording) sounds.push_back(command);
    if (const auto* click = std::get_if<Click>(&command))
      clicks.push_back(time_of(static_cast<double>(click->frame)));
    const auto* change = std::get_if<SwitchVoice>(&command);
    if (!change) continue;
    if (change->voice) {
      voices_.push_back(*change);
      entries.emplace_back(time_of(static_cast<double>(change->frame)), change->voice->start);
    }
    sounds_until =
        change->voice ? TrueTime::max() : std::min(sounds_until, time_of(static_cast<double>(change->frame)));
  }
}

void World::start(const SongJob& job) {
  const auto later = [this](Duration time, std::function<void()> tell) {
    at(std::max(now_ + time, stalled_until_), [this, boot = boot_, tell = std::move(tell)] {
      if (boot != boot_) return;
      tell();
      turn();
    });
  };
  if (const auto* song = std::get_if<PrepareSong>(&job)) {
    loads.push_back(*song);
    const Duration time = disk.load_time(song->request.file);
    later(time / 2, [this, id = song->job] { engine_->report(id, "finding the beat", 0.5); });
    // A job that was abandoned can still end, if it was all but done.
    later(time, [this, id = song->job, result = disk.load(*song)] {
      if (!abandoned_.contains(id) || id % 2 == 0) engine_->prepared(id, result, daemon_time());
    });
  } else if (const auto* look = std::get_if<LookAtFile>(&job)) {
    later(100us, [this, look = *look] { engine_->saw_file(look.job, disk.version_of(look.file)); });
  } else {
    abandoned_.insert(std::get<AbandonJob>(job).job);
  }
}

TrueTime World::time_of(double frame) const {
  return card_origin_ + from_seconds(frame / rate / (1 + card_drift_));
}

TrueTime World::sounds_at(const Event& event) const {
  // The engine wakes when it believes an event due. Of the latest voices, one plays that sample about then.
  std::optional<TrueTime> nearest;
  for (const SwitchVoice& change : std::span(voices_).last(std::min<std::size_t>(voices_.size(), 8))) {
    const VoicePlan& voice = *change.voice;
    Duration off = time_of(static_cast<double>(change.frame) +
                           to_seconds(event.position - voice.start) / voice.speed * rate) -
                   now_;
    if (voice.loop) {
      const double pass = to_seconds(voice.loop->end - voice.loop->begin) / voice.speed / (1 + card_drift_);
      off = from_seconds(std::remainder(to_seconds(off), pass));
    }
    if (!nearest || std::chrono::abs(off) < std::chrono::abs(*nearest - now_)) nearest = now_ + off;
  }
  return card_plugged_ && event.index >= 0 ? nearest.value_or(now_) : now_;
}

void World::plug_card() {
  card_plugged_ = true;
  frame_ = 0;
  card_origin_ = now_ + card_latency;
  voices_.clear();
  engine_->audio_opened("card", rate);
  callback(++card_);
}

void World::unplug_card() {
  card_plugged_ = false;
  ++card_;
  engine_->audio_lost();
}

void World::callback(int card) {
  if (card != card_) return;
  const TrueTime on_time = time_of(static_cast<double>(frame_)) - card_latency;
  if (now_ >= on_time) {
    engine_->stamp({frame_, buffer, daemon_time(), card_latency, std::exchange(xrun_, false)});
    engine_wake_ = now_;
    frame_ += buffer;
  }
  // Usually a little late, and now and then by milliseconds.
  const double late = -std::log(1 - uniform()) * (uniform() < 0.02 ? 1e-3 : 30e-6);
  at(time_of(static_cast<double>(frame_)) - card_latency + from_seconds(late),
     [this, card] { callback(card); });
}

void World::xrun(Duration gap, bool flagged) {
  card_origin_ += gap;
  xrun_ = flagged;
}

void World::stall(Duration time) {
  stalled_until_ = now_ + time;
  xrun(time, false);
}

void World::sleep(Duration time) {
  stall(time);
  daemon_offset_ -= time;
}

void World::inject(proto::ByteView bytes, const proto::Endpoint& from) {
  server_->receive({bytes, {from}, daemon_time()}, daemon_time());
  turn();
}

void World::command(const Command& command) {
  proto::OscMessage message{"/tactus/ctl/" + command.verb +
                            (command.at == At::bar    ? "/bar"
                             : command.at == At::beat ? "/beat"
                                                      : "")};
  for (const Argument& argument : command.arguments) {
    message.arguments.emplace_back(to_text(argument));
  }
  inject(proto::encode(message), {proto::Host::v4(127, 0, 0, 1), 1});
}

LocalTime World::local_time(const Game& game) const {
  return LocalTime{game.clock_offset + now_ + scaled(now_, game.drift)};
}

Game& World::join(const NetworkPath& network, double drift, const ConnectOptions& options) {
  Game& game = games_.emplace_back(options, random_());
  game.network = network;
  game.drift = drift;
  game.peer = {{proto::Host::v4(192, 0, 2, static_cast<std::uint8_t>(games_.size())), 50'000}};
  at(now_, [this, &game] {
    serve(game);
    draw(game);
  });
  return game;
}

Ticket World::send(Game& game, const Command& command) {
  const Ticket ticket = game.session.send(command, local_time(game));
  serve(game);
  return ticket;
}

void World::carry(Game& game, bool to_game, const proto::Bytes& bytes) {
  const NetworkPath& network = game.network;
  if (recording && !to_game) recorded.push_back(bytes);
  for (int copies = uniform() < network.duplicates ? 2 : 1; copies > 0; --copies) {
    if (game.cut_off || uniform() < network.loss) continue;
    TrueTime arrival = now_ + network.delay + scaled(network.jitter, 2 * uniform() - 1);
    if (to_game && network.clump > 0s) arrival += network.clump - arrival % network.clump;
    if (to_game) {
      at(arrival, [this, &game, bytes] {
        game.session.receive(bytes, local_time(game));
        serve(game);
      });
    } else {
      at(std::max(arrival, stalled_until_),
         [this, &game, bytes, arrived = DaemonTime{arrival + daemon_offset_}] {
           if (now_ < stalled_until_) return;
           server_->receive({bytes, game.peer, std::min(arrived, daemon_time())}, daemon_time());
           turn();
         });
    }
  }
}

void World::serve(Game& game) {
  const LocalTime time = local_time(game);
  for (const proto::Bytes& datagram : game.session.advance(time)) {
    ++game.datagrams_sent;
    carry(game, false, datagram);
  }
  const View& view = game.session.view();
  for (const Timeline& timeline : view.history) {
    game.knew_in_time.try_emplace({view.boot, timeline.epoch}, view.clock.forward(time) < timeline.since);
  }
  if (!game.locked_at && game.session.sync(time).lock == Lock::locked) game.locked_at = now_;

  const TrueTime wake = now_ + std::max<Duration>(game.session.next_wake() - time, 0s) + 100us;
  if (game.wake > now_ && game.wake <= wake) return;
  game.wake = wake;
  at(wake, [this, &game, wake] {
    if (game.wake == wake) serve(game);
  });
}

void World::draw(Game& game) {
  const Frame before = game.playhead.frame();
  game.view = game.session.view();
  const Frame& frame = game.playhead.poll(game.view, local_time(game));
  for (const Event& event : frame.events) {
    game.seen.push_back(
        seen_of(game.view.boot, event, now_ + scaled(event.due - frame.time, 1 / (1 + game.drift))));
  }
  if (on_poll) on_poll(game);
  game.session.forget_cues(game.view.boot, game.playhead.last_cue());
  // Drawing glides, so it can pass a jump a moment before or after the event.
  if (frame.position < before.position) {
    at(now_ + 600ms, [&game, time = now_] {
      const auto accounts = [&](const Seen& seen) {
        return seen.event.type == EventType::jump && seen.due > time - 2500ms;
      };
      if (std::ranges::none_of(game.seen, accounts)) ++game.steps_back;
    });
  }
  at(now_ + game.frame_time, [this, &game] { draw(game); });
}

}  // namespace tactus::sim
