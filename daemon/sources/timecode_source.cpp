// The set list's songs, where another machine's LTC or MIDI timecode says that they are.
#include <utility>

#include "daemon/sources/chasing_source.hpp"
#include "daemon/sources/makers.hpp"
#include "daemon/timecode/mtc_reader.hpp"
#include "lib/chase/landing.hpp"

namespace tactus {
namespace {

using namespace std::chrono_literals;

/// Timecode this long before a song's start is its lead-in.
constexpr Duration longest_lead_in = 60s;
/// It takes up to three frames to read where timecode has started.
constexpr Duration time_to_read = 130ms;

class TimecodeSource final : public ChasingSource {
 public:
  TimecodeSource(SourceKind kind, const SourceStart& start)
      : ChasingSource(start, "timecode", start.settings.coast),
        kind_(kind),
        origin_(start.timing.horizon.now) {}

  void read_ltc(const LtcFrame& frame, const Horizon& horizon) override {
    for (const TimecodeReading& reading : ltc_.read(frame)) follow(reading, horizon);
  }

  void read_midi(proto::ByteView message, StreamTime time, const Horizon& horizon) override {
    const auto reading = kind_ == SourceKind::mtc ? mtc_.read(message, time) : std::nullopt;
    if (!reading) return;
    located_.reset();
    // A sender that jumps as it plays says where to, and runs on. That is no pause.
    if (!reading->runs && latest_ && latest_->runs && !is_near_latest(*reading)) {
      located_ = reading;
    } else {
      follow(*reading, horizon);
    }
  }

  void advance(const Horizon& horizon) override {
    if (located_ && horizon.now - located_->time > time_to_read)
      follow(*std::exchange(located_, std::nullopt), horizon);
    ChasingSource::advance(horizon);
  }

  SourceNeeds needs() const override {
    const bool ltc = kind_ == SourceKind::ltc;
    return {.input = ltc ? std::optional{origin_} : std::nullopt, .ltc = ltc, .midi = !ltc, .charts = true};
  }
  SourceStatus status() const override { return {.kind = kind_, .timecode = latest_}; }

 private:
  static Position position_in(const Track& track, const TimecodeReading& reading) {
    constexpr Duration day = 24h;
    const Position position = FrameScale{track.timecode, reading.rate}.position_at(reading.frames);
    if (position < Position{-longest_lead_in}) return position + day;
    return position >= Position{day - longest_lead_in} ? position - day : position;
  }

  bool is_near_latest(const TimecodeReading& reading) const {
    return latest_ && std::abs(reading.frames - latest_->frames) <= 2;
  }

  /// The song that started last, unless that is over and another is about to start.
  std::size_t song_at(const TimecodeReading& reading) const {
    const auto rank = [&](std::size_t index) {
      const Song& song = songs().listed(index).song;
      const Position position = position_in(song.track, reading);
      const int kind = position < Position{} ? 1 : position <= song.end.value_or(position) ? 0 : 2;
      return std::pair{kind, std::chrono::abs(position.time_since_epoch())};
    };
    std::size_t best = 0;
    for (std::size_t index = 1; index < songs().size(); ++index)
      best = rank(index) < rank(best) ? index : best;
    return best;
  }

  void follow(TimecodeReading reading, const Horizon& horizon) {
    // A full frame is rounded down, which must not pass for a step back.
    if (!reading.runs && is_near_latest(reading)) reading.frames = std::max(reading.frames, latest_->frames);
    if (songs().size() > 0) choose_song(song_at(reading), horizon);
    const Position position = position_in(newest().track, reading);
    // LTC that is off its speed can be taken for another rate at first. Putting that right is no jump back.
    if (latest_ && latest_->rate != reading.rate && reading.time - latest_->time < 3 * time_to_read) {
      const Duration back = position_in(newest().track, *latest_) - position;
      if (back >= Duration{} && back < 2 * time_to_read) return;
    }
    const auto before = std::exchange(latest_, reading);

    const Chart* chart = newest().chart.get();
    const Position end = songs().playing().song.end.value_or(Position::max() - 1h);
    if (chart && position > end + longest_lead_in) {
      warn("the timecode is in hour " +
           std::to_string(label_of(std::llround(reading.frames), reading.rate).hour()) +
           ", where there is no song; this one starts at " + to_string(newest().track.timecode));
    }
    // Whatever runs on after a song is no part of it.
    if (chart && chart->length && position > end + time_to_read) return;

    if (before && reading.runs && reading.time - before->time > 2 * time_to_read) {
      // After a gap, it has played on or stood still. Anything else is a jump, whose cues were never passed.
      const Duration step = position - position_in(newest().track, *before);
      const Duration played = scaled(reading.time - before->time, newest().speed);
      const bool stood = step > -time_to_read && step < 2 * time_to_read;
      if (std::chrono::abs(step - played) > time_to_read) {
        stood ? report({position - step, 0.0}, reading.time - std::max(step, Duration{}), horizon)
              : jump_to(landing_of(newest(), position, time_to_read), horizon);
      }
    }
    report({position, reading.runs ? std::nullopt : std::optional{0.0}}, reading.time, horizon);
  }

  SourceKind kind_;
  StreamTime origin_;
  LtcReader ltc_;
  MtcReader mtc_;
  std::optional<TimecodeReading> latest_;
  std::optional<TimecodeReading> located_;
};

}  // namespace

std::unique_ptr<Source> make_timecode_source(SourceKind kind, const SourceStart& start) {
  return std::make_unique<TimecodeSource>(kind, start);
}

}  // namespace tactus
