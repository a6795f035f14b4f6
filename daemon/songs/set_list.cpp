#include "daemon/songs/set_list.hpp"

#include <utility>

#include "lib/text/text.hpp"
#include "lib/text/words.hpp"

namespace tactus {
namespace {

/// As many as a reply can hold.
std::string warnings_of(std::span<const LoadedSong> songs) {
  constexpr std::size_t most_bytes = 16'000;
  std::string text;
  for (const LoadedSong& song : songs) {
    if (text.size() > most_bytes) return text + "\nlater songs may have warnings too";
    for (const std::string& warning : song.warnings) text += (text.empty() ? "" : "\n") + warning;
  }
  return text;
}

}  // namespace

SetList::SetList(LoadedSong first, Actions& actions, Warnings& warnings, DaemonTime now)
    : actions_(actions), warnings_(warnings), playing_(slot_for(std::move(first), now)) {}

SetList::SharedSlot SetList::slot_for(LoadedSong loaded, DaemonTime now) {
  for (const std::string& warning : loaded.warnings) warnings_.add(warning, now);
  if (loaded.document) published_.push_back({loaded.song.chart, loaded.document, loaded.tempo_hash});
  if (const std::string& file = loaded.chart_file.empty() ? loaded.audio_file : loaded.chart_file;
      !file.empty() && !loaded.request.library)
    last_file_ = file;
  const auto version = loaded.chart_version;
  return std::make_shared<Slot>(Slot{std::move(loaded), version, version});
}

SetList::Slot* SetList::slot_with(std::uint64_t Slot::* field, std::uint64_t job) {
  const auto has_it = [&](const SharedSlot& slot) { return slot && (*slot).*field == job; };
  if (has_it(playing_)) return playing_.get();
  if (has_it(called_)) return called_.get();
  if (has_it(recognised_)) return recognised_.get();
  const auto listed = std::ranges::find_if(list_, has_it);
  return listed == list_.end() ? nullptr : listed->get();
}

void SetList::retire(SharedSlot slot) {
  if (!slot || slot.use_count() > 1) return;
  if (slot->reload != 0) actions_.song_jobs.emplace_back(AbandonJob{slot->reload});
  actions_.retired.push_back(std::move(slot));
}

void SetList::open(LoadedSet songs, DaemonTime now) {
  retire(std::exchange(called_, nullptr));
  const auto before = std::exchange(origin_, songs.front().list);
  std::vector<SharedSlot> old = std::exchange(list_, {});
  for (LoadedSong& song : songs) list_.push_back(slot_for(std::move(song), now));
  const std::size_t old_next = std::exchange(next_, 0);
  if (before && is_reopening_) keep_place(old, old_next);
  for (SharedSlot& slot : old) retire(std::move(slot));
  ++edition_;
}

void SetList::keep_place(const std::vector<SharedSlot>& old, std::size_t old_next) {
  // A song that is listed twice is told by which of its turns it is.
  const auto new_place = [&](std::size_t index) -> std::optional<std::size_t> {
    if (index >= old.size()) return std::nullopt;
    const auto is_it = [&](const SharedSlot& slot) {
      return is_same_song(slot->loaded.request, old[index]->loaded.request);
    };
    auto earlier = std::ranges::count_if(std::span(old).first(index), is_it);
    std::optional<std::size_t> place;
    for (std::size_t i = 0; i < list_.size() && earlier >= 0; ++i) {
      if (!is_it(list_[i])) continue;
      place = i;
      --earlier;
    }
    return place;
  };
  const auto was = static_cast<std::size_t>(std::ranges::find(old, playing_) - old.begin());
  const auto place = has_played_ ? new_place(was) : std::nullopt;
  if (place && (old_next == was + 1 || (repeats_ && old_next == 0 && was + 1 == old.size()))) {
    next_ = *place + 1;
  } else if (has_played_ || old_next > 0) {
    next_ = new_place(old_next).value_or(place ? *place + 1 : std::min(old_next, list_.size()));
  }
  if (repeats_) next_ %= list_.size();
  if (!has_played_ || was == old.size()) return;
  // What plays keeps its chart and its timecode, and takes its new number and what is to follow it.
  LoadedSong& playing = playing_->loaded;
  playing.song.track.number = playing.request.staging.number = place ? static_cast<int>(*place) + 1 : 0;
  if (!place) return;
  playing.request = list_[*place]->loaded.request;
  retire(std::exchange(list_[*place], playing_));
}

const LoadedSong* SetList::standing_by() const {
  if (called_ && !loading_) return &called_->loaded;
  return next_ < list_.size() ? &list_[next_]->loaded : nullptr;
}

void SetList::stand_by(const verb::StandBy& order) {
  if (list_.empty()) throw Error("there is no set list: play or load one first");
  const auto count = std::ssize(list_);
  std::ptrdiff_t index = static_cast<std::ptrdiff_t>(next_) + order.step;
  if (order.step == 0) {
    const auto titled = [&](auto matches) {
      return std::ranges::find_if(list_,
                                  [&](const SharedSlot& slot) {
                                    return matches(slot->loaded.song.chart->title, order.song);
                                  }) -
             list_.begin();
    };
    const double number = parse_number(order.song).value_or(0);
    const bool is_number =
        number >= 1 && number <= static_cast<double>(count) && number == std::floor(number);
    index = is_number ? static_cast<std::ptrdiff_t>(number) - 1 : titled(same_word);
    if (index == count && !parse_number(order.song)) index = titled(contains_word);
    if (index == count)
      throw Error("the set list has no song " + in_quotes(order.song) + "; its numbers go from 1 to " +
                  std::to_string(count));
  } else if (repeats_) {
    index = (index + count) % count;
  } else if (index < 0 || index >= count) {
    throw Error(order.step < 0 ? "the first song stands by already"
                               : "there is no later song in the set list");
  }
  next_ = static_cast<std::size_t>(index);
  if (!loading_) retire(std::exchange(called_, nullptr));
}

void SetList::call_next() {
  if (!called_ && next_ < list_.size()) called_ = list_[next_];
}

void SetList::note_start() {
  if (is_cued()) next_ = repeats_ ? (next_ + 1) % list_.size() : next_ + 1;
  has_played_ = true;
}

void SetList::load(Order order, const Sender& sender, bool silent) {
  std::get<verb::Load>(order.value).request.silent = silent;
  cancel("a later load took its place");
  loading_ = {order, sender, ++last_job_, "opening"};
  PrepareSong job{last_job_, std::get<verb::Load>(order.value).request, sender.peer};
  is_reopening_ = job.request.file == SongRequest::own_list;
  if (is_reopening_) {
    job.request = origin_ ? *origin_ : SongRequest{};
    job.request.silent = silent;
    if (job.request.file.empty()) job.request.file = SongRequest::own_list;
    job.rights = list_.empty() ? Rights{} : list_.front()->loaded.rights;
  }
  actions_.song_jobs.emplace_back(std::move(job));
}

bool SetList::cancel(const std::string& cause) {
  if (!loading_) return false;
  if (loading_->job != 0) {
    actions_.song_jobs.emplace_back(AbandonJob{loading_->job});
    actions_.replies.push_back({loading_->sender.request, {false, cause}});
  } else {
    retire(std::exchange(called_, nullptr));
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
  loading_->takes_source = takes_song(kind);
  if (loading_->takes_source) return;
  fail_held_orders("the source changed before the song started");
  if (loading_->job == 0) loading_.reset();
}

const LoadedSong* SetList::recognised(const SongRequest& request) {
  const LoadedSong* known =
      recognised_ && recognised_->loaded.request.file == request.file ? &recognised_->loaded : nullptr;
  if (request.file != sought_.file || request.library != sought_.library) {
    if (seeking_ != 0) actions_.song_jobs.emplace_back(AbandonJob{seeking_});
    sought_ = request;
    seeking_ = ++last_job_;
    // A song whose charts have changed keeps the keys of its cues.
    actions_.song_jobs.emplace_back(
        PrepareSong{seeking_, request, {.is_daemon = true}, known ? std::optional{*known} : std::nullopt});
  }
  return known;
}

const Song* SetList::song_with(const std::shared_ptr<const Chart>& chart) const {
  for (const Slot* slot : {playing_.get(), recognised_.get()}) {
    if (slot && chart && slot->loaded.song.chart == chart) return &slot->loaded.song;
  }
  return nullptr;
}

void SetList::report(std::uint64_t job, std::string step, double progress) {
  if (!loading_ || loading_->job != job) return;
  if (step != loading_->step)
    actions_.lines.push_back(step + " of " +
                             printable(std::get<verb::Load>(loading_->order.value).request.file));
  loading_->step = std::move(step);
  loading_->progress = progress;
}

SetList::Outcome SetList::reloaded(Slot& slot, LoadResult result, DaemonTime now) {
  slot.reload = 0;
  if (const auto* fault = std::get_if<std::string>(&result)) {
    warnings_.add(*fault + "; playing on with the chart as it was", now);
    return Outcome::nothing;
  }
  SharedSlot other = slot_for(std::get<LoadedSong>(std::move(result)), now);
  std::swap(slot, *other);
  retire(std::move(other));
  ++edition_;
  actions_.lines.push_back("reloaded " + printable(slot.loaded.chart_file));
  return &slot == playing_.get() ? Outcome::edited : Outcome::nothing;
}

SetList::Outcome SetList::prepared(std::uint64_t job, LoadResult result, DaemonTime now) {
  if (Slot* slot = slot_with(&Slot::reload, job)) return reloaded(*slot, std::move(result), now);
  if (job == seeking_) {
    seeking_ = 0;
    if (auto* song = std::get_if<LoadedSong>(&result)) {
      retire(std::exchange(recognised_, slot_for(std::move(*song), now)));
    } else {
      warnings_.add("a song was recognised, but its cues cannot run: " + std::get<std::string>(result), now);
    }
    return Outcome::nothing;
  }
  if (!loading_ || loading_->job != job) {
    actions_.retired.push_back(std::make_shared<const LoadResult>(std::move(result)));
    return Outcome::nothing;
  }

  auto* song = std::get_if<LoadedSong>(&result);
  auto* set = std::get_if<LoadedSet>(&result);
  if (song && !loading_->takes_source)
    song->warnings.emplace_back(
        "the source changed while the song was loading: it stands by for `source song`");
  const Reply reply{song || set, song || set ? warnings_of(songs_in(result)) : std::get<std::string>(result)};
  loading_->job = 0;
  if (song) retire(std::exchange(called_, slot_for(std::move(*song), now)));
  if (set) open(std::move(*set), now);
  actions_.replies.emplace_back(loading_->sender.request, reply);
  if (song && loading_->takes_source) return Outcome::start;
  fail_held_orders(set ? "a set list waits for go" : "the load before it failed: " + reply.text);
  loading_.reset();
  return set ? Outcome::opened : Outcome::nothing;
}

SetList::Next SetList::take_next() {
  const Entrance entrance = called_ ? called_->loaded.request.entrance : Entrance{};
  if (called_) {
    retire(std::exchange(playing_, std::exchange(called_, nullptr)));
    has_played_ = false;
  }
  Next next{.song = playing_->loaded.song, .entrance = entrance};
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
  reload(*slot);
}

void SetList::reload(Slot& slot) {
  if (slot.reload != 0) actions_.song_jobs.emplace_back(AbandonJob{slot.reload});
  slot.reload = ++last_job_;
  actions_.song_jobs.emplace_back(
      PrepareSong{last_job_, slot.loaded.request, {}, slot.loaded, slot.loaded.rights});
}

void SetList::take_edit(const SongRequest& song) {
  const auto take = [&](const SharedSlot& slot) {
    if (!slot || !is_same_song(slot->loaded.request, song)) return;
    SongRequest& request = slot->loaded.request;
    request.bpm.reset();
    request.first_beat.reset();
    request.meter.reset();
    reload(*slot);
  };
  take(playing_);
  take(called_);
  std::ranges::for_each(list_, take);
}

void SetList::look_at(const SharedSlot& slot) {
  if (!slot || slot->loaded.chart_file.empty() || slot->look != 0) return;
  slot->look = ++last_job_;
  actions_.song_jobs.emplace_back(LookAtFile{last_job_, slot->loaded.chart_file});
}

void SetList::advance(DaemonTime now) {
  if (now < look_at_) return;
  look_at_ = now + std::chrono::milliseconds{150};
  look_at(playing_);
  look_at(called_);
  look_at(recognised_);
  if (next_ < list_.size()) look_at(list_[next_]);
  // The rest of the list takes turns.
  if (!list_.empty()) look_at(list_[looks_++ / 2 % list_.size()]);
  for (Published& published : published_) {
    if (published.chart.use_count() > 1) continue;
    actions_.retired.push_back(std::move(published.chart));
    actions_.retired.push_back(std::move(published.document));
  }
  std::erase_if(published_, [](const Published& published) { return !published.chart; });
}

}  // namespace tactus
