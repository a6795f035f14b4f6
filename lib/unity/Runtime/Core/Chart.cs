using System;
using System.Collections.Generic;

namespace Tactus {
  /// <summary>Notes, cues and a tempo map. It takes additions until it is first read or used.</summary>
  public sealed class Chart : IDisposable {
    internal readonly ChartHandle Handle;
    List<Note> notes;
    List<Cue> cues;
    List<ScrollChange> scrolls;
    List<SpeedChange> speeds;
    List<string> samples, warnings;

    // Functions of the C library that give one item of a list. Mono's compiler crashes on a call of one that
    // declares its `out` variable.
    delegate Result ItemAt<T>(ChartHandle chart, int index, out T item, UIntPtr size);
    delegate Result TextAt<THandle>(THandle owner, int index, out IntPtr text);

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

    /// <summary>The names that <see cref="Load"/> takes for a file. Needs the importers too.</summary>
    public static string[] ListDifficulties(string path) {
      Native.tactus_difficulties_load(Utf8.Bytes(path), out IntPtr made).Check();
      using (var list = new DifficultiesHandle(made)) {
        return ReadTexts(list, Native.tactus_difficulties_name).ToArray();
      }
    }

    /// <summary><paramref name="end"/> counts only for a hold or a roll.</summary>
    public void AddNote(double time, int lane, NoteKind kind = NoteKind.Tap, double end = double.NaN) =>
        Native.tactus_chart_add_note(Handle, time, lane, kind, end).Check();
    public void AddCue(double time,
                       string id) => Native.tactus_chart_add_cue(Handle, time, Utf8.Bytes(id)).Check();
    public void AddCue(double time, string id, double end) =>
        Native.tactus_chart_add_cue_range(Handle, time, Utf8.Bytes(id), end).Check();
    /// <summary>A change of tempo, so many quarter notes after beat 0.</summary>
    public void AddTempo(double quarter,
                         double bpm) => Native.tactus_chart_add_tempo(Handle, quarter, bpm).Check();

    public string Title => Text(Info.Title);
    public string Artist => Text(Info.Artist);
    public string Difficulty => Text(Info.Difficulty);
    /// <summary>The file to play, relative to the chart's; empty if there is none.</summary>
    public string Audio => Text(Info.Audio);
    /// <summary>How it is played, as "dance-single". This and the next three are empty if the chart has
    /// none.</summary>
    public string Style => Text(Info.Style);
    public string Level => Text(Info.Level);
    /// <summary>A picture, relative to the chart's file, as is the background.</summary>
    public string Banner => Text(Info.Banner);
    public string Background => Text(Info.Background);
    /// <summary>Where a song menu starts to play it.</summary>
    public double? Preview => Boundary.Known(Info.Preview);
    /// <summary>Of its audio, where that is known.</summary>
    public double? Length => Boundary.Known(Info.Length);
    public int Lanes => Info.Lanes;
    public Items<Note> Notes =>
        new Items<Note>(notes ?? (notes = Read<Note>(Native.tactus_chart_note, Info.Notes)));
    public Items<Cue> Cues => new Items<Cue>(cues ?? (cues = ReadCues()));
    /// <summary>By time, as are the speeds. The factor is 1 before the first.</summary>
    public Items<ScrollChange> Scrolls =>
        new Items<ScrollChange>(scrolls ?? (scrolls = Read<ScrollChange>(Native.tactus_chart_scroll)));
    public Items<SpeedChange> Speeds =>
        new Items<SpeedChange>(speeds ?? (speeds = Read<SpeedChange>(Native.tactus_chart_speed)));
    /// <summary>The keysounds' files, relative to the chart's.</summary>
    public Items<string> Samples =>
        new Items<string>(samples ?? (samples = ReadTexts(Handle, Native.tactus_chart_sample)));
    /// <summary>What a loaded file holds that was not read as written, such as notes that were left out. Show
    /// these.</summary>
    public Items<string> Warnings =>
        new Items<string>(warnings ?? (warnings = ReadTexts(Handle, Native.tactus_chart_warning)));

    /// <summary>A copy that knows how long its audio is, so that an offline clock ends or loops
    /// there.</summary>
    public Chart WithLength(double length) {
      Native.tactus_chart_with_length(Handle, length, out IntPtr made).Check();
      return new Chart(made);
    }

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

    List<T> Read<T>(ItemAt<T> itemAt, int expected = 0)
        where T : struct {
      var all = new List<T>(expected);
      T item;
      while (itemAt(Handle, all.Count, out item, Size<T>.Value).Check()) all.Add(item);
      return all;
    }

    List<Cue> ReadCues() =>
        Read<RawCue>(Native.tactus_chart_cue).ConvertAll(cue => new Cue(cue, Text(cue.Id)));

    static List<string> ReadTexts<THandle>(THandle owner, TextAt<THandle> textAt) {
      var all = new List<string>();
      IntPtr text;
      while (textAt(owner, all.Count, out text).Check()) all.Add(Utf8.Read(text));
      return all;
    }
  }
}
