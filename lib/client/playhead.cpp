#include "lib/client/playhead.hpp"

#include <algorithm>

#include "lib/client/way_ahead.hpp"
#include "lib/time/grid.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// Drawing glides through a correction up to this size, and steps over a larger one.
constexpr Duration largest_glide = 500ms;

bool jumps_between(History history, std::uint32_t from, std::uint32_t to) {
  // A correction can take drawing back into an epoch that it had left.
  if (to < from) std::swap(from, to);
  const auto smooth = std::ranges::count_if(history, [&](const Timeline& timeline) {
    return timeline.epoch > from && timeline.epoch <= to && !timeline.jump;
  });
  return smooth != to - from;
}

}  // namespace

Playhead::Playhead() {
  events_.reserve(max_events);
  cursor_.reserve();
  frame_.tempo = std::make_shared<const TempoMap>();
}

void Playhead::set_offsets(const Offsets& offsets) {
  for (const Duration offset : {offsets.audio, offsets.visual, offsets.input, offsets.song}) {
    if (offset < -2s || offset > 2s) throw Error("an offset may be at most 2 s either way");
  }
  if (offsets.audio + offsets.song - offsets.visual != heard_after() - offsets_.visual) drawn_.reset();
  offsets_ = offsets;
}

void Playhead::reset_counters() {
  frame_.total_beats = frame_.total_bars = 0;
  frame_.elapsed = overcounted_ = {};
}

const Frame& Playhead::poll(const View& view, LocalTime now) {
  events_.clear();
  frame_.on_beat = frame_.on_bar = false;
  if (view.history.empty()) {
    frame_.input.playing = false;
    if (boot_ != view.boot) last_cue_ = 0;
  } else {
    follow_clock(view, now);
    collect_events(view, now);
    draw(view, now);
    frame_.input = song_time(view, now);
  }
  frame_.time = now;
  frame_.events = events_;
  return frame_;
}

void Playhead::follow_clock(const View& view, LocalTime now) {
  const DaemonTime heard = view.clock.forward(now - std::max(heard_after(), Duration{}));
  const Duration step = view.clock.forward(now) - clock_.forward(now);
  clock_ = view.clock;
  if (boot_ != view.boot) {
    boot_ = view.boot;
    last_cue_ = 0;
    const bool owed = view.owed_from && heard - *view.owed_from < longest_wait_for_start;
    cursor_.start(view.history, owed ? std::min(*view.owed_from, heard) : heard);
  } else if (step > longest_catch_up) {
    cursor_.start(view.history, heard);
  } else if (std::chrono::abs(step) > largest_glide) {
    // When either machine has slept, the song is not where the cursor waits for it: that is a jump.
    cursor_.start_ticks(view.history, heard);
  } else {
    return;
  }
  drawn_.reset();
}

void Playhead::collect_events(const View& view, LocalTime now) {
  const DaemonTime heard = view.clock.forward(now - heard_after());
  auto cue =
      std::ranges::upper_bound(view.cues, last_cue_, {}, [](const auto& live) { return live->serial; });
  while (events_.size() < max_events) {
    const bool cue_due = cue != view.cues.end() && (*cue)->time <= heard;
    if (const auto due = cursor_.next(view.history, cue_due ? (*cue)->time : heard)) {
      add_event(view, due->time, due->event);
    } else if (cue_due) {
      add_event(view, (*cue)->time, (*cue)->event(view.history));
      last_cue_ = (*cue++)->serial;
    } else {
      count_time_until(now);
      return;
    }
  }
}

void Playhead::add_event(const View& view, DaemonTime time, Event event) {
  event.due = view.clock.backward(time) + heard_after();
  count_time_until(event.due);
  if (event.type == EventType::state) {
    if (is_ticking(frame_.state)) overcounted_ += counted_until_ - event.due;
    if (frame_.state == State::stopped) reset_counters();
    frame_.state = event.state;
    counted_until_ = event.due;
  } else if (event.type == EventType::beat) {
    frame_.on_beat = true;
    ++frame_.total_beats;
  } else if (event.type == EventType::bar) {
    frame_.on_bar = true;
    ++frame_.total_bars;
  }
  events_.push_back(event);
}

