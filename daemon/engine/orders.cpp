// How the engine obeys an order: it checks it, lets it wait for its line if need be, and applies it.
#include <tactus/error.hpp>

#include <algorithm>

#include "daemon/engine/engine.hpp"
#include "lib/text/text.hpp"

namespace tactus {
namespace {

bool changes_source(const Order& order) {
  return order.is<verb::ChangeSource>() || order.is<verb::StartLoadedSong>() ||
         order.is<verb::StartNextSong>();
}

}  // namespace

std::optional<Reply> Engine::obey(const Order& order, const Sender& sender, Duration age, DaemonTime now) {
  try {
    auto reply = accept(order, sender, age, now);
    obey_waiting(now);
    tell_of_songs(now);
    return reply;
  } catch (const Error& error) {
    return Reply{false, error.what()};
  }
}

std::optional<Reply> Engine::accept(const Order& order, const Sender& sender, Duration age, DaemonTime now) {
  if (songs_.hold(order, sender)) return std::nullopt;
  if (order.is<verb::Go>()) return go(order, sender, age, now);
  const Horizon soon = horizon(now);
  check(order, soon);
  if (const auto* play = std::get_if<verb::PlaySound>(&order.value); play && !play->sound) {
    one_shots_.open(order, sender);
    return std::nullopt;
  }
  const bool waits = waiting_.must_wait(order);
  if (waits || order.verb->is(Verb::for_source) || changes_source(order) || order.is<verb::Load>())
    waiting_.check_room(order, soon);
  supersede(order);
  if (order.is<verb::Load>()) {
    songs_.load(order, sender, source_->needs().charts);
    return std::nullopt;
  }
  waits ? waiting_.add(order, soon) : apply(order, {soon, {}, age}, now);
  return Reply{true, {}};
}

void Engine::check(const Order& order, const Horizon& horizon) const {
  if (order.is<verb::ReportPosition>() && !source_->needs().charts)
    throw Error(
        "position needs a daemon that follows one: start `tactus follow position`, or send `source "
        "position`");
  if (order.verb->is(Verb::for_source)) source_->check(order, horizon);
  outputs_.check(order.value);
  if (const auto* fade = std::get_if<verb::Fade>(&order.value)) fader_of(*fade);
  if (order.is<verb::PlaySound>() && needs_input())
    throw Error("sound needs the output device, and the input is open");
  if (order.is<verb::StartNextSong>() && !songs_.standing_by())
    throw Error(songs_.size() > 0 ? "the set list is over: no song stands by"
                                  : "no song stands by: go needs a set list");
  const auto* change = std::get_if<verb::ChangeSource>(&order.value);
  if (change && change->kind == SourceKind::song && !songs_.has_song() && !songs_.loading())
    throw Error("there is no song: load one first");
}

/// The newest word on what is to play wins, from the moment at which it is given.
void Engine::supersede(const Order& order) {
  if (const auto* change = std::get_if<verb::ChangeSource>(&order.value)) {
    songs_.note_source(change->kind);
    waiting_.forget_if([&](const Order& waiting) {
      return waiting.is<verb::ChangeSource>() || waiting.is<verb::StartNextSong>() ||
             (waiting.is<verb::StartLoadedSong>() && !songs_.loading());
    });
  } else if (order.is<verb::Load>()) {
    waiting_.forget_if(changes_source);
  } else if (order.is<verb::StartNextSong>()) {
    songs_.cancel("a go came before the song had started");
    waiting_.forget_if(changes_source);
  } else if (order.is<verb::Stop>()) {
    one_shots_.cancel(nullptr);
    songs_.cancel("a stop came before the song had loaded");
    waiting_.forget_if([](const Order& waiting) { return waiting.is<verb::StartLoadedSong>(); });
  }
}

void Engine::apply(const Order& order, const Timing& timing, DaemonTime now) {
  const bool was_ticking = is_ticking(schedule_.newest().state);
  const StreamTime time = timing.line ? timing.line->time : timing.horizon.now;
  std::visit(
      Overloaded{
          [&](const verb::StartLoadedSong&) {
            const State state = schedule_.newest().state;
            const bool paused =
                state == State::paused || (state == State::stopped && settings_.sources.transport.paused);
            const bool stays = source_->needs().charts && !(songs_.loading() && songs_.loading()->wants_song);
            begin_source(stays ? source_->status().kind : SourceKind::song, paused && !stays, timing, now);
          },
          [&](const verb::StartNextSong&) { start_next_song(false, timing, now); },
          [&](const verb::StandBy& song) {
            songs_.stand_by(song);
            cue_if_idle(now);
          },
          [&](const verb::Fade& change) { fade(change, timing); },
          [&](const verb::PlaySound& sound) { play_sound(sound, timing); },
          [&](const verb::KeepPitch& keep) {
            planner_.keep_pitch(keep.on);
            if (std::exchange(settings_.keeps_pitch, keep.on) != keep.on && schedule_.newest().speed != 1)
              planner_.rejoin();
          },
          [&](const verb::ChangeSource& change) { change_source(change.kind, timing, now); },
          [&](const verb::FireCue& cue) {
            schedule_.fire(cue.id, cue.arguments, timing);
            outputs_.shared_addresses().add_live_cue(cue.id, cue.arguments);
          },
          [&](const verb::ChangeVolume& volume) {
            settings_.volume = volume.gain;
            actions_.sounds.emplace_back(
                SetVolume{static_cast<float>(volume.gain), clock_.running() ? clock_.frame_at(time) : 0});
          },
          [&](const verb::SetClick& click) { planner_.set_click(settings_.click = click.on, time); },
          [&](const verb::Cancel&) { cancel(order); },
          [&](const auto&) {
            if (order.verb->is(Verb::for_source)) return source_->obey(order.value, timing);
            outputs_.obey(order.value,
                          timing.line ? std::optional{clock_.line().forward(time)} : std::nullopt, now);
            if (order.is<verb::StartPhrase>()) source_->pin_phrase(outputs_.phrase_bar());
          }},
      order.value);

  if (order.is<verb::Play>()) songs_.note_play();
  if (order.is<verb::Pause>()) songs_.note_pause(was_ticking);
  if (!order.is<verb::Stop>()) return;
  if (clock_.running())
    actions_.sounds.emplace_back(
        Hush{clock_.frame_at(timing.line ? time : time + timing.horizon.next_buffer)});
  // A song that still waits to start was asked for after this stop.
  waiting_.forget_if([](const Order& waiting) { return !waiting.is<verb::StartLoadedSong>(); });
}

void Engine::cancel(const Order& order) {
  const auto waits_to_start = [this] {
    return std::ranges::any_of(waiting_.entries(), [](const auto& entry) {
      return entry.order.template is<verb::StartLoadedSong>();
    });
  };
  const bool waited = waits_to_start();
  const bool found = waiting_.cancel(order) + (one_shots_.cancel(&order) ? 1 : 0) > 0;
  const bool load =
      waited && !waits_to_start() ? songs_.cancel("the load was cancelled") : songs_.obey_cancel(order);
  if (!found && !load) throw order.nothing_to_cancel();
}

void Engine::change_source(SourceKind kind, const Timing& timing, DaemonTime now) {
  // A load that is under way makes its song the source by itself.
  if (kind == SourceKind::song && songs_.loading()) return;
  if (kind != source_->status().kind || (kind == SourceKind::song && songs_.has_called_song()))
    begin_source(kind, false, timing, now);
}

void Engine::begin_source(SourceKind kind, bool paused, const Timing& timing, DaemonTime now,
                          std::optional<Position> start, Duration overlap) {
  SetList::Next next = takes_song(kind) ? songs_.take_next() : SetList::Next{};
  if (!next.entrance.start) next.entrance.start = start;
  source_ = make_source(kind, {schedule_, settings_.sources, std::move(next.song), paused || next.paused,
                               timing, next.entrance, songs_});
  planner_.begin_song(schedule_.newest().epoch, overlap);
  faded_out_at_.reset();
  tail_cues_.clear();
  outputs_.forget_live_values();
  waiting_.forget_if([&](const Order& waiting) {
    if (!waiting.verb->is(Verb::for_source) && !waiting.is<verb::Fade>()) return false;
    warnings_.add(in_quotes(waiting.words) + " was dropped: the music changed before its line", now);
    return true;
  });
  for (const SetList::HeldOrder& held : next.held_orders) answer_later(held, now);
}

void Engine::answer_later(const SetList::HeldOrder& held, DaemonTime now) {
  try {
    actions_.replies.emplace_back(held.sender.request, accept(held.order, held.sender, {}, now).value());
  } catch (const Error& error) {
    actions_.replies.push_back({held.sender.request, {false, error.what()}});
  }
}

void Engine::obey_waiting(DaemonTime now) {
  if (waiting_.entries().empty()) return;
  waiting_.advance(horizon(now), [&](const Order& order, const Timing& timing) {
    try {
      check(order, timing.horizon);
      apply(order, timing, now);
    } catch (const Error& error) {
      warnings_.add(in_quotes(order.words) + " failed on its line: " + error.what(), now);
    }
  });
}

void Engine::prepared(std::uint64_t job, LoadResult result, DaemonTime now) {
  if (one_shots_.has(job)) {
    if (const auto held = one_shots_.opened(job, std::move(result))) answer_later(*held, now);
    return;
  }
  for (LoadedSong& song : songs_in(result)) look_over(song);
  const SetList::Outcome outcome = songs_.prepared(job, std::move(result), now);
  if (outcome == SetList::Outcome::edited) source_->edit_song(songs_.playing().song, horizon(now));
  if (outcome == SetList::Outcome::opened) {
    loop_the_list();
    cue_if_idle(now);
  }
  if (outcome != SetList::Outcome::start) return;
  Order start = songs_.loading()->order;
  start.value = verb::StartLoadedSong{};
  waiting_.must_wait(start) ? waiting_.add(start, horizon(now)) : apply(start, {horizon(now)}, now);
}

}  // namespace tactus
