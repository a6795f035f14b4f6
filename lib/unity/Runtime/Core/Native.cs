using System;
using System.Runtime.InteropServices;

namespace Tactus {
  // The functions of tactus.h. Nothing calls back and every struct is blittable, so IL2CPP can compile it
  // all.
  static partial class Native {
    const string Library = "tactus";
    const CallingConvention Cdecl = CallingConvention.Cdecl;

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr tactus_version();
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr tactus_error_message();
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern double tactus_now();
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_create(double bpm, int meterBeats, int meterUnit,
                                                    double firstBeat, out IntPtr chart);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_add_note(ChartHandle chart, double time, int lane, NoteKind kind,
                                                      double end);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_add_cue(ChartHandle chart, double time, byte[] id);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_add_cue_range(ChartHandle chart, double time, byte[] id,
                                                           double end);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_add_tempo(ChartHandle chart, double quarter, double bpm);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_load(byte[] path, byte[] difficulty, out IntPtr chart);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_with_length(ChartHandle chart, double length, out IntPtr copy);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void tactus_chart_destroy(IntPtr chart);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_info(ChartHandle chart, out RawChartInfo info, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_note(ChartHandle chart, int index, out Note note, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_cue(ChartHandle chart, int index, out RawCue cue, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_scroll(ChartHandle chart, int index, out ScrollChange change,
                                                    UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_speed(ChartHandle chart, int index, out SpeedChange change,
                                                   UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_sample(ChartHandle chart, int index, out IntPtr file);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_chart_warning(ChartHandle chart, int index, out IntPtr text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_difficulties_load(byte[] path, out IntPtr difficulties);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void tactus_difficulties_destroy(IntPtr difficulties);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_difficulties_name(DifficultiesHandle difficulties, int index,
                                                         out IntPtr name);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_connect(ref RawConnectOptions options, UIntPtr size,
                                                      out IntPtr client);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_offline(ref RawOfflineOptions options, UIntPtr size,
                                                      out IntPtr client);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void tactus_client_destroy(IntPtr client);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_set_offsets(ClientHandle client, ref Offsets offsets,
                                                          UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_reset_counters(ClientHandle client);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_sync(ClientHandle client, out Sync sync, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_send(ClientHandle client, byte[] verb, RawArgument[] arguments,
                                                   UIntPtr count, At at, out ulong ticket);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_reply(ClientHandle client, ulong ticket, double patience,
                                                    out int ok, out IntPtr text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_cancel(ClientHandle client, ulong waiting, out ulong ticket);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_load(ClientHandle client, ChartHandle chart, double start,
                                                   int countIn, At at, out ulong ticket);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_follow(ClientHandle client, double position, double speed,
                                                     double now);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_poll(ClientHandle client, double now, out Frame frame,
                                                   UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_event(ClientHandle client, int index, out RawEvent tactusEvent,
                                                    UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_event_argument(ClientHandle client, int tactusEvent, int index,
                                                             out RawArgument argument);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_upcoming_note(ClientHandle client, double ahead, int index,
                                                            out Note note, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_upcoming_cue(ClientHandle client, double ahead, int index,
                                                           out RawCue cue, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_upcoming_note_distance(ClientHandle client, double ahead,
                                                                     int index, out Distance distance,
                                                                     UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_upcoming_cue_distance(ClientHandle client, double ahead,
                                                                    int index, out Distance distance,
                                                                    UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_distance_to(ClientHandle client, double position,
                                                          out Distance distance, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_due_at(ClientHandle client, double position, out double due);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_beats_at(ClientHandle client, double position,
                                                       out double beats);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_position_at(ClientHandle client, double beats,
                                                          out double position);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_song_time(ClientHandle client, double stamp, out SongTime time,
                                                        UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_client_chart(ClientHandle client, out IntPtr chart);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_create(byte[] rules, ChartHandle chart, out IntPtr judge);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_load_replay(byte[] rules, ChartHandle chart, byte[] path,
                                                         out IntPtr judge);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void tactus_judge_destroy(IntPtr judge);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_input(JudgeHandle judge, ClientHandle client, int lane, int down,
                                                   double stamp);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_update(JudgeHandle judge, ClientHandle client);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_input_at(JudgeHandle judge, int lane, int down, double position);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_advance(JudgeHandle judge, double position);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_finish(JudgeHandle judge);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_jump(JudgeHandle judge, double from, double to);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_set_speed(JudgeHandle judge, double from, double speed);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_restart(JudgeHandle judge, double from);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_change(JudgeHandle judge, int index, out RawJudgement judgement,
                                                    UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_judgement(JudgeHandle judge, int index,
                                                       out RawJudgement judgement, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_outcome(JudgeHandle judge, long note, out Outcome outcome);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_score(JudgeHandle judge, out Score score, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_grade(JudgeHandle judge, int index, out IntPtr name,
                                                   out int count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_replay(JudgeHandle judge, out IntPtr text);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_seek(JudgeHandle judge, double from, double to);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_wrap(JudgeHandle judge, double from, double to);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_count_in(JudgeHandle judge, double from, double until);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_judge_set_rewind(JudgeHandle judge, Rewind rewind);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_beat_judge_create(int numerator, int denominator, byte[] rules,
                                                         out IntPtr judge);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void tactus_beat_judge_destroy(IntPtr judge);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_beat_judge_update(BeatJudgeHandle judge, ClientHandle client);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_beat_judge_press(BeatJudgeHandle judge, ClientHandle client,
                                                        double stamp, out RawBeatJudgement judgement,
                                                        UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_beat_judge_score(BeatJudgeHandle judge, out BeatScore score,
                                                        UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_beat_judge_restart(BeatJudgeHandle judge);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_calibrator_create(out IntPtr calibrator);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern void tactus_calibrator_destroy(IntPtr calibrator);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_calibrator_tap(CalibratorHandle calibrator, ClientHandle client,
                                                      double stamp);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_calibrator_add(CalibratorHandle calibrator, double error);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_calibrator_taps(CalibratorHandle calibrator, out int taps);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_calibrator_suggest(CalibratorHandle calibrator, out double change,
                                                          out double spread);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_pulse_defaults(out RawPulse pulse, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_pulse_scale(ref RawPulse pulse, UIntPtr size, ClientHandle client,
                                                   out double scale);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_pulse_scale_after(ref RawPulse pulse, UIntPtr size, double since,
                                                         out double scale);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_approach_defaults(out RawApproach approach, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_approach_progress(ref RawApproach approach, UIntPtr size,
                                                         ClientHandle client, double time,
                                                         out double progress);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_approach_place(ref RawApproach approach, UIntPtr size, int lane,
                                                      double progress, out Placement placement);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_buoyancy_defaults(out RawBuoyancy buoyancy, UIntPtr size);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_buoyancy_move(ref RawBuoyancy buoyancy, UIntPtr size,
                                                     ClientHandle client, ref Floater floater, double step,
                                                     out double height);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Result tactus_buoyancy_lift(ref RawBuoyancy buoyancy, UIntPtr size,
                                                     ClientHandle client, ref Floater floater, double step,
                                                     out double force, out double damping);
  }
}
