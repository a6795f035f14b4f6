#include "lib/client/chart_reader.hpp"

#include "lib/text/text.hpp"
#include "lib/transport/retime.hpp"

namespace tactus {
namespace {

constinit ChartReader importers;

}  // namespace

void set_chart_reader(ChartReader reader) noexcept { importers = reader; }

Chart read_requested_chart(const SongRequest& request) {
  if (!importers.read)
    throw Error(
        "to load a file, include <tactus/import.hpp> and link Tactus::import; or load a chart that the game "
        "holds");
  const bool is_chart = importers.is_chart(request.file);
  const std::string& file = is_chart ? request.file : request.chart;
  Chart chart = file.empty() ? Chart{} : importers.read(file, request);
  if (!is_chart && !chart.has_tempo && !request.bpm) {
    throw Error("an offline clock reads no audio, so it cannot find the tempo of " + in_quotes(request.file) +
                ": give its bpm, or a chart that has one");
  }
  retime(chart, request);
  if (is_chart && !request.chart.empty()) add_cues(chart, importers.read(request.chart, {}), request);
  return chart;
}

}  // namespace tactus
