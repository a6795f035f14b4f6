// Settings that move things with the music. They are fields, so that Unity's Inspector shows and saves them.
using System;

namespace Tactus {
  public enum Tick { Beat, Bar, Division }
  public enum Layout { Falling, SideScrolling, Fan }
  public enum WaveUnit { Hertz, PerBeat }

  /// <summary>A scale that jumps to its peak on each tick and goes back to 1.</summary>
  [Serializable]
  public sealed class Pulse {
    public Tick on = Tick.Beat;
    /// <summary>In beats, for <see cref="Tick.Division"/>.</summary>
    public double division = 0.5;
    public double peak = 1.3;
    public double recovery = 0.15;

    public double Scale(Client client) {
      RawPulse raw = Raw;
      Native.tactus_pulse_scale(ref raw, Size<RawPulse>.Value, Client.HandleOf(client), out double scale)
          .Check();
      return scale;
    }

    /// <summary>The same curve, so many seconds after a moment of your choice.</summary>
    public double ScaleAfter(double since) {
      RawPulse raw = Raw;
      Native.tactus_pulse_scale_after(ref raw, Size<RawPulse>.Value, since, out double scale).Check();
      return scale;
    }

    internal RawPulse Raw =>
        new RawPulse { Peak = peak, Recovery = recovery, Division = division, On = on, Unused = 0 };
  }

  /// <summary>A note's way through a field whose top left corner is at 0, 0.</summary>
  [Serializable]
  public sealed class Approach {
    public Layout layout = Layout.Falling;
    /// <summary>How many seconds early a note appears.</summary>
    public double lead = 1;
    public int lanes = 9;
    public double width = 1;
    /// <summary>Negative where y points up, as in Unity.</summary>
    public double height = 1;
    public double spreadDegrees = 180;
    public double startScale = 0.2;

    /// <summary>0 as a note at <paramref name="time"/> appears, and 1 at its time.</summary>
    public double Progress(Client client, double time) {
      RawApproach raw = Raw;
      Native
          .tactus_approach_progress(ref raw, Size<RawApproach>.Value, Client.HandleOf(client), time,
                                    out double progress)
          .Check();
      return progress;
    }

    public Placement Place(int lane, double progress) {
      RawApproach raw = Raw;
      Native.tactus_approach_place(ref raw, Size<RawApproach>.Value, lane, progress, out Placement place)
          .Check();
      return place;
    }

    internal RawApproach Raw => new RawApproach {
      Lead = lead,     Width = width, Height = height, SpreadDegrees = spreadDegrees, StartScale = startScale,
      Layout = layout, Lanes = lanes
    };
  }

  /// <summary>What water does to a physics body. Both are 0 above it.</summary>
  public struct Lift {
    public double Force { get; internal set; }
    /// <summary>A rate a second.</summary>
    public double Damping { get; internal set; }
  }

  /// <summary>Water that an object floats on. A wave in hertz needs no client.</summary>
  [Serializable]
  public sealed class Buoyancy {
    public double level;
    public double strength = 10;
    public double gravity = 5;
    /// <summary>The share of its speed that an object under water loses in 1/60 s.</summary>
    public double damping = 0.2;
    public double topSpeed = 5;
    public double waveAmplitude = 0.2;
    public double waveFrequency = 1;
    public WaveUnit waveUnit = WaveUnit.Hertz;
    public bool stopAtSurface;

    /// <summary>Moves the floater on by so many seconds. Returns the height to draw it at.</summary>
    public double Move(ref Floater floater, Client client, double step) {
      RawBuoyancy raw = Raw;
      Native
          .tactus_buoyancy_move(ref raw, Size<RawBuoyancy>.Value, Client.HandleOf(client), ref floater, step,
                                out double height)
          .Check();
      return height;
    }

    /// <summary>Once in each physics step. Copy the body's height and speed to the floater before, and with
    /// <see cref="stopAtSurface"/> the speed back after.</summary>
    public Lift Lift(ref Floater floater, Client client, double step) {
      RawBuoyancy raw = Raw;
      Native
          .tactus_buoyancy_lift(ref raw, Size<RawBuoyancy>.Value, Client.HandleOf(client), ref floater, step,
                                out double force, out double rate)
          .Check();
      return new Lift { Force = force, Damping = rate };
    }

    internal RawBuoyancy Raw => new RawBuoyancy { Level = level,
                                                  Strength = strength,
                                                  Gravity = gravity,
                                                  Damping = damping,
                                                  TopSpeed = topSpeed,
                                                  WaveAmplitude = waveAmplitude,
                                                  WaveFrequency = waveFrequency,
                                                  WaveUnit = waveUnit,
                                                  StopAtSurface = stopAtSurface ? 1 : 0 };
  }
}
