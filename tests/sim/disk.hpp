// Songs as files that take a while to load and can be saved again, for the real set list to work on.
#pragma once

#include <map>

#include "daemon/actions/song_jobs.hpp"

namespace tactus::sim {

struct SongFile {
  Chart chart;
  Duration length{};
  Duration load_time = std::chrono::milliseconds{5};
  std::vector<std::string> warnings;
  std::string fault;  ///< Why it cannot be loaded, if so.

  Chart whole_chart() const {
    Chart whole = chart;
    whole.length = length;
    return whole;
  }
};

class Disk {
 public:
  void save(const std::string& name, SongFile file);
  /// A set list of songs that are saved.
  void save_set(const std::string& name, std::vector<SongRequest> songs) { sets_[name] = std::move(songs); }
  const SongFile& file(const std::string& name) const { return files_.at(name).first; }
  std::optional<FileVersion> version_of(const std::string& name) const;
  Duration load_time(const std::string& name) const;
  LoadResult load(const PrepareSong& job) const;

 private:
  std::map<std::string, std::pair<SongFile, FileVersion>> files_;
  std::map<std::string, std::vector<SongRequest>> sets_;
};

}  // namespace tactus::sim
