#include "lib/time/grid.hpp"

#include <tactus/error.hpp>

#include "lib/time/text.hpp"

namespace tactus {

void grid::check(Bpm bpm) {
  if (!(bpm.value >= 1e-6 && bpm.value <= 1e15)) {
    throw Error("the BPM must be above zero, not " + number_text(bpm.value));
  }
}

void grid::check(Meter meter) {
  if (meter.beats < 1 || meter.beats > 1024 || meter.unit < 1 || meter.unit > 1024) {
    throw Error("both numbers of a metre must be from 1 to 1024, not " + to_string(meter));
  }
}

void grid::check(Quarters place) {
  if (!(std::abs(place.value) <= 1e10)) {
    throw Error("a tempo map cannot reach quarter note " + number_text(place.value));
  }
}

void grid::check_bar_length(Quarters length) {
  if (!(length.value >= 1e-7 && length.value <= 1e4)) {
    throw Error("a bar cannot be " + number_text(length.value) + " quarter notes long");
  }
}

}  // namespace tactus
