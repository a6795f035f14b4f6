using System;
using System.Collections.Generic;

namespace Tactus {
  /// <summary>Notes, cues and a tempo map. It takes additions until it is first read or used.</summary>
  public sealed class Chart : IDisposable {
    internal readonly ChartHandle Handle;
    List<Note> notes;
    List<Cue> cues;

    public Chart(double bpm = 120, int meterBeats = 4, int meterUnit = 4, double firstBeat = 0) {
      Native.tactus_chart_create(bpm, meterBeats, meterUnit, firstBeat, out IntPtr made).Check();
      Handle = new ChartHandle(made);
    }

    internal Chart(IntPtr made) { Handle = new ChartHandle(made); }

    /// <summary>Needs a library that was built with the importers.</summary>
    public static Chart Load(string path, string difficulty = null) {
      Native.tactus_chart_load(Utf8.Bytes(path), Utf8.Bytes(difficulty), out IntPtr made).Check();
      return new Chart(made);
    }

    /// <summary><paramref name="end"/> counts only for a hold or a roll.</summary>
    public void AddNote(double time, int lane, NoteKind kind = NoteKind.Tap, double end = double.NaN) =>
        Native.tactus_chart_add_note(Handle, time, lane, kind, end).Check();
    public void AddCue(double time,
                       string id) => Native.tactus_chart_add_cue(Handle, time, Utf8.Bytes(id)).Check();
    /// <summary>A change of tempo, so many quarter notes after beat 0.</summary>
    public void AddTempo(double quarter,
                         double bpm) => Native.tactus_chart_add_tempo(Handle, quarter, bpm).Check();

    public string Title => Text(Info.Title);
    public string Artist => Text(Info.Artist);
    public string Difficulty => Text(Info.Difficulty);
    /// <summary>The file to play, relative to the chart's; empty if there is none.</summary>
    public string Audio => Text(Info.Audio);
    public int Lanes => Info.Lanes;
    public Items<Note> Notes => new Items<Note>(notes ?? (notes = ReadNotes()));
    public Items<Cue> Cues => new Items<Cue>(cues ?? (cues = ReadCues()));

    public void Dispose() => Handle.Dispose();

    internal static ChartHandle HandleOf(Chart chart) => chart == null ? ChartHandle.Null : chart.Handle;

    RawChartInfo Info {
      get {
        Native.tactus_chart_info(Handle, out RawChartInfo info, Size<RawChartInfo>.Value).Check();
        return info;
      }
    }

    string Text(IntPtr own) {
      string text = Utf8.Read(own);
      GC.KeepAlive(Handle);
      return text;
    }

    List<Note> ReadNotes() {
      var all = new List<Note>(Info.Notes);
      while (Native.tactus_chart_note(Handle, all.Count, out Note note, Size<Note>.Value).Check())
        all.Add(note);
      return all;
    }

    List<Cue> ReadCues() {
      var all = new List<Cue>();
      while (Native.tactus_chart_cue(Handle, all.Count, out RawCue cue, Size<RawCue>.Value).Check()) {
        all.Add(new Cue(cue, Text(cue.Id)));
      }
      return all;
    }
  }
}
