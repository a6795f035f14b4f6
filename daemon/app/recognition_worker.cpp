#include "daemon/app/recognition_worker.hpp"

#include <fmt/core.h>

#include <utility>

#include "daemon/platform/clock.hpp"
#include "daemon/platform/process.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_waiting_samples = 1 << 21;
constexpr std::size_t worth_waking = 1024;

}  // namespace

RecognitionWorker::RecognitionWorker(const std::vector<std::filesystem::path>& places, Engine& engine,
                                     Post post)
    : engine_(engine),
      post_(std::move(post)),
      library_(places, hooks()),
      recogniser_([this](const std::stop_token& stop) { recognise(stop); }),
      librarian_([this](const std::stop_token& stop) { keep_library(stop); }) {}

Library::Hooks RecognitionWorker::hooks() {
  return {[this](LibraryEntry entry) {
            const std::scoped_lock lock(mutex_);
            inbox_.entries.push_back(std::move(entry));
            arrived_.notify_one();
          },
          [this](const std::string& line) { post_([=, this] { engine_.warn(line, daemon_now()); }); },
          [this](LibraryProgress progress) { post_([=, this] { tell(progress); }); }};
}

void RecognitionWorker::tell(LibraryProgress progress) {
  if (std::exchange(told_, progress) == progress) return;
  engine_.report_library(progress);
  batch_ = progress.waiting == 0 ? 0 : std::max(batch_, progress.waiting);
  // About ten lines, however many songs there are.
  if (progress.waiting != batch_ && progress.waiting % (batch_ / 10 + 1) != 0) return;
  engine_.actions().lines.push_back(
      fmt::format("library: {} ready{}", progress.ready,
                  progress.waiting > 0 ? fmt::format(", {} to index", progress.waiting) : ""));
}

void RecognitionWorker::keep_library(const std::stop_token& stop) {
  platform::yield_to_other_threads();
  std::mutex mutex;
  std::condition_variable_any never;
  for (std::unique_lock lock(mutex); !stop.stop_requested();) {
    const DaemonTime began = daemon_now();
    library_.scan(stop);
    // A large library is looked over less often, so that this stays near 1% of a core.
    const Duration rest = std::clamp<Duration>(100 * (daemon_now() - began), 5s, 60s);
    never.wait_for(lock, stop, rest, [] { return false; });
  }
}

void RecognitionWorker::start(int rate, StreamTime since) {
  const std::scoped_lock lock(mutex_);
  inbox_.start = {rate, since};
  inbox_.samples.clear();
  inbox_.lost = 0;
}

void RecognitionWorker::feed(std::span<const float> samples) {
  const std::scoped_lock lock(mutex_);
  if (inbox_.samples.size() > most_waiting_samples)
    inbox_.lost += std::ssize(std::exchange(inbox_.samples, {}));
  inbox_.samples.insert(inbox_.samples.end(), samples.begin(), samples.end());
  if (inbox_.samples.size() >= worth_waking) arrived_.notify_one();
}

void RecognitionWorker::reject(std::span<const SongId> songs) {
  if (std::ranges::equal(songs, rejected_)) return;
  rejected_.assign(songs.begin(), songs.end());
  const std::scoped_lock lock(mutex_);
  inbox_.rejected = rejected_;
}

void RecognitionWorker::recognise(const std::stop_token& stop) {
  Recogniser recogniser([this](SongId song) { return library_.rows_of(song); });
  std::pair<int, StreamTime> input;
  Duration skipped{};
  std::int64_t fed = 0;
  for (std::vector<Recognition> results;; results.clear()) {
    std::unique_lock lock(mutex_);
    if (!arrived_.wait(lock, stop, [&] { return !inbox_.samples.empty() || !inbox_.entries.empty(); }) ||
        stop.stop_requested())
      return;
    Inbox inbox = std::exchange(inbox_, {});
    lock.unlock();
    for (const LibraryEntry& entry : inbox.entries) recogniser.update(entry);
    if (inbox.rejected) recogniser.reject(std::move(*inbox.rejected));
    if (inbox.start) std::tie(input, fed) = std::pair{*inbox.start, 0};
    const int rate = input.first;
    if (inbox.start || inbox.lost > 0) {
      recogniser.listen(rate);
      skipped = from_seconds(static_cast<double>(fed += inbox.lost) / rate);
    }
    if (inbox.samples.empty()) continue;
    recogniser.feed(inbox.samples, results, std::ssize(inbox.samples) > rate / 2);
    fed += std::ssize(inbox.samples);
    if (results.empty()) continue;
    Recognition& latest = results.back();
    latest.heard += skipped;
    post_([this, since = input.second, latest,
           song = latest.match ? library_.request_of(latest.match->song) : nullptr] {
      if (engine_.source().needs().input == since) engine_.recognise(latest, song.get(), daemon_now());
    });
  }
}

}  // namespace tactus
