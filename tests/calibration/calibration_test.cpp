#include <tactus/calibration.hpp>

#include "tests/judge/plays.hpp"
#include "tests/support/scratch.hpp"

using namespace tactus;

namespace {

/// A player who taps `lag` after each beat of a slow metronome, give or take `wobble`.
Calibrator::Suggestion calibrate(double lag, double wobble, int taps, const Offsets& offsets = {}) {
  Client client = Client::offline({.bpm = {60}});
  client.set_offsets(offsets);
  client.poll(LocalTime{});
  Calibrator calibrator;
  for (int beat = 1; beat <= taps; ++beat) {
    const LocalTime stamp{ms(1000 * beat + lag + wobble * (beat % 3 - 1))};
    const Frame& frame = client.poll(stamp + ms(7));
    calibrator.tap(frame, client.song_time(stamp));
  }
  return calibrator.suggest();
}

}  // namespace

TEST_CASE("the calibrator suggests the signed median, which then leaves no error") {
  const double lag = GENERATE(-45, 180, 490);
  CHECK(calibrate(lag, 8, 24).change == ms(lag));
  CHECK(calibrate(lag, 8, 24, {.audio = ms(lag)}).change == Duration{});
}

TEST_CASE("taps around half a beat stay together") { CHECK(calibrate(495, 20, 24).change == ms(495)); }

TEST_CASE("the calibrator refuses too few taps and uneven ones") {
  CHECK_FALSE(calibrate(50, 0, 23).change);
  CHECK_THAT(calibrate(50, 0, 23).refusal, mentions("24 taps"));
  CHECK(calibrate(50, 36, 24).change);
  CHECK_THAT(calibrate(50, 38, 24).refusal, mentions("31 ms is above 30 ms"));
}

TEST_CASE("a calibration is kept in a file") {
  const test::Scratch folder;
  const auto path = folder.path("offsets.txt");
  CHECK(load_calibration(path) == Calibration{});
  const Calibration saved{{.audio = ms(180.5), .visual = ms(-8), .input = ms(4)},
                          {{" a = 100%\n表", ms(-12)}}};
  save_calibration(path, saved);
  CHECK(load_calibration(path) == saved);
  CHECK(saved.for_song(" a = 100%\n表").song == ms(-12));
  CHECK(saved.for_song("other") == saved.offsets);
  CHECK(load_calibration(folder.write("a", "\ufeffAudio=1,5\r\n\r\n")).offsets.audio == ms(1.5));
  CHECK_THROWS_WITH(load_calibration(folder.write("b", "audio=1\r\nvideo=2")),
                    mentions("b: line 2: unknown offset"));
  CHECK_THROWS_WITH(save_calibration(folder.path("none/c"), saved), mentions("cannot write"));
}
