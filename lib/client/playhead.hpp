// Turns a view of the daemon's state into one frame after another.
#pragma once

#include "lib/client/view.hpp"
#include "lib/timeline/event_cursor.hpp"

namespace tactus {

/// Pure logic: it reads no clock. After construction it never allocates. Not thread-safe.
class Playhead {
 public:
  /// A poll gives at most this many events; the rest come with the next.
  static constexpr std::size_t max_events = 4096;

  Playhead();

  /// The frame points into `view`.
  const Frame& poll(const View& view, LocalTime now);
  SongTime song_time(const View& view, LocalTime stamp) const;
  const Frame& frame() const { return frame_; }
  /// The serial of the latest live cue that it has given, of the daemon that it last saw.
  std::uint32_t last_cue() const { return last_cue_; }

  /// Its events come this long after their time.
  Duration heard_after() const { return offsets_.audio + offsets_.song; }
  void set_offsets(const Offsets& offsets);
  void reset_counters();
  void reset_counters_every(std::optional<Duration> period) { counter_period_ = period; }

 private:
  /// What was last drawn, and from which epoch.
  struct Drawn {
    std::uint32_t epoch = 0;
    std::int64_t pass = 0;
    Duration run{};
  };

  void follow_clock(const View& view, LocalTime now);
  void collect_events(const View& view, LocalTime now);
  void add_event(const View& view, DaemonTime time, Event event);
  void count_time_until(LocalTime time);
  DaemonTime smooth_time(const View& view, LocalTime now) const;
  void draw(const View& view, LocalTime now);

  Offsets offsets_;
  std::optional<std::uint64_t> boot_;
  DaemonLine clock_;  ///< As of the last poll.
  EventCursor cursor_;
  std::uint32_t last_cue_ = 0;
  std::vector<Event> events_;
  std::optional<Drawn> drawn_;
  std::optional<Duration> counter_period_;
  LocalTime counted_until_;
  Duration overcounted_{};  ///< Counted past a pause that was learnt late, and owed from the time to come.
  Frame frame_;
};

}  // namespace tactus
