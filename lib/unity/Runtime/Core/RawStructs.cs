// The structs of tactus.h that hold pointers or settings. The public ones that are blittable are in
// Values.cs.
using System;
using System.Runtime.InteropServices;

namespace Tactus {
  [StructLayout(LayoutKind.Sequential)]
  struct RawCue {
    public double Time;
    public long Index;
    public IntPtr Id;
    public double End;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct RawChartInfo {
    public IntPtr Title, Artist, Difficulty, Audio;
    public int Lanes, Notes;
    public IntPtr Style, Level, Banner, Background;
    public double Preview, Length;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct RawDivision {
    public IntPtr Name;
    public int Numerator, Denominator;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct RawConnectOptions {
    public IntPtr Server, Key, CacheFolder, Divisions;
    public UIntPtr DivisionCount;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct RawOfflineOptions {
    public double Bpm, StartDelay, ResetCountersAfter;
    public int MeterBeats, MeterUnit, Paused, Loop;
    public IntPtr Chart, Divisions;
    public UIntPtr DivisionCount;
  }

  enum ArgumentType { Number, Integer, Text }

  [StructLayout(LayoutKind.Sequential)]
  struct RawArgument {
    public double Number;
    public IntPtr Text;
    public ArgumentType Type;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct RawEvent {
    public double Due, Position, From, Bpm;
    public long Index, Bar, Pass;
    public uint Epoch;
    public EventKind Type;
    public State State;
    public int BeatInBar;
    public IntPtr Name;
    public double End;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct RawJudgement {
    public double Time, End, Error, ReleaseError;
    public int Index, Lane;
    public NoteKind Kind;
    public Outcome Outcome;
    public IntPtr Grade;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct RawBeatJudgement {
    public double Error, Position;
    public long Tick, Points;
    public int OnBeat, Repeated;
    public IntPtr Grade;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct RawPulse {
    public double Peak, Recovery, Division;
    public Tick On;
    public int Unused;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct RawApproach {
    public double Lead, Width, Height, SpreadDegrees, StartScale;
    public Layout Layout;
    public int Lanes;
  }

  [StructLayout(LayoutKind.Sequential)]
  struct RawBuoyancy {
    public double Level, Strength, Gravity, Damping, TopSpeed, WaveAmplitude, WaveFrequency;
    public WaveUnit WaveUnit;
    public int StopAtSurface;
  }
}
