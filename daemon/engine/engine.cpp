#include "daemon/engine/engine.hpp"

#include <utility>

#include "daemon/songs/loaded_song.hpp"
#include "lib/text/text.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// Stamps, clicks and the end of a song are looked after at least this often.
constexpr Duration longest_sleep = 20ms;
constexpr int most_shown_at_once = 256;

/// The drops that cost somebody a cue or a sound.
constexpr std::array<std::pair<Drop, const char*>, 4> losses{
    {{Drop::lost_cue, "cues lost, since an output or a client could not keep up: "},
     {Drop::missed_changes, "clients that were away too long to be given the cues that they missed: "},
     {Drop::message_too_large, "messages that were too large for an output to send: "},
     {Drop::sound_queue_full, "sounds that were not played, since there were too many at once: "}}};

}  // namespace

Engine::Engine(EngineSettings settings, LoadedSong song, DaemonTime now)
    : settings_(std::move(settings)),
      clock_(now),
      schedule_(std::make_shared<const std::vector<Division>>(settings_.divisions)),
      songs_(with_route_warnings(std::move(song), settings_.routes), actions_, warnings_, now),
      planner_(settings_.click, settings_.sources.transport.count_in,
               settings_.routes.ltc().empty() ? std::nullopt : std::optional{settings_.timecode_rate}),
      outputs_(schedule_, actions_, drops_) {
  tactus::check(settings_.sources.transport);
  check_divisions(settings_.divisions);
  planner_.keep_pitch(settings_.keeps_pitch);
  outputs_.configure(settings_.outputs, now);
  outputs_.shared_addresses().add_chart(songs_.playing().song.chart, songs_.playing().chart_file);
  schedule_.set_clock(clock_.line(), {}, false);
}

void Engine::open(Opening opening, DaemonTime now) {
  for (LoadedSong& song : opening.songs) look_over(song);
  if (!opening.songs.empty()) {
    songs_.open(std::exchange(opening.songs, {}), now);
    loop_the_list();
  }
  songs_.stand_by(opening.first);
  songs_.call_next();
  opening_ = std::move(opening);
}

/// A daemon that was to loop its song goes round a set list, and not round the first song of that.
void Engine::loop_the_list() {
  if (std::exchange(settings_.sources.transport.loop, false)) songs_.repeat();
}

/// Adds to its warnings what only this daemon's routes and outputs show.
void Engine::look_over(LoadedSong& song) {
  song = with_route_warnings(std::move(song), settings_.routes);
  SharedAddresses& shared = outputs_.shared_addresses();
  shared.add_chart(song.song.chart, song.chart_file);
  for (std::string& text : shared.advance()) song.warnings.push_back(std::move(text));
}

void Engine::start(DaemonTime now) {
  // No client has to be told yet, so the lead need only let the first samples be decoded.
  Horizon soon = horizon(now);
  soon.lead -= settings_.lead / 2;
  const SourceKind kind = settings_.sources.first;
  const bool waits = settings_.sources.transport.paused || (opening_.waits && !chases(kind));
  begin_source(kind, waits || opening_.position, {soon}, now);
  if (opening_.position) {
    source_->obey(verb::Seek{*opening_.position}, {soon});
    if (!waits) source_->obey(verb::Play{}, {soon});
  }
  shown_.emplace(schedule_, now).want_divisions(settings_.shows_divisions);
}

bool Engine::needs_input() const {
  return source_ ? source_->needs().input.has_value() : starts_with_input(settings_.sources.first);
}

Horizon Engine::horizon(DaemonTime now) const {
  const Duration next_buffer = clock_.running() && !needs_input() ? clock_.reach() + fade_time : Duration{};
  return {clock_.line().backward(now), next_buffer,
          settings_.lead + std::max(next_buffer, outputs_.largest_latency()) + extra_lead_};
}

void Engine::audio_opened(std::string device, int rate) {
  device_ = std::move(device);
  clock_.open(rate);
  actions_.sounds.emplace_back(SetVolume{static_cast<float>(settings_.volume)});
  expected_.reset();
}

