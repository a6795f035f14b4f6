#include "tests/sim/disk.hpp"

#include "daemon/media/sound.hpp"
#include "daemon/songs/loaded_song.hpp"

namespace tactus::sim {

void Disk::save(const std::string& name, SongFile file) {
  normalize(file.chart);
  auto& [kept, version] = files_[name];
  kept = std::move(file);
  ++version.written;
}

std::optional<FileVersion> Disk::version_of(const std::string& name) const {
  return files_.contains(name) ? std::optional{files_.at(name).second} : std::nullopt;
}

Duration Disk::load_time(const std::string& name) const {
  return files_.contains(name) ? file(name).load_time : Duration{};
}

LoadResult Disk::load(const PrepareSong& job) const {
  const std::string& name = job.request.file;
  if (sets_.contains(name)) {
    LoadedSet set;
    for (SongRequest song : sets_.at(name)) {
      song.staging.number = static_cast<int>(set.size()) + 1;
      set.push_back(std::get<LoadedSong>(load({.request = song})));
    }
    return set;
  }
  if (!files_.contains(name)) return name + ": no such file";
  const SongFile& song = file(name);
  if (!song.fault.empty()) return song.fault;
  LoadedSong loaded = make_loaded_song(
      song.whole_chart(),
      job.before ? job.before->song.sound
                 : std::make_shared<const Sound>(
                       Sound{.stems = {{"Drums"}, {"Bass"}, {.name = "Click", .is_guide = true}}}),
      job.before ? &*job.before : nullptr);
  loaded.warnings = song.warnings;
  stage(loaded, job.request);
  loaded.chart_file = name;
  loaded.chart_version = version_of(name);
  return loaded;
}

}  // namespace tactus::sim
