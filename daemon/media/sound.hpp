#pragma once

#include <vector>

#include "daemon/media/sample_source.hpp"

namespace tactus {

/// A part of a song's sound that is faded and routed by itself.
struct Stem {
  std::string name = "main";
  std::size_t file = 0;       ///< The sound's own, or from 1 one of its `more_files`.
  std::vector<int> channels;  ///< One or two of that file's. With none, all are folded to stereo.
  float gain = 1;
  bool is_guide = false;  ///< A click or the like, which is for the players and does not fade with the song.
  std::optional<int>
      extra;  ///< Its place among the channels after a file's first two, if nobody has named it.

  std::size_t lanes() const { return channels.empty() ? 2 : channels.size(); }
};

/// A song's audio.
struct Sound {
  SourceFactory open;
  SampleSource::Format format;
  std::string title;  ///< From its tags, as is the artist.
  std::string artist;
  std::vector<SourceFactory> more_files;
  std::vector<Stem> stems{Stem{}};                                   ///< By file.
  Duration length = format.rate > 0 ? format.length() : Duration{};  ///< Of the longest file.
};

}  // namespace tactus
