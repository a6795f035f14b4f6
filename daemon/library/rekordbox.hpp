// The grids and cue points in a collection that rekordbox has exported as XML.
#pragma once

#include <tactus/chart.hpp>

#include <filesystem>
#include <map>

namespace tactus {

class Rekordbox {
 public:
  /// Whether a file that starts so is such an export.
  static bool is_export(std::string_view start);

  /// Adds an export's tracks, and gives a warning for each that is faulty. Throws `Error`, with only the
  /// cause.
  std::vector<std::string> add(std::string_view text);

  /// That of the track whose path ends most like this one, since a collection is often on another machine or
  /// drive. Its times are rekordbox's own. Null if there is none, or several fit equally.
  std::shared_ptr<const Chart> chart_of(const std::filesystem::path& song) const;

 private:
  struct Entry {
    std::string path;  ///< In lower case, as is the key.
    std::shared_ptr<const Chart> chart;
  };
  std::multimap<std::string, Entry> by_name_;
};

}  // namespace tactus
