#include <tactus/calibration.hpp>

#include "lib/c/handles.hpp"

using namespace tactus;
using namespace tactus::c;

struct TactusCalibrator : Calibrator {};

TactusResult tactus_calibrator_create(TactusCalibrator** calibrator) {
  return create(calibrator, [] { return TactusCalibrator{}; });
}

void tactus_calibrator_destroy(TactusCalibrator* calibrator) { delete calibrator; }

TactusResult tactus_calibrator_tap(TactusCalibrator* calibrator, const TactusClient* client, double stamp) {
  return guarded(
      [&] { required(calibrator, "the calibrator").tap(frame_of(client), song_time_of(client, stamp)); });
}

TactusResult tactus_calibrator_add(TactusCalibrator* calibrator, double error) {
  return guarded([&] { required(calibrator, "the calibrator").add(duration_from(error, "the error")); });
}

TactusResult tactus_calibrator_taps(const TactusCalibrator* calibrator, int32_t* taps) {
  return guarded([&] {
    required(taps, "the place for the taps") =
        static_cast<std::int32_t>(required(calibrator, "the calibrator").taps());
  });
}

TactusResult tactus_calibrator_suggest(const TactusCalibrator* calibrator, double* change, double* spread) {
  return guarded([&] {
    required(change, "the place for the change");
    required(spread, "the place for the spread");
    const Calibrator::Suggestion suggestion = required(calibrator, "the calibrator").suggest();
    if (!suggestion.change) throw Error(suggestion.refusal);
    *change = to_seconds(*suggestion.change);
    *spread = to_seconds(suggestion.spread);
  });
}
