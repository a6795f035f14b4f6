using System;

namespace Tactus {
  public struct BeatJudgement {
    internal RawBeatJudgement Raw;

    /// <summary>A grade's name or "miss".</summary>
    public string Grade { get; internal set; }
    /// <summary>It earned a grade.</summary>
    public bool OnBeat => Raw.OnBeat != 0;
    /// <summary>Its tick had been pressed already.</summary>
    public bool Repeated => Raw.Repeated != 0;
    /// <summary>Positive when late.</summary>
    public double Error => Raw.Error;
    /// <summary>The nearest tick, counted from beat 0.</summary>
    public long Tick => Raw.Tick;
    public double Position => Raw.Position;
    /// <summary>What the press added to the score, or took from it.</summary>
    public long Points => Raw.Points;
  }

  /// <summary>Grades one player's presses against the beat, with no chart.</summary>
  public sealed class BeatJudge : IDisposable {
    readonly BeatJudgeHandle handle;
    readonly Names names = new Names();

    /// <summary>Ticks are <c>numerator / denominator</c> beats apart.</summary>
    public BeatJudge(int numerator = 1, int denominator = 1, string rules = "classic") {
      Native.tactus_beat_judge_create(numerator, denominator, Utf8.Bytes(rules), out IntPtr made).Check();
      handle = new BeatJudgeHandle(made);
    }

    /// <summary>Call after every poll.</summary>
    public void Update(Client client) =>
        Native.tactus_beat_judge_update(handle, Client.HandleOf(client)).Check();

    /// <summary>Null if there was no beat at <paramref name="stamp"/>, as in a pause.</summary>
    public BeatJudgement? Press(Client client, double stamp) {
      Result result = Native.tactus_beat_judge_press(handle, Client.HandleOf(client), stamp,
                                                     out RawBeatJudgement raw, Size<RawBeatJudgement>.Value);
      if (!result.Check()) return null;
      var judgement = new BeatJudgement { Raw = raw, Grade = names.Read(raw.Grade) };
      GC.KeepAlive(handle);
      return judgement;
    }

    public BeatScore Score() {
      Native.tactus_beat_judge_score(handle, out BeatScore score, Size<BeatScore>.Value).Check();
      return score;
    }

    /// <summary>Clears the score.</summary>
    public void Restart() => Native.tactus_beat_judge_restart(handle).Check();

    public void Dispose() => handle.Dispose();
  }
}
