#include "daemon/recognition/recogniser.hpp"

#include <utility>

#include "lib/time/duration.hpp"

namespace tactus {

using namespace recognition;

namespace {

constexpr std::size_t most_followed = 4;
constexpr std::size_t kept_prints = 12;

/// Whether the two sound the same in every second, as an MP3 does with its WAV.
bool are_copies(const Print& one, const Print& other) {
  constexpr int widest = 10;
  if (std::abs(one.size() - other.size()) > rows_per_second) return false;
  const auto is_same_at = [&](int offset) {
    for (int row = rows_per_second; row + 2 * rows_per_second < one.size(); row += rows_per_second) {
      const int end = row + rows_per_second;
      const double product =
          2.0 * dot(one.row(row).data(), other.row(row + offset).data(), rows_per_second / 2 * row_bands);
      if (product + 1e4 < 0.75 * (one.energy(row, end) + other.energy(row + offset, end + offset)) / 2)
        return false;
    }
    return true;
  };
  for (int offset = -widest; offset <= widest; ++offset) {
    if (is_same_at(offset)) return true;
  }
  return false;
}

}  // namespace

void Recogniser::update(const LibraryEntry& entry) {
  copies_.clear();
  if (entry.marks.empty()) {
    index_.remove(entry.id);
    has_chart_.erase(entry.id);
  } else if (has_chart_.insert_or_assign(entry.id, entry.has_chart).second) {
    index_.add(entry.id, entry.marks);
  }
}

void Recogniser::listen(int rate) {
  framer_.emplace(rate);
  followed_.clear();
  heard_ = {};
  search_at_ = 0;
  fidelity_ = sure_at_ = 0;
}

void Recogniser::feed(std::span<const float> samples, std::vector<Recognition>& results, bool in_haste) {
  framer_->feed(samples, 1, [&](std::span<const float> frame) {
    heard_.add(frame);
    if (heard_.now() % block == 0) results.push_back(step(in_haste));
  });
}

bool Recogniser::is_barred(SongId song) const {
  return std::ranges::count(rejected_, song) > 0 || !has_chart_.contains(song);
}

Recognition Recogniser::step(bool in_haste) {
  for (Followed& one : followed_) one.trace.advance();
  if (!in_haste && heard_.now() >= search_at_) search();
  // Of two in one song, the older looks out for jumps itself.
  std::vector<SongId> songs;
  std::erase_if(followed_, [&](const Followed& one) {
    if (one.trace.is_lost() || is_barred(one.trace.song()) || std::ranges::count(songs, one.trace.song()) > 0)
      return true;
    songs.push_back(one.trace.song());
    return false;
  });
  choose_lead();

  Recognition result{at_seconds(1.0 * heard_.now() / rows_per_second)};
  const auto lead = std::ranges::find(followed_, lead_, &Followed::number);
  // The line may have given way to a microphone.
  if (heard_.now() - sure_at_ > 10 * 60 * rows_per_second) fidelity_ = 0;
  if (lead == followed_.end()) return result;
  result.match = lead->trace.match();
  if (const std::pair now{lead_, result.match->leg}; std::exchange(told_, now) != now) ++leg_;
  result.match->leg = leg_;
  if (result.match->certainty == Match::Certainty::sure) {
    fidelity_ += (lead->trace.likeness() - fidelity_) / (fidelity_ > 0 ? 150 : 1);
    sure_at_ = heard_.now();
  }
  return result;
}

void Recogniser::choose_lead() {
  const auto lead = std::ranges::find(followed_, lead_, &Followed::number);
  const bool has_lead = lead != followed_.end() && lead->trace.is_heard();
  if (!has_lead) lead_ = 0;
  const bool is_sure = has_lead && lead->trace.match().certainty == Match::Certainty::sure;
  Followed* best = nullptr;
  for (Followed& one : followed_) {
    const double to_beat = has_lead ? lead->trace.likeness() + 0.08 : 0.15;
    one.ahead_for = one.trace.is_heard() && one.trace.likeness() > to_beat ? one.ahead_for + 1 : 0;
    // A song that is being blended out does not come back for a loud moment.
    const int needed = !has_lead ? 1 : one.has_led ? 20 : is_sure ? 4 : 1;
    if (one.ahead_for >= needed && (!best || one.trace.likeness() > best->trace.likeness())) best = &one;
  }
  if (!best) return;
  lead_ = best->number;
  best->has_led = true;
}

KnownSong Recogniser::song_of(SongId id) {
  const auto kept = std::ranges::find(prints_, id, &KnownSong::id);
  if (kept == prints_.end()) {
    prints_.push_front({id, std::make_shared<const Print>(read_rows_(id))});
    prints_.resize(std::min(prints_.size(), kept_prints));
  } else {
    prints_.splice(prints_.begin(), prints_, kept);
  }
  return prints_.front();
}

SongId Recogniser::chosen_copy(const KnownSong& song, std::span<const KnownSong> others) {
  const auto rank = [&](SongId id) { return std::pair{!has_chart_.at(id), id}; };
  SongId chosen = song.id;
  for (const KnownSong& other : others) {
    if (rank(other.id) < rank(chosen) && are_copies(*song.print, *other.print)) chosen = other.id;
  }
  if (chosen != song.id) copies_[song.id] = chosen;
  return chosen;
}

void Recogniser::search() {
  constexpr std::size_t most_tried = 3;
  constexpr std::size_t most_alike = 8;
  constexpr double worth_following = 1;
  const bool is_alone =
      std::ranges::any_of(followed_, [](const Followed& one) { return one.trace.likeness() > 0.7; });
  search_at_ = heard_.now() + (is_alone ? 6 : 3) * block;
  // A short query finds a new song soon, and a long one finds it through noise.
  const int frames = ++searches_ % 2 == 0 ? 100 : 225;
  std::vector<Candidate> candidates = index_.find(heard_, frames);
  std::erase_if(candidates,
                [&](const Candidate& one) { return is_barred(one.song) || copies_.contains(one.song); });

  std::size_t tried = 0;
  for (const Candidate& candidate : candidates) {
    if (std::ranges::any_of(followed_,
                            [&](const Followed& one) { return one.trace.song() == candidate.song; }))
      continue;
    if (followed_.size() == most_followed || ++tried > most_tried) break;
    const KnownSong song = song_of(candidate.song);
    Trace trace(heard_, song, candidate.course, frames, fidelity_);
    if (trace.evidence() < worth_following) continue;

    std::vector<KnownSong> alike{song};
    for (const Candidate& other : candidates) {
      if (other.song != song.id && other.votes > 0.75 * candidate.votes && alike.size() < most_alike)
        alike.push_back(song_of(other.song));
    }
    if (chosen_copy(song, alike) != song.id) continue;
    const std::vector<KnownSong> all = alike;
    std::erase_if(alike, [&](const KnownSong& other) { return chosen_copy(other, all) != other.id; });
    trace.find_rivals(alike);
    followed_.push_back({std::move(trace), ++last_number_});
  }
}

}  // namespace tactus
