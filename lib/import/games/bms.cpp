// BMS, BME, BML and PMS: from channels of objects to a chart.
#include "lib/import/formats.hpp"
#include "lib/import/games/bms_source.hpp"
#include "lib/import/games/scrolling.hpp"
#include "lib/import/reading.hpp"
#include "lib/time/grid.hpp"

namespace tactus::importing {
namespace {

std::span<const BmsObject> objects_of(const BmsSource& source, std::string_view channel) {
  const auto found = source.channels.find(std::string(channel));
  return found == source.channels.end() ? std::span<const BmsObject>() : found->second;
}

/// Calls `visit(object, value)` for the objects of a channel whose ids stand for `values`. As in the players,
/// one that is undefined is skipped.
template <class Visit>
void for_each_defined(std::span<const BmsObject> objects, const std::map<BmsId, double>& values,
                      Omissions& omissions, Visit visit) {
  for (const BmsObject& object : objects) {
    if (const auto found = values.find(object.id); found != values.end()) {
      on_line(object.line, [&] { visit(object, found->second); });
    } else {
      omissions.add("a BPM, stop, scroll or speed whose id is not defined is skipped", object.line);
    }
  }
}

TempoPlan::MeterChange bar_of_length(std::int64_t bar, Quarters length) {
  for (const int unit : {4, 8}) {
    const double beats = length.value * unit / 4;
    if (beats == std::floor(beats) && beats <= 1024) return {bar, {static_cast<int>(beats), unit}, {}};
  }
  return {bar, {static_cast<int>(std::clamp(std::ceil(length.value), 1.0, 1024.0)), 4}, length};
}

std::vector<TempoPlan::MeterChange> meters_of(const BmsSource& source) {
  std::vector<TempoPlan::MeterChange> meters{{}};
  for (const auto& [bar, length] : source.bar_lengths) {
    const auto before = source.bar_lengths.find(bar - 1);
    if (length != (before == source.bar_lengths.end() ? Quarters{4} : before->second)) {
      meters.push_back(bar_of_length(bar, length));
    }
    if (length != Quarters{4} && !source.bar_lengths.contains(bar + 1)) meters.push_back({bar + 1, {}, {}});
  }
  return meters;
}

TempoPlan plan_of(const BmsSource& source, Omissions& omissions) {
  if (!source.bpm) throw Error("the chart has no #BPM");
  TempoPlan plan{.tempos = {{{}, *source.bpm}}, .meters = meters_of(source)};
  const TempoMap bars(plan);
  for (const BmsObject& object : objects_of(source, "03")) {
    const int high = object.id / 62;
    const int low = object.id % 62;
    const auto hex = [](int digit) { return digit >= 36 ? digit - 26 : digit; };
    if (hex(high) > 15 || hex(low) > 15)
      throw LineError(object.line, "channel 03 takes a BPM in hexadecimal");
    plan.tempos.push_back({bars.quarters_at(object.place()), {16.0 * hex(high) + hex(low)}});
  }
  for_each_defined(objects_of(source, "08"), source.bpms, omissions,
                   [&](const BmsObject& object, double bpm) {
                     if (bpm > 0) {
                       plan.tempos.push_back({bars.quarters_at(object.place()), chart_bpm(bpm)});
                     } else {
                       omissions.add("a BPM that is not above zero is skipped", object.line);
                     }
                   });
  std::ranges::stable_sort(plan.tempos, {}, &TempoPlan::Tempo::at);
  for_each_defined(
      objects_of(source, "09"), source.stops, omissions, [&](const BmsObject& object, double stop) {
        const Quarters at = bars.quarters_at(object.place());
        const Bpm bpm = std::ranges::upper_bound(plan.tempos, Quarters{at.value + grid::same_place}, {},
                                                 &TempoPlan::Tempo::at)[-1]
                            .bpm;
        plan.stops.push_back({at, from_seconds(stop / 48 * 60 / bpm.value)});
      });
  for (const auto& stop : source.timed_stops)
    plan.stops.push_back({bars.quarters_at(stop.place), stop.length});
  return plan;
}

/// A key's channels are named by its side and its own digit: 1x for taps, 5x for holds and Dx for mines on
/// the first side, and 2x, 6x and Ex on the second.
std::string channel_of(std::string_view key, std::string_view sides) { return {sides[key[0] - '1'], key[1]}; }

struct BmsLayout {
  std::string style = "popn-9k";
  std::vector<std::string> keys;  ///< From left to right, by their tap channels.
};

BmsLayout layout_of(const BmsSource& source, bool is_pms) {
  std::set<std::string> used;
  for (const auto& [channel, objects] : source.channels) {
    const std::size_t kind = std::string_view("1256DE").find(channel[0]);
    if (kind != std::string_view::npos && !objects.empty())
      used.insert({kind % 2 == 0 ? '1' : '2', channel[1]});
  }
  const auto uses = [&](std::initializer_list<const char*> keys) {
    return std::ranges::any_of(keys, [&](const char* key) { return used.contains(key); });
  };
  BmsLayout layout;
  const auto add = [&](std::initializer_list<const char*> keys) {
    layout.keys.insert(layout.keys.end(), keys.begin(), keys.end());
  };
  const bool has_second_side = !used.empty() && used.rbegin()->starts_with('2');
  if (is_pms && !uses({"16", "17", "18", "19"})) {
    add({"11", "12", "13", "14", "15", "22", "23", "24", "25"});
  } else if (is_pms) {
    add({"11", "12", "13", "14", "15", "18", "19", "16", "17"});
    if (has_second_side) add({"21", "22", "23", "24", "25", "28", "29", "26", "27"});
  } else {
    const bool seven_keys = uses({"18", "19", "28", "29"});
    layout.style = "beat-" + std::to_string((seven_keys ? 7 : 5) * (has_second_side ? 2 : 1)) + "k";
    add({"16", "11", "12", "13", "14", "15"});
    if (seven_keys) add({"18", "19"});
    if (has_second_side) add({"21", "22", "23", "24", "25"});
    if (has_second_side && seven_keys) add({"28", "29"});
    if (has_second_side) add({"26"});
  }
  for (const std::string& key : used) {
    if (std::ranges::count(layout.keys, key) == 0) layout.keys.push_back(key);
  }
  return layout;
}

class BmsBuilder {
 public:
  BmsBuilder(const BmsSource& source, Omissions& omissions)
      : source_(source), omissions_(omissions), chart_(source.header) {
    set_tempo(chart_, plan_of(source, omissions));
  }

