// Results, sizes and handles of the C library.
using System;
using System.Runtime.InteropServices;

namespace Tactus {
  /// <summary>Its message is one line that names the cause, fit to show to a user.</summary>
  public sealed class TactusException : Exception {
    internal TactusException(string message) : base(message) {}
  }

  enum Result { Refused = -2, Ok = 0, None = 1 }

  static class Boundary {
    /// <summary>Throws for a failure, and is false if there was nothing to give.</summary>
    public static bool Check(this Result result) {
      if (result < 0) throw new TactusException(LastError);
      return result == Result.Ok;
    }

    public static string LastError => Utf8.Read(Native.tactus_error_message());

    public static double? Known(double value) => double.IsNaN(value) ? (double?)null : value;
  }

  static class Size<T>
      where T : struct {
    public static readonly UIntPtr Value = (UIntPtr)(uint)Marshal.SizeOf<T>();
  }

  // These are made here and not by the marshaller, whose use of a constructor IL2CPP's stripping cannot see.
  abstract class Handle : SafeHandle {
    protected Handle(IntPtr made) : base(IntPtr.Zero, true) { SetHandle(made); }
    public override bool IsInvalid => handle == IntPtr.Zero;

    protected abstract void Destroy();
    protected override bool ReleaseHandle() {
      Destroy();
      return true;
    }
  }

  sealed class ChartHandle : Handle {
    public static readonly ChartHandle Null = new ChartHandle(IntPtr.Zero);
    public ChartHandle(IntPtr made) : base(made) {}
    protected override void Destroy() => Native.tactus_chart_destroy(handle);
  }

  sealed class DifficultiesHandle : Handle {
    public DifficultiesHandle(IntPtr made) : base(made) {}
    protected override void Destroy() => Native.tactus_difficulties_destroy(handle);
  }

  sealed class ClientHandle : Handle {
    public static readonly ClientHandle Null = new ClientHandle(IntPtr.Zero);
    public ClientHandle(IntPtr made) : base(made) {}
    protected override void Destroy() => Native.tactus_client_destroy(handle);
  }

  sealed class JudgeHandle : Handle {
    public JudgeHandle(IntPtr made) : base(made) {}
    protected override void Destroy() => Native.tactus_judge_destroy(handle);
  }

  sealed class BeatJudgeHandle : Handle {
    public BeatJudgeHandle(IntPtr made) : base(made) {}
    protected override void Destroy() => Native.tactus_beat_judge_destroy(handle);
  }

  sealed class CalibratorHandle : Handle {
    public CalibratorHandle(IntPtr made) : base(made) {}
    protected override void Destroy() => Native.tactus_calibrator_destroy(handle);
  }
}
