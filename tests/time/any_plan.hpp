#pragma once

#include <tactus/tempo_map.hpp>

#include "tests/support/property.hpp"

/// A generated plan. Its changes crowd onto thirds of a quarter note, so that they often coincide.
inline tactus::TempoPlan any_plan() {
  using namespace tactus;
  const auto place = [] { return Quarters{any_int(-6, 60) / 3.0}; };
  TempoPlan plan{.first_beat = Position{std::chrono::milliseconds{any_int(-2000, 2000)}}};
  for (int i = any_int(1, 5); i > 0; --i) plan.tempos.push_back({place(), {any_int(400, 3000) / 10.0}});
  for (int i = any_int(0, 4); i > 0; --i) {
    plan.stops.push_back({place(), std::chrono::milliseconds{any_int(0, 900)}, any_int(0, 1) == 1});
  }
  for (int i = any_int(0, 2); i > 0; --i) {
    const Quarters from = place();
    plan.warps.push_back({from, {from.value + any_int(0, 9) / 3.0}});
  }
  for (int i = any_int(0, 3); i > 0; --i) {
    plan.meters.push_back({any_int(-1, 5), {any_int(1, 9), any_int(2, 12)}, {}});
    if (any_int(0, 3) == 0) plan.meters.back().length = Quarters{any_int(1, 20) / 4.0};
  }
  return plan;
}
