#include "lib/import/cues/sheet_times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lib/import/reading.hpp"
#include "lib/time/frame_label.hpp"
#include "lib/time/grid.hpp"

namespace tactus::importing {
namespace {

double beat_in(std::string_view cell) { return cell.empty() ? 1 : decimal(cell, "the beat"); }

/// Reaper's `5.1.50` is bar 5, beat 1.5.
bool is_reaper_beat(std::string_view cell) {
  return std::ranges::count(cell, '.') == 2 && cell.size() - cell.rfind('.') > 2 &&
         cell.find_first_not_of("0123456789.") == std::string_view::npos;
}

/// Empty for a time that no timecode reads. Timecode is sent at half of a rate over 30.
std::string label_of(const WrittenTime& time, int labels) {
  const bool is_code = time.form == WrittenTime::Form::timecode;
  const double seconds =
      is_code ? static_cast<double>(time.code.minutes * 60 + time.code.seconds) : time.value;
  if (seconds < 0 || seconds >= FrameLabel::seconds_in_day) return {};
  const double frames =
      is_code ? static_cast<double>(time.code.frames) : (seconds - std::floor(seconds)) * labels;
  return to_string(
      FrameLabel{static_cast<int>(seconds), static_cast<int>(frames / std::ceil(labels / 30.0))});
}

}  // namespace

SheetTimes::SheetTimes(const SheetHeader& header, const SheetSettings& settings, const ImportRequest& request,
                       Chart& chart)
    : header_(header), settings_(settings), request_(request), chart_(chart) {
  const auto& rate = header.time.unit.rate;
  if (rate && settings.rate &&
      (rate->labels != settings.rate->labels || rate->slow != settings.rate->slow ||
       (rate->drops && settings.rate->drops && rate->drops != settings.rate->drops))) {
    throw LineError(header.row.line, "the header's frame rate is not the one that is stated above it");
  }
  if (settings.start.empty()) return;
  on_line(settings.start_line, [&] {
    const WrittenTime start = read_time(settings.start, "the start");
    const std::optional<FrameRate> own_rate = unit_of(header.time, {}).rate;
    start_seconds_ = seconds_of(start, {.rate = own_rate});
    chart.timecode_start = label_of(start, own_rate.value_or(FrameRate{30}).labels);
  });
}

Position SheetTimes::start_of(const Row& row) {
  if (!row.cell(header_.time.place).empty()) return time_in(header_.time, row, "the time");
  return bar_and_beat(row.cell(header_.bar.place), beat_in(row.cell(header_.beat.place)), row.line);
}

std::optional<Position> SheetTimes::end_of(const Row& row, Position start) {
  const auto has = [&](const SheetColumn& column) {
    return !is_one_of(row.cell(column.place), {"", "-", "\u2013", "\u2014"});
  };
  if (has(header_.end)) return time_in(header_.end, row, "the end");
  if (has(header_.end_beat) && !has(header_.end_bar))
    throw Error("the end has a beat and no bar: fill in End bar");
  if (has(header_.end_bar))
    return bar_and_beat(row.cell(header_.end_bar.place), beat_in(row.cell(header_.end_beat.place)), row.line);
  if (has(header_.length)) return after_length(row, start);
  return std::nullopt;
}

void SheetTimes::finish() const {
  if (header_.from_reaper && doubts_.only_whole_numbers()) {
    throw LineError(
        header_.row.line,
        "Reaper's whole numbers may be samples, frames or seconds: export with the ruler in "
        "Minutes:Seconds, or head the column Start (48000 Hz), Start (frames, 25 fps) or Start (s)");
  }
  doubts_.report(chart_, !settings_.start.empty());
  if (settings_.song.shapes_tempo() && !chart_.has_tempo)
    warn(chart_, "the tempo settings above the header are not used without a row like BPM,120");
  if (header_.from_reaper && tempo_ && !chart_.has_tempo) {
    warn(chart_,
         "Reaper's bars are counted on the song's tempo map, which may not be the project's: put a row like "
         "BPM,120 above the header, or export with the ruler in Minutes:Seconds");
  }
}

TimeUnit SheetTimes::unit_of(const SheetColumn& column, const Row& row) const {
  TimeUnit unit = column.unit;
  if (const std::string_view format = row.cell(header_.time_format.place); !format.empty()) {
    const auto own = read_time_unit(format);
    if (!own || own->kind >= TimeUnit::Kind::beats)
      throw Error("the time format " + in_quotes(format) + " is not known; export the markers as decimal");
    unit = *own;
  }
  if (settings_.rate && (!unit.rate || (!unit.rate->drops && settings_.rate->drops)))
    unit.rate = settings_.rate;
  return unit;
}

WrittenTime SheetTimes::written_in(const SheetColumn& column, const Row& row, std::string_view what) const {
  const std::string_view cell = row.cell(column.place);
  const WrittenTime time = read_time(cell, what);
  if (!header_.time && time.form == WrittenTime::Form::number && time.value != 0 &&
      column.unit.kind == TimeUnit::Kind::unstated) {
    throw Error(
        in_quotes(cell) +
        " may be seconds, bars or beats: head its column End bar, End (s), Length (beats), Length (bars) "
        "or Length (s)");
  }
  return time;
}

Position SheetTimes::time_in(const SheetColumn& column, const Row& row, std::string_view what) {
  std::string_view cell = row.cell(column.place);
  if (header_.from_reaper && is_reaper_beat(cell)) {
    const std::string_view bar = take_until(cell, '.');
    return bar_and_beat(bar, beat_in(cell), row.line);
  }
  const WrittenTime time = written_in(column, row, what);
  const TimeUnit unit = unit_of(column, row);
  doubts_.note(cell, time, unit, row.line);
  return checked_position(seconds_of(time, unit) - start_seconds_);
}

Position SheetTimes::after_length(const Row& row, Position start) {
  const SheetColumn& column = header_.length;
  const std::string_view cell = row.cell(column.place);
  if (column.unit.kind < TimeUnit::Kind::beats) {
    const WrittenTime length = written_in(column, row, "the length");
    return start + checked_position(seconds_of(length, unit_of(column, row))).time_since_epoch();
  }
  double beats = 0;
  const double from = tempo().beats_at(start).value;
  if (column.unit.kind == TimeUnit::Kind::bars) {
    const std::int64_t bar = tempo().place_of(grid::floor_count(from + 1e-6)).bar;
    const std::int64_t bars = whole(cell, "a length in bars", 0, max_bar);
    beats = static_cast<double>(first_beat_of(bar + bars) - first_beat_of(bar));
  } else {
    beats = decimal(cell, "the length");
  }
  return beats == 0 ? start : tempo().position_at(Beats{from + beats});
}

Position SheetTimes::bar_and_beat(std::string_view bar, double beat, std::size_t line) {
  const std::int64_t number = whole(bar, "the bar", 0, max_bar);
  const std::int64_t first = first_beat_of(number - 1);
  const int beats = tempo().place_of(first).beats_in_bar;
  if (beat < 1 || beat >= beats + 1)
    throw Error(fmt::format("bar {} has no beat {}: it has {}, counted from 1", number, beat, beats));
  const Position time = tempo().position_at(Beats{static_cast<double>(first) + beat - 1});
  if (number == 0 && time < Position{}) throw Error("bar 0 is before the song: bars count from 1");
  if (number == 0 && !std::exchange(has_upbeat_, true))
    warn(chart_, fmt::format("line {}: bars count from 1, so bar 0 is read as the upbeat before that", line));
  return time;
}

std::int64_t SheetTimes::first_beat_of(std::int64_t bar) {
  return grid::floor_count(tempo().beats_at(tempo().quarters_at(BarPosition{bar, {}})).value + 0.5);
}

const TempoMap& SheetTimes::tempo() {
  if (tempo_) return *tempo_;
  if (chart_.has_tempo) return tempo_.emplace(chart_.tempo);
  if (settings_.song.shapes_tempo())
    throw Error("the tempo settings above the header need a starting tempo: add a row like BPM,120");
  if (!request_.song_tempo)
    throw Error(
        "bars need a tempo map: put a row like BPM,120 above the header, or use the sheet with its song, "
        "by --chart or --audio");
  return tempo_.emplace(request_.song_tempo(chart_.audio));
}

}  // namespace tactus::importing
