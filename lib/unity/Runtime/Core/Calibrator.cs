using System;

namespace Tactus {
  public struct Suggestion {
    /// <summary>What to add to the offset; null with too few taps, or uneven ones.</summary>
    public double? Change { get; internal set; }
    /// <summary>The taps' standard deviation, if there is a change.</summary>
    public double? Spread { get; internal set; }
    /// <summary>Why there is no change, fit to show to the player.</summary>
    public string Refusal { get; internal set; }
  }

  /// <summary>Finds an offset from 24 or more taps.</summary>
  public sealed class Calibrator : IDisposable {
    readonly CalibratorHandle handle;

    public Calibrator() {
      Native.tactus_calibrator_create(out IntPtr made).Check();
      handle = new CalibratorHandle(made);
    }

    public int Taps {
      get {
        Native.tactus_calibrator_taps(handle, out int taps).Check();
        return taps;
      }
    }

    public void Tap(Client client, double stamp) =>
        Native.tactus_calibrator_tap(handle, Client.HandleOf(client), stamp).Check();
    /// <summary>An error that is known, such as a judgement's.</summary>
    public void Add(double error) => Native.tactus_calibrator_add(handle, error).Check();

    public Suggestion Suggest() {
      Result result = Native.tactus_calibrator_suggest(handle, out double change, out double spread);
      if (result == Result.Refused) return new Suggestion { Refusal = Boundary.LastError };
      result.Check();
      return new Suggestion { Change = change, Spread = spread, Refusal = "" };
    }

    public void Dispose() => handle.Dispose();
  }
}
