// Generated from <tactus/tactus.h> by tests/bindings/header.py.
// clang-format off
#pragma once

#include <tactus/tactus.h>

namespace tactus::godot {

inline void destroy(TactusChart* it) { tactus_chart_destroy(it); }
inline void destroy(TactusDifficulties* it) { tactus_difficulties_destroy(it); }
inline void destroy(TactusClient* it) { tactus_client_destroy(it); }
inline void destroy(TactusBeatJudge* it) { tactus_beat_judge_destroy(it); }
inline void destroy(TactusJudge* it) { tactus_judge_destroy(it); }
inline void destroy(TactusCalibrator* it) { tactus_calibrator_destroy(it); }
void each_field(TactusNote& it, const auto& visit) { visit("time", it.time); visit("end", it.end); visit("index", it.index); visit("lane", it.lane); visit("kind", it.kind); visit("velocity", it.velocity); visit("colour", it.colour); visit("big", it.big); visit("has_place", it.has_place); visit("x", it.x); visit("y", it.y); visit("has_sample", it.has_sample); visit("sample", it.sample); }
void each_field(TactusCue& it, const auto& visit) { visit("time", it.time); visit("index", it.index); visit("id", it.id); visit("end", it.end); }
void each_field(TactusScrollChange& it, const auto& visit) { visit("time", it.time); visit("factor", it.factor); }
void each_field(TactusSpeedChange& it, const auto& visit) { visit("time", it.time); visit("factor", it.factor); visit("ramp", it.ramp); }
void each_field(TactusChartInfo& it, const auto& visit) { visit("title", it.title); visit("artist", it.artist); visit("difficulty", it.difficulty); visit("audio", it.audio); visit("lanes", it.lanes); visit("notes", it.notes); visit("style", it.style); visit("level", it.level); visit("banner", it.banner); visit("background", it.background); visit("preview", it.preview); visit("length", it.length); }
void each_field(TactusDivision& it, const auto& visit) { visit("name", it.name); visit("numerator", it.numerator); visit("denominator", it.denominator); }
void each_field(TactusConnectOptions& it, const auto& visit) { visit("server", it.server); visit("key", it.key); visit("cache_folder", it.cache_folder); visit("divisions", it.divisions); visit("division_count", it.division_count); }
void each_field(TactusOfflineOptions& it, const auto& visit) { visit("bpm", it.bpm); visit("start_delay", it.start_delay); visit("reset_counters_after", it.reset_counters_after); visit("meter_beats", it.meter_beats); visit("meter_unit", it.meter_unit); visit("paused", it.paused); visit("loop", it.loop); visit("chart", it.chart); visit("divisions", it.divisions); visit("division_count", it.division_count); }
void each_field(TactusOffsets& it, const auto& visit) { visit("audio", it.audio); visit("visual", it.visual); visit("input", it.input); visit("song", it.song); }
void each_field(TactusSync& it, const auto& visit) { visit("round_trip", it.round_trip); visit("uncertainty", it.uncertainty); visit("drift_ppm", it.drift_ppm); visit("boot", it.boot); visit("lock", it.lock); }
void each_field(TactusArgument& it, const auto& visit) { visit("number", it.number); visit("text", it.text); visit("type", it.type); }
void each_field(TactusFrame& it, const auto& visit) { visit("time", it.time); visit("position", it.position); visit("bpm", it.bpm); visit("beats", it.beats); visit("beat_phase", it.beat_phase); visit("bar_phase", it.bar_phase); visit("elapsed", it.elapsed); visit("total_beats", it.total_beats); visit("total_bars", it.total_bars); visit("beat", it.beat); visit("bar", it.bar); visit("beat_in_bar", it.beat_in_bar); visit("meter_beats", it.meter_beats); visit("meter_unit", it.meter_unit); visit("state", it.state); visit("on_beat", it.on_beat); visit("on_bar", it.on_bar); visit("event_count", it.event_count); visit("chart_serial", it.chart_serial); visit("length", it.length); visit("loop_begin", it.loop_begin); visit("loop_end", it.loop_end); visit("counts_in_to", it.counts_in_to); }
void each_field(TactusEvent& it, const auto& visit) { visit("due", it.due); visit("position", it.position); visit("from", it.from); visit("bpm", it.bpm); visit("index", it.index); visit("bar", it.bar); visit("pass", it.pass); visit("epoch", it.epoch); visit("type", it.type); visit("state", it.state); visit("beat_in_bar", it.beat_in_bar); visit("name", it.name); visit("end", it.end); }
void each_field(TactusSongTime& it, const auto& visit) { visit("position", it.position); visit("speed", it.speed); visit("pass", it.pass); visit("epoch", it.epoch); visit("playing", it.playing); }
void each_field(TactusDistance& it, const auto& visit) { visit("time", it.time); visit("beats", it.beats); visit("scroll", it.scroll); visit("after_jump", it.after_jump); }
void each_field(TactusBeatJudgement& it, const auto& visit) { visit("error", it.error); visit("position", it.position); visit("tick", it.tick); visit("points", it.points); visit("on_beat", it.on_beat); visit("repeated", it.repeated); visit("grade", it.grade); }
void each_field(TactusBeatScore& it, const auto& visit) { visit("points", it.points); visit("accuracy", it.accuracy); visit("combo", it.combo); visit("max_combo", it.max_combo); visit("hits", it.hits); visit("misses", it.misses); visit("repeats", it.repeats); }
void each_field(TactusJudgement& it, const auto& visit) { visit("time", it.time); visit("end", it.end); visit("error", it.error); visit("release_error", it.release_error); visit("index", it.index); visit("lane", it.lane); visit("kind", it.kind); visit("outcome", it.outcome); visit("grade", it.grade); }
void each_field(TactusScore& it, const auto& visit) { visit("points", it.points); visit("accuracy", it.accuracy); visit("mean_error", it.mean_error); visit("error_spread", it.error_spread); visit("combo", it.combo); visit("max_combo", it.max_combo); visit("misses", it.misses); visit("held", it.held); visit("dropped", it.dropped); visit("mines_hit", it.mines_hit); visit("empty_presses", it.empty_presses); visit("early", it.early); visit("late", it.late); visit("max_points", it.max_points); }
void each_field(TactusPulse& it, const auto& visit) { visit("peak", it.peak); visit("recovery", it.recovery); visit("division", it.division); visit("on", it.on); }
void each_field(TactusApproach& it, const auto& visit) { visit("lead", it.lead); visit("width", it.width); visit("height", it.height); visit("spread_degrees", it.spread_degrees); visit("start_scale", it.start_scale); visit("layout", it.layout); visit("lanes", it.lanes); }
void each_field(TactusPlacement& it, const auto& visit) { visit("x", it.x); visit("y", it.y); visit("scale", it.scale); }
void each_field(TactusBuoyancy& it, const auto& visit) { visit("level", it.level); visit("strength", it.strength); visit("gravity", it.gravity); visit("damping", it.damping); visit("top_speed", it.top_speed); visit("wave_amplitude", it.wave_amplitude); visit("wave_frequency", it.wave_frequency); visit("wave_unit", it.wave_unit); visit("stop_at_surface", it.stop_at_surface); }
void each_field(TactusFloater& it, const auto& visit) { visit("height", it.height); visit("speed", it.speed); visit("wave_phase", it.wave_phase); visit("submerged", it.submerged); }

}  // namespace tactus::godot
