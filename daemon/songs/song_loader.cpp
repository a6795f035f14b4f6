#include "daemon/songs/song_loader.hpp"

#include <tactus/error.hpp>

#include <utility>

#include "daemon/songs/song_list.hpp"
#include "lib/time/text.hpp"

namespace tactus {

SongLoader::SongLoader(MediaFolders folders, SongRequest request, SongFiles playing, Results results)
    : folders_(std::move(folders)),
      request_(std::move(request)),
      playing_(std::move(playing)),
      results_(std::move(results)),
      loaded_version_(playing_.chart_version),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void SongLoader::note_folder() {
  const std::filesystem::path& file = playing_.chart.empty() ? playing_.audio : playing_.chart;
  if (!file.empty()) beside_ = file.has_parent_path() ? file.parent_path() : ".";
}

std::string SongLoader::list(std::string_view filter, bool remote) const {
  if (remote || !folders_.all().empty() || beside_.empty()) return list_songs(folders_.all(), true, filter);
  return list_songs({&beside_, 1}, false, filter);
}

void SongLoader::load(std::uint64_t id, SongRequest request) {
  const std::scoped_lock lock(mutex_);
  requests_.emplace_back(id, std::move(request));
  arrived_.notify_one();
}

void SongLoader::run_task(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  arrived_.notify_one();
}

void SongLoader::discard(std::shared_ptr<const void> garbage) {
  run_task([garbage = std::move(garbage)] {});
}

void SongLoader::run(const std::stop_token& stop) {
  const auto progress = [&](std::string_view job, const std::filesystem::path& file) {
    return [&, line = std::string(job) + " of " + printable(file.filename().string())](double) mutable {
      if (stop.stop_requested()) throw Error("the daemon is ending");
      if (!line.empty()) results_.say(std::exchange(line, {}));
    };
  };
  const LoadHooks hooks{progress, results_.say};
  note_folder();
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    arrived_.wait_for(lock, stop, std::chrono::milliseconds{150},
                      [&] { return !requests_.empty() || !tasks_.empty(); });
    const auto tasks = std::exchange(tasks_, {});
    const auto requests = std::exchange(requests_, {});
    lock.unlock();
    for (const auto& task : tasks) task();
    for (const auto& [id, request] : requests) {
      try {
        playing_ = load_song(request, folders_, hooks);
        playing_.loaded.song.id = id;
        request_ = request;
        note_folder();
        loaded_version_ = playing_.chart_version;
        results_.loaded(id, playing_.loaded);
      } catch (const std::exception& error) {
        results_.loaded(id, error.what());
      }
    }
    reload_if_saved(hooks);
  }
}

void SongLoader::reload_if_saved(const LoadHooks& hooks) {
  if (playing_.chart.empty()) return;
  // An editor saves in several steps: wait until the file is there and has stayed the same for a moment.
  const auto version = version_of(playing_.chart);
  if (std::exchange(seen_version_, version) != version || !version || version == loaded_version_) return;
  loaded_version_ = version;
  try {
    playing_ = load_song(request_, folders_, hooks, &playing_);
    results_.reloaded(playing_.loaded);
    results_.say("reloaded " + printable(playing_.chart.string()));
  } catch (const std::exception& error) {
    results_.say(std::string(error.what()) + "; playing on with the chart as it was");
  }
}

}  // namespace tactus
