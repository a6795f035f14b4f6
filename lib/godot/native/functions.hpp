// Generated from <tactus/tactus.h> by tests/bindings/header.py.
// clang-format off
#pragma once

#include <tactus/tactus.h>

namespace tactus::godot {

void each_function(const auto& visit) {
  visit("version", tactus_version);
  visit("error_message", tactus_error_message);
  visit("now", tactus_now);
  visit("chart_create", tactus_chart_create);
  visit("chart_add_note", tactus_chart_add_note);
  visit("chart_add_cue", tactus_chart_add_cue);
  visit("chart_add_cue_range", tactus_chart_add_cue_range);
  visit("chart_add_tempo", tactus_chart_add_tempo);
  visit("chart_load", tactus_chart_load);
  visit("chart_with_length", tactus_chart_with_length);
  visit("chart_info", tactus_chart_info);
  visit("chart_note", tactus_chart_note);
  visit("chart_cue", tactus_chart_cue);
  visit("chart_scroll", tactus_chart_scroll);
  visit("chart_speed", tactus_chart_speed);
  visit("chart_sample", tactus_chart_sample);
  visit("chart_warning", tactus_chart_warning);
  visit("difficulties_load", tactus_difficulties_load);
  visit("difficulties_name", tactus_difficulties_name);
  visit("client_connect", tactus_client_connect);
  visit("client_offline", tactus_client_offline);
  visit("client_set_offsets", tactus_client_set_offsets);
  visit("client_reset_counters", tactus_client_reset_counters);
  visit("client_sync", tactus_client_sync);
  visit("client_send", tactus_client_send);
  visit("client_reply", tactus_client_reply);
  visit("client_cancel", tactus_client_cancel);
  visit("client_load", tactus_client_load);
  visit("client_follow", tactus_client_follow);
  visit("client_poll", tactus_client_poll);
  visit("client_event", tactus_client_event);
  visit("client_event_argument", tactus_client_event_argument);
  visit("client_upcoming_note", tactus_client_upcoming_note);
  visit("client_upcoming_cue", tactus_client_upcoming_cue);
  visit("client_upcoming_note_distance", tactus_client_upcoming_note_distance);
  visit("client_upcoming_cue_distance", tactus_client_upcoming_cue_distance);
  visit("client_distance_to", tactus_client_distance_to);
  visit("client_due_at", tactus_client_due_at);
  visit("client_beats_at", tactus_client_beats_at);
  visit("client_position_at", tactus_client_position_at);
  visit("client_song_time", tactus_client_song_time);
  visit("client_chart", tactus_client_chart);
  visit("beat_judge_create", tactus_beat_judge_create);
  visit("beat_judge_update", tactus_beat_judge_update);
  visit("beat_judge_press", tactus_beat_judge_press);
  visit("beat_judge_score", tactus_beat_judge_score);
  visit("beat_judge_restart", tactus_beat_judge_restart);
  visit("judge_create", tactus_judge_create);
  visit("judge_load_replay", tactus_judge_load_replay);
  visit("judge_input", tactus_judge_input);
  visit("judge_update", tactus_judge_update);
  visit("judge_input_at", tactus_judge_input_at);
  visit("judge_advance", tactus_judge_advance);
  visit("judge_finish", tactus_judge_finish);
  visit("judge_seek", tactus_judge_seek);
  visit("judge_wrap", tactus_judge_wrap);
  visit("judge_jump", tactus_judge_jump);
  visit("judge_set_speed", tactus_judge_set_speed);
  visit("judge_count_in", tactus_judge_count_in);
  visit("judge_set_rewind", tactus_judge_set_rewind);
  visit("judge_restart", tactus_judge_restart);
  visit("judge_change", tactus_judge_change);
  visit("judge_judgement", tactus_judge_judgement);
  visit("judge_outcome", tactus_judge_outcome);
  visit("judge_score", tactus_judge_score);
  visit("judge_grade", tactus_judge_grade);
  visit("judge_replay", tactus_judge_replay);
  visit("calibrator_create", tactus_calibrator_create);
  visit("calibrator_tap", tactus_calibrator_tap);
  visit("calibrator_add", tactus_calibrator_add);
  visit("calibrator_taps", tactus_calibrator_taps);
  visit("calibrator_suggest", tactus_calibrator_suggest);
  visit("pulse_defaults", tactus_pulse_defaults);
  visit("pulse_scale", tactus_pulse_scale);
  visit("pulse_scale_after", tactus_pulse_scale_after);
  visit("approach_defaults", tactus_approach_defaults);
  visit("approach_progress", tactus_approach_progress);
  visit("approach_place", tactus_approach_place);
  visit("buoyancy_defaults", tactus_buoyancy_defaults);
  visit("buoyancy_move", tactus_buoyancy_move);
  visit("buoyancy_lift", tactus_buoyancy_lift);
}

}  // namespace tactus::godot
