// What a game knows about the music in one frame. Everything here is real-time-safe.
#pragma once

#include <tactus/chart.hpp>
#include <tactus/event.hpp>
#include <tactus/way.hpp>

#include <iterator>
#include <memory>
#include <span>

namespace tactus {

/// Where the song was at some moment. Epoch and pass tell apart its visits to one position.
struct SongTime {
  Position position;
  std::uint32_t epoch = 0;
  std::int64_t pass = 0;
  bool playing = false;  ///< False while paused, stopped or not yet in sync.
  double speed = 1;
};

/// How far off a note or cue is, along the way that the song will take. Negative once it has passed.
struct Distance {
  Duration time{};  ///< Song time.
  Beats beats;
  Quarters scroll;          ///< Its room on the screen, with the chart's changes of scroll and speed.
  bool after_jump = false;  ///< A loop's wrap or a seek comes first.
};

struct Frame;

/// The chart's own notes or cues, in the order in which they will be played. In a loop, one can come more
/// than once. Valid as long as its frame is.
template <class Item>
class Upcoming {
 public:
  class Iterator;

  Upcoming() = default;
  Upcoming(const Frame& frame, std::span<const Item> items, Duration ahead);

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const Item& operator[](std::size_t index) const { return *walk(index).item; }
  const Item& front() const { return (*this)[0]; }
  const Item& back() const { return (*this)[size_ - 1]; }
  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, size_}; }
  /// To that very turn of the item.
  Distance distance(std::size_t index) const;

 private:
  struct Found {
    const Item* item = nullptr;  ///< Null past the end.
    Way::Spot spot;
    std::size_t count = 0;  ///< Of all items, once the walk has passed them.
  };
  Found walk(std::size_t index) const;

  const Frame* frame_ = nullptr;
  std::span<const Item> items_;
  Duration ahead_{};
  std::size_t size_ = 0;
};

template <class Item>
class Upcoming<Item>::Iterator {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the standard library asks for these names.
  using iterator_category = std::forward_iterator_tag;
  using value_type = Item;
  using difference_type = std::ptrdiff_t;
  using pointer = const Item*;
  using reference = const Item&;
  // NOLINTEND(readability-identifier-naming)

  Iterator() = default;
  Iterator(const Upcoming& list, std::size_t index) : list_(list), index_(index) {}
  const Item& operator*() const { return list_[index_]; }
  const Item* operator->() const { return &**this; }
  Iterator& operator++() { return *this = {list_, index_ + 1}; }
  Iterator operator++(int) { return {list_, index_++}; }
  bool operator==(const Iterator& other) const { return index_ == other.index_; }

 private:
  Upcoming list_;
  std::size_t index_ = 0;
};

/// Valid until the next poll, with all that it points to.
struct Frame {
  LocalTime time;  ///< Of the poll.
  State state = State::stopped;

  /// Every event since the last poll, in order, each with its own due time.
  std::span<const Event> events;
  bool on_beat = false;  ///< Whether `events` holds one.
  bool on_bar = false;
  bool on_division(std::string_view name) const;

  /// For drawing: it is smooth, has the visual offset, and runs backwards only at a jump.
  /// The tempo, counts and phases below belong to it.
  Position position;
  Bpm bpm;
  Meter meter;
  Beats beats;
  std::int64_t beat = 0;
  std::int64_t bar = 0;
  int beat_in_bar = 0;
  double beat_phase = 0;  ///< From 0 on the beat towards 1.
  double bar_phase = 0;

  /// The song time of an input made at `time`. A note that this has passed by its last window is missed.
  SongTime input;

  /// Counters. They run on through seeks and loops, and start afresh after a stop or a reset of the counters.
  std::int64_t total_beats = 0;
  std::int64_t total_bars = 0;
  Duration elapsed{};  ///< Time spent playing.

  std::shared_ptr<const TempoMap> tempo;  ///< Never null.
  std::shared_ptr<const Chart> chart;     ///< Null with no chart, or while it is on its way.

  std::optional<Duration> length;  ///< Where the song ends, if it does.
  std::optional<Loop> loop;
  std::optional<Position> counts_in_to;  ///< During a count-in, where the music begins.
  Way way;

  /// The notes or cues that will be played from `position` up to so much later, the end included.
  Upcoming<Note> upcoming_notes(Duration ahead) const;
  Upcoming<Note> upcoming_notes(Beats ahead) const;
  Upcoming<Cue> upcoming_cues(Duration ahead) const;
  Upcoming<Cue> upcoming_cues(Beats ahead) const;

  /// How far off a note or cue is. In a loop these mean the turn that `Way::nearest` gives. To a position
  /// that the song will not reach, they give the distance straight there.
  Duration time_until(Position target) const;
  Beats beats_until(Position target) const;
  Distance distance_to(Position target) const;

  /// When a position or a beat will next sound, as its event's `due` will say. Nothing if the music is at
  /// rest, or will not reach it.
  std::optional<LocalTime> due_at(Position target) const;
  std::optional<LocalTime> due_at(Beats target) const { return due_at(tempo->position_at(target)); }
};

}  // namespace tactus