void Engine::stamp(const Stamp& stamp) {
  const AudioClock::Change change = clock_.add(stamp);
  if (change == AudioClock::Change::rejoined) {
    planner_.rejoin();
  } else if (change != AudioClock::Change::none) {
    schedule_.set_clock(clock_.line(), clock_.line().backward(stamp.taken),
                        change == AudioClock::Change::moved);
  }
}

void Engine::hear(const Estimate& estimate, DaemonTime now) {
  source_->hear(estimate, clock_.line().backward(now));
  if (const auto input = source_->status().input)
    outputs_.hear({input->levels, input->confidence, input->bar_confidence, input->energy, input->phrase_bar},
                  now);
}

void Engine::follow_link(const LinkTransport& peers, DaemonTime now) {
  const Timeline& timeline = schedule_.newest();
  if (peers.playing == (timeline.rate > 0)) return;
  const Order order = parse_order({peers.playing ? "play" : "stop"});
  Timing timing{horizon(now)};
  try {
    check(order, timing.horizon);
  } catch (const Error& error) {
    return warnings_.add(std::string("a Link peer has started: ") + error.what(), now);
  }
  if (peers.playing) {
    // The music's first bar line is to fall on one of theirs.
    const Position from = timeline.state == State::paused ? timeline.start : songs_.playing().song.origin;
    const bool has_own_bars = !source_->needs().link && (runs_song() || timeline.state == State::paused);
    const Duration upbeat =
        has_own_bars ? scaled(line_at_or_after(*timeline.tempo, At::bar, from).value_or(from) - from,
                              1 / timeline.speed)
                     : Duration{};
    StreamTime start = clock_.line().backward(peers.bar_line) - upbeat;
    while (start < timing.horizon.now + timing.horizon.lead) start += peers.bar;
    timing.line = Moment{start};
  }
  apply(order, timing, now);
}

void Engine::reconfigure(const EngineSettings& settings, DaemonTime now) {
  outputs_.configure(settings.outputs, now);
  settings_.routes = settings.routes;
  planner_.set_ltc(settings_.routes.ltc().empty() ? std::nullopt : std::optional{settings_.timecode_rate});
  if (settings.divisions == settings_.divisions) return;
  settings_.divisions = settings.divisions;
  schedule_.set_divisions(std::make_shared<const std::vector<Division>>(settings.divisions));
}

void Engine::advance(DaemonTime now) {
  obey_waiting(now);
  const Horizon soon = horizon(now);
  end_fade_out(soon);
  follow_on(soon, now);
  fire_tail_cues(soon);
  source_->advance(soon);
  tell_of_songs(now);
  source_->foresee(waiting_, soon);
  if (const auto warning = source_->take_warning()) warnings_.add(*warning, now);
  outputs_.advance(now);
  for (const std::string& text : outputs_.take_warnings(now)) warnings_.add(text, now);
  if (!needs_input()) planner_.advance(schedule_, clock_, soon, actions_);
  schedule_.forget_past(soon.now, &actions_.retired);
  songs_.advance(now);
  show_events(now);
  warn_of_losses(now);
  for (const std::string& text : outputs_.shared_addresses().advance()) warnings_.add(text, now);

  next_wake_ = std::min({now + longest_sleep, outputs_.next_wake(), shown_->tick_time(), shown_->cue_time()});
  if (const auto wake = waiting_.next_wake(soon))
    next_wake_ = std::min(next_wake_, clock_.line().forward(*wake));
}

void Engine::show_events(DaemonTime now) {
  for (int count = 0; count < most_shown_at_once; ++count) {
    const auto due = shown_->next(schedule_, now);
    if (!due) return;
    if (now - due->time <= Output::latest_tick || due->event.type > EventType::division)
      actions_.shown.push_back(due->event);
  }
  shown_->shed_divisions(schedule_, now);
}

void Engine::warn_of_losses(DaemonTime now) {
  if (now < warn_at_) return;
  for (const auto& [drop, text] : losses) {
    const std::uint64_t more = drops_[drop] - warned_of_[drop];
    if (more == 0) continue;
    warned_of_.count(drop, more);
    warnings_.add(text + std::to_string(more), now);
    warn_at_ = now + 10s;
  }
}

}  // namespace tactus
