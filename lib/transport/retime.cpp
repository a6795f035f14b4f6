#include "lib/transport/retime.hpp"

#include "lib/chart/move_times.hpp"
#include "lib/text/text.hpp"

namespace tactus {

void retime(Chart& chart, const SongRequest& request) {
  if (!request.bpm && !request.first_beat && !request.meter) return;
  TempoPlan plan = chart.tempo.plan();
  const Duration shift = request.first_beat.value_or(plan.first_beat) - plan.first_beat;
  plan.first_beat += shift;
  if (request.bpm)
    plan = {.first_beat = plan.first_beat, .tempos = {{{}, *request.bpm}}, .meters = plan.meters};
  if (request.meter) plan.meters = {{0, *request.meter, {}}};
  TempoMap map(plan);

  if (chart.has_tempo) {
    move_times(chart, [&](Position time) {
      if (!request.bpm) return time + shift;
      // Times are whole nanoseconds. Undo that rounding, so that what was on a beat is exactly on it again.
      constexpr double grain = 80'640;
      const double quarters = chart.tempo.quarters_at(time).value;
      const double snapped = std::round(quarters * grain) / grain;
      return map.position_at(Quarters{std::abs(snapped - quarters) < 1e-7 ? snapped : quarters});
    });
  }
  chart.tempo = std::move(map);
  normalize(chart);
}

void add_cues(Chart& chart, const Chart& added, const SongRequest& request) {
  if (added.has_tempo || !added.notes.empty()) {
    throw Error(printable(request.file) + " is a chart already, so it takes only cues, and " +
                printable(request.chart) + " has notes or a tempo of its own");
  }
  chart.cues.insert(chart.cues.end(), added.cues.begin(), added.cues.end());
  normalize(chart);
}

}  // namespace tactus
