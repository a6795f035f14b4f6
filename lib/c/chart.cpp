#include "lib/c/files.hpp"
#include "lib/c/handles.hpp"
#include "lib/time/grid.hpp"

using namespace tactus;
using namespace tactus::c;

namespace {

TactusChart::Draft& draft_of(TactusChart* chart) {
  if (!required(chart, "the chart").draft) throw Error("a chart takes no additions once it is read or used");
  return *chart->draft;
}

const Chart& chart_of(TactusChart* chart) { return *required(chart, "the chart").finished(); }

void check_room(std::size_t count, std::size_t most, const char* what) {
  if (count >= most) throw Error("a chart may hold at most " + std::to_string(most) + " " + what);
}

}  // namespace

const std::shared_ptr<const Chart>& TactusChart::finished() {
  if (draft) {
    draft->chart.tempo = TempoMap(draft->plan);
    normalize(draft->chart);
    chart = std::make_shared<const Chart>(std::move(draft->chart));
    draft.reset();
  }
  return chart;
}

TactusNote tactus::c::to_c(const Chart& chart, const Note& note) {
  const NotePlace place = note.place.value_or(NotePlace{});
  return {.time = to_seconds(note.time),
          .end = to_seconds(note.end.value_or(note.time)),
          .index = &note - chart.notes.data(),
          .lane = note.lane,
          .kind = static_cast<std::int32_t>(note.kind),
          .velocity = note.velocity,
          .colour = static_cast<std::int32_t>(note.colour),
          .big = note.big,
          .has_place = note.place.has_value(),
          .x = place.x,
          .y = place.y,
          .has_sample = note.sample.has_value(),
          .sample = note.sample.value_or(0)};
}

TactusCue tactus::c::to_c(const Chart& chart, const Cue& cue) {
  return {.time = to_seconds(cue.time),
          .index = &cue - chart.cues.data(),
          .id = cue.id.c_str(),
          .end = seconds_or_nan(cue.end)};
}

TactusResult tactus_chart_create(double bpm, int32_t meter_beats, int32_t meter_unit, double first_beat,
                                 TactusChart** chart) {
  return create(chart, [&] {
    auto draft = std::make_unique<TactusChart::Draft>();
    draft->plan = {.first_beat = position_from(first_beat, "the first beat"),
                   .tempos = {{{}, {finite_number(bpm, "the BPM")}}},
                   .meters = {{0, {meter_beats, meter_unit}, {}}}};
    draft->chart.tempo = TempoMap(draft->plan);
    draft->chart.has_tempo = true;
    return TactusChart{.draft = std::move(draft)};
  });
}

TactusResult tactus_chart_add_note(TactusChart* chart, double time, int32_t lane, int32_t kind, double end) {
  return guarded([&] {
    Chart& whole = draft_of(chart).chart;
    check_room(whole.notes.size(), Chart::max_notes, "notes");
    Note note{.time = position_from(time, "the note's time"),
              .lane = lane,
              .kind = constant_from(kind, NoteKind::mine, "the note's kind")};
    if (note.kind == NoteKind::hold || note.kind == NoteKind::roll) {
      note.end = position_from(end, "the note's end");
    }
    // Checked alone, a bad note is refused now and does not spoil the chart.
    Chart alone{.notes = {note}};
    normalize(alone);
    whole.notes.push_back(note);
  });
}

TactusResult tactus_chart_add_cue(TactusChart* chart, double time, const char* id) {
  return tactus_chart_add_cue_range(chart, time, id, time);
}

TactusResult tactus_chart_add_cue_range(TactusChart* chart, double time, const char* id, double end) {
  return guarded([&] {
    Chart& whole = draft_of(chart).chart;
    check_room(whole.cues.size(), Chart::max_cues, "cues");
    Chart alone{.cues = {{.time = position_from(time, "the cue's time"),
                          .id = text_from(id, "the cue's id"),
                          .end = position_from(end, "the cue's end")}}};
    normalize(alone);
    whole.cues.push_back(std::move(alone.cues.front()));
  });
}

