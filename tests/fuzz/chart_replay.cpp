// A replay is refused, or else judged, and its judge's own replay gives the same result.
#include <tactus/judge.hpp>

#include "lib/import/formats.hpp"
#include "tests/fuzz/chart_checks.hpp"

namespace {

using namespace tactus;

std::shared_ptr<const Chart> make_chart() {
  Chart chart;
  for (int i = 0; i < 24; ++i) {
    chart.notes.push_back(
        {at_seconds(i * 0.125), at_seconds(i * 0.125 + 0.7), i % 3, static_cast<NoteKind>(i % 4)});
    if (i % 4 == 0) chart.notes.back().end.reset();
  }
  chart.lanes = 4;
  normalize(chart);
  return std::make_shared<const Chart>(chart);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto chart = make_chart();
  const auto replay = try_reading(data, size, importing::read_replay);
  if (!replay) return 0;
  const Rules& rules = built_in_rules()[size % built_in_rules().size()];
  const Judge first = judge_replay(chart, rules, *replay);
  const Judge second = judge_replay(chart, rules, first.replay());
  require(first.score() == second.score(), "a judge's replay gives its score");
  return 0;
}
