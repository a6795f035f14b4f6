#include "daemon/library/library.hpp"

#include <fmt/core.h>
#include <tactus/error.hpp>

#include <utility>

#include "daemon/analysis/mono_blocks.hpp"
#include "daemon/media/audio_file.hpp"
#include "daemon/songs/files/load_song.hpp"
#include "lib/files/files.hpp"
#include "lib/import/encoding.hpp"
#include "lib/platform/path.hpp"

namespace tactus {
namespace {

namespace fs = std::filesystem;

struct ScanStopped : std::exception {};

void heed(const std::stop_token& stop) {
  if (stop.stop_requested()) throw ScanStopped{};
}

std::vector<fs::path> whole_paths(std::vector<fs::path> places) {
  for (fs::path& place : places) place = planned_path(place);
  return places;
}

/// A library is known by its first folder.
fs::path cache_folder_for(const std::vector<fs::path>& places, const fs::path& folder) {
  const auto first = std::ranges::find_if(
      places, [](const fs::path& place) { return platform::facts_of(place).is_folder(); });
  if (first == places.end()) throw Error("a library needs a folder of songs");
  return folder.empty() ? folder : folder / "library" / cache_name_of(*first);
}

}  // namespace

Library::Library(const std::vector<fs::path>& places, Hooks hooks, const fs::path& cache)
    : places_(whole_paths(places)), hooks_(std::move(hooks)), cache_(cache_folder_for(places_, cache)) {}

void Library::scan(const std::stop_token& stop) try {
  const LibraryListing listing = list_library(places_);
  for (const std::string& fault : listing.faults) warn_once(fault);
  const bool has_changed = forget_changed(listing);
  read_exports(listing);
  const std::vector<fs::path> waiting = take_up(listing, stop);
  renew_requests();
  hooks_.progress({ready(), waiting.size()});

  for (std::size_t left = waiting.size(); const fs::path& file : waiting) {
    index(file, seen_.at(file), stop);
    hooks_.progress({ready(), --left});
  }
  for (auto& [file, seen] : seen_) {
    if (seen.id && !seen.is_checked && seen.found.charts != 0) check(file, seen, stop);
  }
  if (listing.faults.empty() && !listing.songs.empty() &&
      (!std::exchange(has_tidied_, true) || has_changed)) {
    std::set<fs::path> files;
    for (const auto& [file, seen] : seen_) files.insert(file);
    cache_.keep_only(files);
  }
  if (listing.songs.empty())
    warn_once("the library has no songs: " + printable_path(places_.front()) + " holds no audio");
} catch (const ScanStopped&) {
  return;
}

bool Library::forget_changed(const LibraryListing& listing) {
  std::unique_lock lock(mutex_);
  std::vector<fs::path> gone = std::exchange(spoilt_, {});
  lock.unlock();
  for (const auto& [file, seen] : seen_) {
    const auto found = listing.songs.find(file);
    // A drive that is away for a moment takes no song with it.
    if (found == listing.songs.end() ? listing.faults.empty() : found->second.version != seen.found.version)
      gone.push_back(file);
  }
  for (const fs::path& file : gone) forget(file);
  return !gone.empty();
}

std::vector<fs::path> Library::take_up(const LibraryListing& listing, const std::stop_token& stop) {
  std::vector<fs::path> waiting;
  for (int number = 1; const auto& [file, found] : listing.songs) {
    heed(stop);
    const auto [known, is_new] = seen_.try_emplace(file, Seen{found});
    Seen& seen = known->second;
    seen.number = number++;
    const bool has_other_charts = std::exchange(seen.found, found).charts != found.charts;
    seen.is_checked = seen.is_checked && !has_other_charts;
    if (!is_new && !(has_other_charts && seen.id)) continue;
    recognition::Marks marks = cache_.marks_of(file, found.version);
    if (!marks.empty()) {
      shelve(file, seen, std::move(marks), {});
    } else if (is_new) {
      waiting.push_back(file);
    }
  }
  return waiting;
}

void Library::read_exports(const LibraryListing& listing) {
  if (std::exchange(exports_, listing.exports) == listing.exports) return;
  rekordbox_ = {};
  for (const auto& [file, version] : exports_) {
    try {
      const std::vector<std::string> faults = rekordbox_.add(decode_text(read_file(file, 256)));
      if (!faults.empty())
        hooks_.warn(printable_path(file) + ": " + faults.front() +
                    (faults.size() > 1 ? fmt::format("; and so are {} more", faults.size() - 1) : ""));
    } catch (const Error& error) {
      hooks_.warn(printable_path(file) + ": " + error.what() + "; so it gives no grids or cues");
    }
  }
}

std::size_t Library::ready() {
  const std::scoped_lock lock(mutex_);
  return shelved_.size();
}

void Library::forget(const fs::path& file) {
  const auto seen = seen_.extract(file);
  if (!seen || !seen.mapped().id) return;
  hooks_.update({*seen.mapped().id});
  const std::scoped_lock lock(mutex_);
  shelved_.erase(*seen.mapped().id);
}

void Library::shelve(const fs::path& file, Seen& seen, recognition::Marks marks,
                     recognition::PackedRows rows) {
  if (!seen.id) seen.id = next_id_++;
  const auto request = std::make_shared<const SongRequest>(request_for(file, seen));
  std::unique_lock lock(mutex_);
  shelved_[*seen.id] = {file, seen.found.version, request, std::move(rows)};
  lock.unlock();
  hooks_.update({*seen.id, std::move(marks), seen.found.charts != 0});
}

void Library::index(const fs::path& file, Seen& seen, const std::stop_token& stop) {
  try {
    const auto source = open_audio_file(file);
    if (source->format().length() > longest_song)
      throw Error(printable_path(file) + ": it lasts over 30 minutes, and so is taken for a mix");
    recognition::Printer printer(source->format().rate);
    analysis::for_each_mono_block(*source, [&](std::span<const float> samples, double /*share*/) {
      heed(stop);
      printer.feed(samples);
    });
    recognition::Marks marks = recognition::marks_of(recognition::Print(printer.rows()));
    if (marks.empty()) throw Error(printable_path(file) + ": it is too short");
    // Its grid is found now, so that it loads at once when it is heard.
    check(file, seen, stop);
    recognition::PackedRows rows;
    try {
      cache_.keep(file, seen.found.version, marks, printer.rows());
    } catch (const Error& error) {
      if (!std::exchange(has_failed_to_keep_, true))
        hooks_.warn(std::string("the library will have to be indexed again at the next start: ") +
                    error.what());
      rows = printer.rows();
    }
    shelve(file, seen, std::move(marks), std::move(rows));
  } catch (const std::exception& error) {
    heed(stop);
    hooks_.warn(std::string(error.what()) + "; the library skips it");
  }
}

void Library::check(const fs::path& file, Seen& seen, const std::stop_token& stop) {
  heed(stop);
  seen.is_checked = true;
  const StartStep heeding = [&](std::string_view /*step*/, const fs::path& /*file*/) {
    return [&](double /*share*/) { heed(stop); };
  };
  try {
    for (const std::string& text : load_song(request_for(file, seen), FileAccess({}), heeding).warnings)
      hooks_.warn(text);
  } catch (const std::exception& error) {
    heed(stop);
    hooks_.warn(std::string(error.what()) + "; until that is mended, its song gets only the live beat");
  }
}

SongRequest Library::request_for(const fs::path& file, const Seen& seen) const {
  return {.file = platform::utf8_of(file),
          .staging = {.number = seen.number},
          .silent = true,
          .library = {{seen.found.charts, rekordbox_.chart_of(file)}}};
}

void Library::renew_requests() {
  for (const auto& [file, seen] : seen_) {
    if (!seen.id) continue;
    SongRequest request = request_for(file, seen);
    const std::scoped_lock lock(mutex_);
    auto& known = shelved_.at(*seen.id).request;
    if (known->library != request.library || known->staging != request.staging)
      known = std::make_shared<const SongRequest>(std::move(request));
  }
}

void Library::warn_once(const std::string& text) {
  if (warned_.insert(text).second) hooks_.warn(text);
}

recognition::PackedRows Library::rows_of(SongId song) {
  std::unique_lock lock(mutex_);
  const auto found = shelved_.find(song);
  if (found == shelved_.end()) return {};
  Shelved shelved = found->second;
  lock.unlock();
  if (shelved.rows.empty()) shelved.rows = cache_.rows_of(shelved.file, shelved.version);
  lock.lock();
  if (shelved.rows.empty()) spoilt_.push_back(shelved.file);
  return std::move(shelved.rows);
}

std::shared_ptr<const SongRequest> Library::request_of(SongId song) {
  const std::scoped_lock lock(mutex_);
  const auto found = shelved_.find(song);
  return found == shelved_.end() ? nullptr : found->second.request;
}

}  // namespace tactus