  Chart build(bool is_pms) && {
    for (const BmsObject& object : objects_of(source_, "01")) sound(object);
    const BmsLayout layout = layout_of(source_, is_pms);
    chart_.style = layout.style;
    for (const std::string& key : layout.keys) {
      add_taps(objects_of(source_, key));
      const auto holds = objects_of(source_, channel_of(key, "56"));
      source_.runs_are_holds ? add_runs(holds) : add_pairs(holds);
      for (const BmsObject& object : objects_of(source_, channel_of(key, "DE")))
        add(object, {.kind = NoteKind::mine});
      ++chart_.lanes;
    }
    add_scrolling();
    omissions_.tell(chart_);
    return std::move(chart_);
  }

 private:
  Position time_of(const BmsObject& object) const {
    const Position time = chart_.tempo.position_at(object.place());
    on_line(object.line, [&] { checked_position(to_seconds(time)); });
    return time;
  }

  /// Each speed is reached at its object, evenly from the one before.
  void add_scrolling() {
    for_each_defined(objects_of(source_, "SC"), source_.scrolls, omissions_,
                     [&](const BmsObject& object, double factor) {
                       add_scroll(chart_, chart_.tempo.position_at(object.place()), factor);
                     });
    Position from;
    for_each_defined(objects_of(source_, "SP"), source_.speeds, omissions_,
                     [&](const BmsObject& object, double factor) {
                       const Position until = chart_.tempo.position_at(object.place());
                       add_speed(chart_, from, until, factor);
                       from = until;
                     });
  }

  /// Gives the object's sample, if it has one.
  std::optional<std::uint16_t> sound(const BmsObject& object) {
    const auto file = source_.samples.find(object.id);
    if (file == source_.samples.end()) return std::nullopt;
    const auto [sample, is_new] =
        samples_.try_emplace(object.id, static_cast<std::uint16_t>(chart_.samples.size()));
    if (is_new) chart_.samples.push_back(file->second);
    chart_.keysounds.push_back({time_of(object), sample->second});
    return sample->second;
  }

  /// At the object's time, in the lane that is being built.
  void add(const BmsObject& object, Note note) {
    note.time = time_of(object);
    note.lane = chart_.lanes;
    on_line(object.line, [&] { add_note(chart_, note); });
  }

  void add_taps(std::span<const BmsObject> objects) {
    const std::size_t first = chart_.notes.size();
    for (const BmsObject& object : objects) {
      const auto sample = sound(object);
      if (!source_.hold_ends.contains(object.id)) {
        add(object, {.sample = sample});
      } else if (chart_.notes.size() > first && !chart_.notes.back().end) {
        chart_.notes.back().end = time_of(object);
      } else {
        omissions_.add("the end of a long note has no head, and is left out", object.line);
      }
    }
  }

  /// `#LNTYPE 1`: each two objects are a head and an end. As in the players, a head with no end only sounds.
  void add_pairs(std::span<const BmsObject> objects) {
    for (std::size_t i = 0; i < objects.size(); i += 2) {
      const auto sample = sound(objects[i]);
      if (i + 1 < objects.size()) {
        add(objects[i], {.end = time_of(objects[i + 1]), .sample = sample});
      } else {
        omissions_.add("a long note with no end is left out", objects[i].line);
      }
    }
  }

  /// `#LNTYPE 2`: a hold lasts for as long as each step has an object.
  void add_runs(std::span<const BmsObject> objects) {
    std::optional<Quarters> reached;
    for (const BmsObject& object : objects) {
      BmsObject next = object;
      ++next.step;
      if (!reached || chart_.tempo.quarters_at(object.place()).value > reached->value + grid::same_place) {
        add(object, {.sample = sound(object)});
      }
      chart_.notes.back().end = time_of(next);
      reached = chart_.tempo.quarters_at(next.place());
    }
  }

  const BmsSource& source_;
  Omissions& omissions_;
  Chart chart_;
  std::map<BmsId, std::uint16_t> samples_;
};

}  // namespace

Chart read_bms(std::string_view text, const ImportRequest& request) {
  Omissions omissions;
  const BmsSource source = read_bms_source(text, request.options.seed.value_or(0), omissions);
  return BmsBuilder(source, omissions).build(request.extension == ".pms");
}

}  // namespace tactus::importing
