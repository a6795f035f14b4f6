// The handles that more than one part of the C library uses.
#pragma once

#include <tactus/client.hpp>

#include "lib/c/boundary.hpp"

struct TactusChart {
  struct Draft {
    tactus::Chart chart;
    tactus::TempoPlan plan;
  };

  /// Ends the draft.
  const std::shared_ptr<const tactus::Chart>& finished();

  /// Exactly one of the two is set.
  std::shared_ptr<const tactus::Chart> chart;
  std::unique_ptr<Draft> draft;
};

struct TactusClient {
  tactus::Client client;
  const tactus::Frame* frame = nullptr;  ///< Null until the first poll.
  std::uint64_t polls = 0;
  /// Held so that no other chart can come to have its address.
  std::shared_ptr<const tactus::Chart> chart;
  std::int32_t charts_seen = 0;
  std::string reply;
};

namespace tactus::c {

/// That of a stopped song with no events, which a client has before its first poll.
const Frame& stopped_frame();
const Frame& frame_of(const TactusClient* client);
SongTime song_time_of(const TactusClient* client, double stamp);

/// These take one of the chart's own.
TactusNote to_c(const Chart& chart, const Note& note);
TactusCue to_c(const Chart& chart, const Cue& cue);

}  // namespace tactus::c
