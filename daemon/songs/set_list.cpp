#include "daemon/songs/set_list.hpp"

#include <utility>

#include "lib/text/text.hpp"

namespace tactus {

SetList::SetList(LoadedSong first, Actions& actions, Warnings& warnings, DaemonTime now)
    : actions_(actions), warnings_(warnings), playing_(slot_for(std::move(first), now)) {}

SetList::Slot SetList::slot_for(LoadedSong loaded, DaemonTime now) {
  for (const std::string& warning : loaded.warnings) warnings_.add(warning, now);
  if (loaded.document) published_.push_back({loaded.song.chart, loaded.document, loaded.tempo_hash});
  if (const std::string& file = loaded.chart_file.empty() ? loaded.audio_file : loaded.chart_file;
      !file.empty())
    last_file_ = file;
  const auto version = loaded.chart_version;
  return {std::move(loaded), version, version};
}

SetList::Slot* SetList::slot_with(std::uint64_t Slot::* field, std::uint64_t job) {
  if (playing_.*field == job) return &playing_;
  return standing_by_ && (*standing_by_).*field == job ? &*standing_by_ : nullptr;
}

void SetList::retire(Slot& slot) {
  if (slot.reload != 0) actions_.song_jobs.emplace_back(AbandonJob{slot.reload});
  actions_.retired.push_back(std::make_shared<const LoadedSong>(std::move(slot.loaded)));
}

void SetList::load(Order order, const Sender& sender, bool silent) {
  std::get<verb::Load>(order.value).request.silent = silent;
  cancel("a later load took its place");
  loading_ = {order, sender, ++last_job_, "opening"};
  actions_.song_jobs.emplace_back(
      PrepareSong{last_job_, std::get<verb::Load>(order.value).request, sender.peer});
}

bool SetList::cancel(const std::string& cause) {
  if (!loading_) return false;
  if (loading_->job != 0) {
    actions_.song_jobs.emplace_back(AbandonJob{loading_->job});
    actions_.replies.push_back({loading_->sender.request, {false, cause}});
  } else {
    retire(*standing_by_);
    standing_by_.reset();
  }
  fail_held_orders("the load before it was cancelled: " + cause);
  loading_.reset();
  return true;
}

bool SetList::obey_cancel(const Order& order) {
  if (!loading_) return false;
  if (order.cancels(loading_->order)) return cancel("the load was cancelled");
  return std::erase_if(loading_->held_orders, [&](const HeldOrder& held) {
           if (!order.cancels(held.order)) return false;
           actions_.replies.push_back({held.sender.request, {false, "it was cancelled"}});
           return true;
         }) > 0;
}

void SetList::fail_held_orders(const std::string& cause) {
  for (const HeldOrder& held : std::exchange(loading_->held_orders, {}))
    actions_.replies.push_back({held.sender.request, {false, cause}});
}

bool SetList::hold(const Order& order, const Sender& sender) {
  if (!loading_ || !loading_->takes_source || !order.verb->is(Verb::follows_load) || sender.client == 0 ||
      sender.client != loading_->sender.client) {
    return false;
  }
  // It undoes a pause of the music that goes on meanwhile.
  if (order.is<verb::Play>() && loading_->interrupted && loading_->held_orders.empty()) return false;
  if (loading_->held_orders.size() == max_held_orders)
    throw Error("too many commands are waiting for the song to load");
  loading_->held_orders.push_back({order, sender});
  return true;
}

void SetList::note_pause(bool was_ticking) {
  if (!loading_) return;
  loading_->paused = true;
  loading_->interrupted = loading_->interrupted || was_ticking;
  std::erase_if(loading_->held_orders, [&](const HeldOrder& held) {
    if (held.order.is<verb::Play>()) actions_.replies.push_back({held.sender.request, {true, {}}});
    return held.order.is<verb::Play>();
  });
}

void SetList::note_play() {
  if (loading_) loading_->paused = loading_->interrupted = false;
}

void SetList::note_source(SourceKind kind) {
  if (!loading_) return;
  loading_->wants_song = kind == SourceKind::song;
  loading_->takes_source = loading_->wants_song || kind == SourceKind::position;
  if (loading_->takes_source) return;
  fail_held_orders("the source changed before the song started");
  if (loading_->job == 0) loading_.reset();
}

void SetList::report(std::uint64_t job, std::string step, double progress) {
  if (!loading_ || loading_->job != job) return;
  if (step != loading_->step)
    actions_.lines.push_back(step + " of " +
                             printable(std::get<verb::Load>(loading_->order.value).request.file));
  loading_->step = std::move(step);
  loading_->progress = progress;
}

SetList::Outcome SetList::prepared(std::uint64_t job, LoadResult result, DaemonTime now) {
  auto* song = std::get_if<LoadedSong>(&result);
  if (Slot* slot = slot_with(&Slot::reload, job)) {
    slot->reload = 0;
    if (!song) {
      warnings_.add(std::get<std::string>(result) + "; playing on with the chart as it was", now);
      return Outcome::nothing;
    }
    retire(*slot);
    *slot = slot_for(std::move(*song), now);
    actions_.lines.push_back("reloaded " + printable(slot->loaded.chart_file));
    return slot == &playing_ ? Outcome::edited : Outcome::nothing;
  }
  if (!loading_ || loading_->job != job) {
    if (song) actions_.retired.push_back(std::make_shared<const LoadedSong>(std::move(*song)));
    return Outcome::nothing;
  }

  Reply reply{song != nullptr, song ? "" : std::get<std::string>(result)};
  loading_->job = 0;
  if (song) {
    if (!loading_->takes_source)
      song->warnings.emplace_back(
          "the source changed while the song was loading: it stands by for `source song`");
    for (const std::string& warning : song->warnings)
      reply.text += (reply.text.empty() ? "" : "\n") + warning;
    if (standing_by_) retire(*standing_by_);
    standing_by_ = slot_for(std::move(*song), now);
  }
  actions_.replies.emplace_back(loading_->sender.request, reply);
  if (song && loading_->takes_source) return Outcome::start;
  fail_held_orders("the load before it failed: " + reply.text);
  loading_.reset();
  return Outcome::nothing;
}

SetList::Next SetList::take_next() {
  const Entrance entrance = standing_by_ ? standing_by_->loaded.request.entrance : Entrance{};
  if (standing_by_) {
    retire(playing_);
    playing_ = std::move(*standing_by_);
    standing_by_.reset();
  }
  Next next{.song = playing_.loaded.song, .entrance = entrance};
  if (loading_ && loading_->job == 0) {
    next.paused = loading_->paused;
    next.held_orders = std::move(loading_->held_orders);
    loading_.reset();
  }
  return next;
}

void SetList::saw_file(std::uint64_t job, std::optional<FileVersion> version) {
  Slot* slot = slot_with(&Slot::look, job);
  if (!slot) return;
  slot->look = 0;
  // An editor saves in several steps: wait until the file is there and has stayed the same for a moment.
  if (std::exchange(slot->seen, version) != version || !version || version == slot->tried) return;
  slot->tried = version;
  if (slot->reload != 0) actions_.song_jobs.emplace_back(AbandonJob{slot->reload});
  slot->reload = ++last_job_;
  actions_.song_jobs.emplace_back(PrepareSong{last_job_, slot->loaded.request, {}, slot->loaded});
}

void SetList::advance(DaemonTime now) {
  if (now < look_at_) return;
  look_at_ = now + std::chrono::milliseconds{150};
  for (Slot* slot : {&playing_, standing_by_ ? &*standing_by_ : nullptr}) {
    if (!slot || slot->loaded.chart_file.empty() || slot->look != 0) continue;
    slot->look = ++last_job_;
    actions_.song_jobs.emplace_back(LookAtFile{last_job_, slot->loaded.chart_file});
  }
  for (Published& published : published_) {
    if (published.chart.use_count() > 1) continue;
    actions_.retired.push_back(std::move(published.chart));
    actions_.retired.push_back(std::move(published.document));
  }
  std::erase_if(published_, [](const Published& published) { return !published.chart; });
}

}  // namespace tactus