TactusResult tactus_chart_add_tempo(TactusChart* chart, double quarter, double bpm) {
  return guarded([&] {
    TempoPlan& plan = draft_of(chart).plan;
    check_room(plan.tempos.size(), TempoMap::max_changes, "tempos");
    const TempoPlan::Tempo tempo{{finite_number(quarter, "the quarter note")},
                                 {finite_number(bpm, "the BPM")}};
    grid::check(tempo.at);
    grid::check(tempo.bpm);
    plan.tempos.push_back(tempo);
  });
}

TactusResult tactus_chart_with_length(TactusChart* chart, double length, TactusChart** copy) {
  return create(copy, [&] {
    const Duration given = duration_from(length, "the length");
    if (given <= Duration{}) throw Error("the length must be above 0");
    Chart longer = chart_of(chart);
    longer.length = given;
    normalize(longer);
    return TactusChart{std::make_shared<const Chart>(std::move(longer))};
  });
}

TactusResult tactus_chart_load(const char* path, const char* difficulty, TactusChart** chart) {
  return create(chart, [&] {
    return TactusChart{std::make_shared<const Chart>(
        chart_in_file(text_from(path, "the path"), difficulty ? difficulty : ""))};
  });
}

void tactus_chart_destroy(TactusChart* chart) { delete chart; }

TactusResult tactus_chart_info(TactusChart* chart, TactusChartInfo* info, size_t size) {
  return guarded([&] {
    const OutParameter output(info, size);
    const Chart& whole = chart_of(chart);
    output.write({.title = whole.title.c_str(),
                  .artist = whole.artist.c_str(),
                  .difficulty = whole.difficulty.c_str(),
                  .audio = whole.audio.c_str(),
                  .lanes = whole.lanes,
                  .notes = static_cast<std::int32_t>(whole.notes.size()),
                  .style = whole.style.c_str(),
                  .level = whole.level.c_str(),
                  .banner = whole.banner.c_str(),
                  .background = whole.background.c_str(),
                  .preview = seconds_or_nan(whole.preview),
                  .length = seconds_or_nan(whole.length)});
  });
}

TactusResult tactus_chart_note(TactusChart* chart, int32_t index, TactusNote* note, size_t size) {
  return guarded([&] {
    const OutParameter output(note, size);
    const Chart& whole = chart_of(chart);
    return write_item(whole.notes, index, output, [&](const Note& one) { return to_c(whole, one); });
  });
}

TactusResult tactus_chart_cue(TactusChart* chart, int32_t index, TactusCue* cue, size_t size) {
  return guarded([&] {
    const OutParameter output(cue, size);
    const Chart& whole = chart_of(chart);
    return write_item(whole.cues, index, output, [&](const Cue& one) { return to_c(whole, one); });
  });
}

TactusResult tactus_chart_scroll(TactusChart* chart, int32_t index, TactusScrollChange* change, size_t size) {
  return guarded([&] {
    const OutParameter output(change, size);
    return write_item(chart_of(chart).scrolls, index, output, [](const ScrollChange& one) {
      return TactusScrollChange{to_seconds(one.time), one.factor};
    });
  });
}

TactusResult tactus_chart_speed(TactusChart* chart, int32_t index, TactusSpeedChange* change, size_t size) {
  return guarded([&] {
    const OutParameter output(change, size);
    return write_item(chart_of(chart).speeds, index, output, [](const SpeedChange& one) {
      return TactusSpeedChange{to_seconds(one.time), one.factor, to_seconds(one.ramp)};
    });
  });
}

TactusResult tactus_chart_sample(TactusChart* chart, int32_t index, const char** file) {
  return guarded([&] { return write_text(chart_of(chart).samples, index, file); });
}

TactusResult tactus_chart_warning(TactusChart* chart, int32_t index, const char** text) {
  return guarded([&] { return write_text(chart_of(chart).warnings, index, text); });
}
