// Plain values, laid out as in tactus.h. Times are seconds.
using System;
using System.Runtime.InteropServices;

namespace Tactus {
  public enum State { Stopped, Paused, Playing, Listening, Locked, Coasting, Silent }
  public enum SyncLock { Connecting, Syncing, Locked, Holding }
  public enum At { Once, Beat, Bar }
  public enum NoteKind { Tap, Hold, Roll, Mine }
  /// <summary>Which face of a taiko drum a note asks for.</summary>
  public enum NoteColour { None, Don, Kat }
  public enum Outcome { Pending, Holding, Hit, Dropped, Miss, Avoided, Exploded }

  /// <summary>Where the music is at one poll.</summary>
  [StructLayout(LayoutKind.Sequential)]
  public struct Frame {
    public readonly double Time, Position, Bpm, Beats, BeatPhase, BarPhase, Elapsed;
    public readonly long TotalBeats, TotalBars, Beat, Bar;
    public readonly int BeatInBar, MeterBeats, MeterUnit;
    public readonly State State;
    readonly int onBeat, onBar;
    internal readonly int EventCount, ChartSerial;
    readonly double length, loopBegin, loopEnd, countsInTo;

    public bool OnBeat => onBeat != 0;
    public bool OnBar => onBar != 0;
    /// <summary>Where the song ends, if it does.</summary>
    public double? Length => Known(length);
    public double? LoopBegin => Known(loopBegin);
    public double? LoopEnd => Known(loopEnd);
    /// <summary>During a count-in, where the music begins.</summary>
    public double? CountsInTo => Known(countsInTo);

    // Before the first poll every field is 0.
    double? Known(double value) => MeterBeats == 0 ? null : Boundary.Known(value);
  }

  /// <summary>How far off a note or cue is, along the way that the song will take. Negative once it has
  /// passed.</summary>
  [StructLayout(LayoutKind.Sequential)]
  public struct Distance {
    public readonly double Time, Beats;
    /// <summary>Its room on the screen in quarter notes, with the chart's changes of scroll and
    /// speed.</summary>
    public readonly double Scroll;
    readonly int afterJump, unused;

    /// <summary>A loop's wrap or a seek comes first.</summary>
    public bool AfterJump => afterJump != 0;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct Note {
    /// <summary>A tap or a mine ends at its time.</summary>
    public readonly double Time, End;
    public readonly long Index;
    public readonly int Lane;
    public readonly NoteKind Kind;
    readonly int velocity;
    public readonly NoteColour Colour;
    readonly int big, hasPlace, x, y, hasSample, sample;

    /// <summary>MIDI's, from 1 to 127.</summary>
    public int? Velocity => velocity != 0 ? velocity : (int?)null;
    /// <summary>A taiko note for both hands.</summary>
    public bool Big => big != 0;
    public NotePlace? Place => hasPlace != 0 ? new NotePlace(x, y) : (NotePlace?)null;
    /// <summary>Its keysound: an index in <see cref="Chart.Samples"/>.</summary>
    public int? Sample => hasSample != 0 ? sample : (int?)null;
  }

  /// <summary>On osu!'s field, which is 512 wide and 384 high, from its top left.</summary>
  public struct NotePlace {
    public readonly int X, Y;

    internal NotePlace(int x, int y) {
      X = x;
      Y = y;
    }
  }

  /// <summary>From <c>Time</c> on, a quarter note takes <c>Factor</c> times its usual room on the screen. It
  /// may be 0 or negative.</summary>
  [StructLayout(LayoutKind.Sequential)]
  public struct ScrollChange {
    public readonly double Time, Factor;
  }

  /// <summary>From <c>Time</c> on, every note's distance goes evenly to <c>Factor</c> times its usual size,
  /// which takes <c>Ramp</c>.</summary>
  [StructLayout(LayoutKind.Sequential)]
  public struct SpeedChange {
    public readonly double Time, Factor, Ramp;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct SongTime {
    public readonly double Position, Speed;
    public readonly long Pass;
    public readonly uint Epoch;
    readonly int playing;

    public bool Playing => playing != 0;
  }

  /// <summary>Each is at most 2 s either way.</summary>
  [Serializable, StructLayout(LayoutKind.Sequential)]
  public struct Offsets {
    public double audio, visual, input, song;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct Sync {
    public readonly double RoundTrip, Uncertainty, DriftPpm;
    public readonly ulong Boot;
    public readonly SyncLock Lock;
    readonly int unused;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct Score {
    public readonly long Points;
    public readonly double Accuracy, MeanError, ErrorSpread;
    public readonly int Combo, MaxCombo, Misses, Held, Dropped, MinesHit, EmptyPresses, Early, Late;
    readonly int unused;
    /// <summary>The most that the whole chart can give.</summary>
    public readonly long MaxPoints;
  }

  /// <summary>What becomes of the notes that a seek brings round again.</summary>
  public enum Rewind { Keep, Rejudge }

  [StructLayout(LayoutKind.Sequential)]
  public struct BeatScore {
    public readonly long Points;
    public readonly double Accuracy;
    public readonly int Combo, MaxCombo, Hits, Misses, Repeats;
    readonly int unused;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct Placement {
    public readonly double X, Y, Scale;
  }

  /// <summary>One floating object. Heights and speeds count upwards.</summary>
  [StructLayout(LayoutKind.Sequential)]
  public struct Floater {
    public double Height, Speed, WavePhase;
    readonly int submerged, unused;

    public bool Submerged => submerged != 0;
  }

  /// <summary>A named tick every <c>numerator / denominator</c> beats.</summary>
  [Serializable]
  public struct Division {
    public string name;
    public int numerator, denominator;

    public Division(string name, int numerator, int denominator = 1) {
      this.name = name;
      this.numerator = numerator;
      this.denominator = denominator;
    }
  }

  public struct Reply {
    public bool Ok { get; internal set; }
    /// <summary>The cause of a refusal, or the answer to a query.</summary>
    public string Text { get; internal set; }
  }
}
