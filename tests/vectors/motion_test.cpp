// Each case holds `time` seconds into a metronome at 120 BPM.
#include <tactus/client.hpp>
#include <tactus/motion.hpp>

#include "tests/support/catch.hpp"
#include "tests/vectors/vectors.hpp"

using namespace tactus;
using test::Json;

namespace {

/// Each `read` leaves the library's default where a case is silent.
template <class Value>
void read(const Json& settings, const char* name, Value& value) {
  if (!settings.contains(name)) return;
  if constexpr (std::is_same_v<Value, Duration>) {
    value = from_seconds(settings[name].get<double>());
  } else {
    value = settings[name].get<Value>();
  }
}

template <class Choice>
void read(const Json& settings, const char* name, Choice& value, std::initializer_list<Choice> choices) {
  for (const Choice choice : choices) {
    if (settings.value(name, "") == to_string(choice)) value = choice;
  }
}

std::vector<double> pulse_values(const Json& settings, const Frame& frame) {
  Pulse pulse;
  read(settings, "on", pulse.on, {Tick::beat, Tick::bar, Tick::division});
  read(settings, "division", pulse.division.value);
  read(settings, "peak", pulse.peak);
  read(settings, "recovery", pulse.recovery);
  return {pulse.scale(frame)};
}

std::vector<double> approach_values(const Json& row, const Frame& frame) {
  const Json& settings = row["approach"];
  Approach approach;
  read(settings, "layout", approach.layout, {Layout::falling, Layout::side_scrolling, Layout::fan});
  read(settings, "lead", approach.lead);
  read(settings, "lanes", approach.lanes);
  read(settings, "width", approach.width);
  read(settings, "height", approach.height);
  read(settings, "spread_degrees", approach.spread_degrees);
  read(settings, "start_scale", approach.start_scale);
  const double progress = approach.progress(frame, at_seconds(row["note"].get<double>()));
  const Placement place = approach.place(row["lane"].get<int>(), progress);
  return {progress, place.x, place.y, place.scale};
}

std::vector<double> buoyancy_values(const Json& row, const Frame& frame) {
  const Json& settings = row["buoyancy"];
  Buoyancy water;
  read(settings, "level", water.level);
  read(settings, "strength", water.strength);
  read(settings, "gravity", water.gravity);
  read(settings, "damping", water.damping);
  read(settings, "wave_amplitude", water.wave_amplitude);
  read(settings, "wave_frequency", water.wave_frequency);
  read(settings, "wave_unit", water.wave_unit, {WaveUnit::hertz, WaveUnit::per_beat});
  read(settings, "stop_at_surface", water.stop_at_surface);
  Floater floater;
  read(row["floater"], "height", floater.height);
  read(row["floater"], "speed", floater.speed);
  read(row["floater"], "wave_phase", floater.wave_phase);
  read(row["floater"], "submerged", floater.submerged);
  if (row.contains("move")) {
    return {water.move(floater, frame, from_seconds(row["move"].get<double>())), floater.speed};
  }
  const Lift lift = water.lift(floater, frame, from_seconds(row["lift"].get<double>()));
  return {lift.force, lift.damping, floater.speed};
}

std::vector<double> values_of(const Json& row) {
  Client client = Client::offline();
  client.poll(LocalTime{});
  const Frame& frame = client.poll(LocalTime{from_seconds(row["time"].get<double>())});
  if (row.contains("pulse")) return pulse_values(row["pulse"], frame);
  return row.contains("approach") ? approach_values(row, frame) : buoyancy_values(row, frame);
}

}  // namespace

TEST_CASE("the motion vectors") {
  test::check_vectors("motion", [](Json& row) {
    try {
      test::expect(row, "expect", values_of(row), 1e-5);
      row.erase("refused");
    } catch (const Error& error) {
      // A case may name only a part of the cause.
      const std::string cause = error.what();
      if (!row.contains("refused") || cause.find(row["refused"].get<std::string>()) == std::string::npos)
        row["refused"] = cause;
      row.erase("expect");
    }
  });
}
