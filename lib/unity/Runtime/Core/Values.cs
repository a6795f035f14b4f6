// Plain values, laid out as in tactus.h. Times are seconds.
using System;
using System.Runtime.InteropServices;

namespace Tactus {
  public enum State { Stopped, Paused, Playing, Listening, Locked, Coasting, Silent }
  public enum SyncLock { Connecting, Syncing, Locked, Holding }
  public enum At { Once, Beat, Bar }
  public enum NoteKind { Tap, Hold, Roll, Mine }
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

    public bool OnBeat => onBeat != 0;
    public bool OnBar => onBar != 0;
  }

  [StructLayout(LayoutKind.Sequential)]
  public struct Note {
    /// <summary>A tap or a mine ends at its time.</summary>
    public readonly double Time, End;
    public readonly long Index;
    public readonly int Lane;
    public readonly NoteKind Kind;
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