void Playhead::count_time_until(LocalTime time) {
  if (time <= counted_until_) return;
  if (is_ticking(frame_.state)) {
    const Duration repaid = std::min(overcounted_, time - counted_until_);
    overcounted_ -= repaid;
    frame_.elapsed += time - counted_until_ - repaid;
  }
  counted_until_ = time;
  if (counter_period_ && frame_.elapsed >= *counter_period_) {
    const Duration over = frame_.elapsed % *counter_period_;
    reset_counters();
    frame_.elapsed = over;
  }
}

DaemonTime Playhead::smooth_time(const View& view, LocalTime now) const {
  const DaemonTime target = view.clock.forward(now - heard_after() + offsets_.visual);
  if (!drawn_) return target;
  const auto before = std::ranges::find(view.history, drawn_->epoch, &Timeline::epoch);
  if (before == view.history.end() || before->rate == 0) return target;
  // A jump hides any correction.
  const std::uint32_t due = timeline_at(view.history, target).epoch;
  if (due > drawn_->epoch && jumps_between(view.history, drawn_->epoch, due)) return target;

  // How far ahead drawing would be if it ran on undisturbed by what was learnt since the last frame.
  const Duration step = std::max(now - frame_.time, Duration{});
  const Duration ahead = before->time_after(drawn_->run) + step - target;
  if (std::chrono::abs(ahead) > largest_glide) return target;
  // Close the gap by running 2% fast or slow, or more for a wide gap, but never by running backwards.
  const Duration most = scaled(step, std::clamp(to_seconds(std::chrono::abs(ahead)) * 5, 0.02, 1.0));
  return target + ahead - std::clamp(ahead, -most, most);
}

void Playhead::draw(const View& view, LocalTime now) {
  const DaemonTime time = smooth_time(view, now);
  const Timeline& timeline = timeline_at(view.history, time);
  const TempoMap& map = *timeline.tempo;
  const LoopPlace place = timeline.place_at(time);
  Position position = place.position;
  Beats beats = map.beats_at(position);

  // A pause or a tempo change that was learnt late lies a little behind what was drawn. Wait for the song
  // there.
  const bool wrapped = drawn_ && place.pass != (drawn_->epoch == timeline.epoch ? drawn_->pass : 0);
  if (drawn_ && !wrapped && !jumps_between(view.history, drawn_->epoch, timeline.epoch) &&
      frame_.position - position < largest_glide) {
    position = std::max(position, frame_.position);
    if (frame_.beats.value - beats.value < 1) beats = std::max(beats, frame_.beats);
  }
  drawn_ = {timeline.epoch, place.pass, timeline.run_at(time)};

  // A position that is rounded to the nanosecond can fall a hair before its own beat.
  frame_.beat = grid::floor_count(beats.value + 1e-7);
  const BeatPlace in_bar = map.place_of(frame_.beat);
  frame_.position = position;
  frame_.bpm = timeline.bpm_at(position);
  frame_.meter = in_bar.meter;
  frame_.beats = beats;
  frame_.bar = in_bar.bar;
  frame_.beat_in_bar = in_bar.beat_in_bar;
  frame_.beat_phase = std::clamp(beats.value - static_cast<double>(frame_.beat), 0.0, 1.0);
  frame_.bar_phase = (in_bar.beat_in_bar + frame_.beat_phase) / in_bar.beats_in_bar;
  if (frame_.tempo != timeline.tempo) frame_.tempo = timeline.tempo;
  if (frame_.chart != timeline.chart) frame_.chart = timeline.chart;
  frame_.length = timeline.end ? std::optional{timeline.end->time_since_epoch()} : std::nullopt;
  frame_.loop = timeline.loop;
  frame_.counts_in_to = timeline.counts_in({place.pass, position}) ? timeline.entry : std::nullopt;
  DaemonLine heard = view.clock;
  heard.from += heard_after();
  find_way(frame_.way, view.history, timeline, {place.pass, position}, heard);
}

SongTime Playhead::song_time(const View& view, LocalTime stamp) const {
  if (view.history.empty()) return {frame_.position};
  const DaemonTime time = view.clock.forward(stamp - offsets_.input - heard_after());
  const Timeline& timeline = timeline_at(view.history, time);
  LoopPlace place = timeline.place_at(time);
  // Before the very first epoch the song is on its way to its start, and a press can be early for a note
  // there.
  if (time < timeline.since) place.position += timeline.run_at(time);
  return {place.position, timeline.epoch, place.pass, is_ticking(timeline.state), timeline.speed};
}

}  // namespace tactus
