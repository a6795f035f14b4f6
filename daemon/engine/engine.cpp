#include "daemon/engine/engine.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// Stamps, clicks and the end of a song are looked after at least this often.
constexpr Duration longest_sleep = 20ms;
constexpr int most_shown_at_once = 256;

/// The drops that cost somebody a cue.
constexpr std::array<std::pair<Drop, const char*>, 3> losses{
    {{Drop::lost_cue, "cues lost, since an output or a client could not keep up: "},
     {Drop::missed_changes, "clients that were away too long to be given the cues that they missed: "},
     {Drop::message_too_large, "messages that were too large for an output to send: "}}};

}  // namespace

Engine::Engine(EngineSettings settings, LoadedSong song, DaemonTime now)
    : settings_(std::move(settings)),
      clock_(now),
      schedule_(std::make_shared<const std::vector<Division>>(settings_.divisions)),
      songs_(std::move(song), actions_, warnings_, now),
      planner_(settings_.click, settings_.sources.transport.count_in),
      outputs_(schedule_, actions_, drops_) {
  tactus::check(settings_.sources.transport);
  check_divisions(settings_.divisions);
  outputs_.configure(settings_.outputs, now);
  outputs_.shared_addresses().add_chart(songs_.playing().song.chart, songs_.playing().chart_file);
  schedule_.set_clock(clock_.line(), {}, false);
}

void Engine::start(DaemonTime now) {
  // No client has to be told yet, so the lead need only let the first samples be decoded.
  Horizon soon = horizon(now);
  soon.lead -= settings_.lead / 2;
  begin_source(settings_.sources.first, settings_.sources.transport.paused, {soon}, now);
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

void Engine::reconfigure(const EngineSettings& settings, DaemonTime now) {
  outputs_.configure(settings.outputs, now);
  if (settings.divisions == settings_.divisions) return;
  settings_.divisions = settings.divisions;
  schedule_.set_divisions(std::make_shared<const std::vector<Division>>(settings.divisions));
}

void Engine::advance(DaemonTime now) {
  obey_waiting(now);
  const Horizon soon = horizon(now);
  source_->advance(soon);
  source_->foresee(waiting_, soon);
  if (const auto warning = source_->take_warning()) warnings_.add(*warning, now);
  outputs_.advance(now);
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
