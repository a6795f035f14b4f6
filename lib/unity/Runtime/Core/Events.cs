// Values that carry text. Their names avoid those of UnityEngine.
namespace Tactus {
  /// <summary>Later versions may add kinds: ignore those that you do not know.</summary>
  public enum EventKind { Beat, Bar, Division, Cue, State, Jump, End, Media }

  public struct TactusEvent {
    internal RawEvent Raw;

    public EventKind Type => Raw.Type;
    /// <summary>When it sounds, on the clock of <see cref="Client.Now"/>.</summary>
    public double Due => Raw.Due;
    public double Position => Raw.Position;
    /// <summary>Where a jump left.</summary>
    public double From => Raw.From;
    public double Bpm => Raw.Bpm;
    /// <summary>Of the beat, bar, division or cue; -1 for a cue that was fired live.</summary>
    public long Index => Raw.Index;
    public long Bar => Raw.Bar;
    public int BeatInBar => Raw.BeatInBar;
    public uint Epoch => Raw.Epoch;
    public long Pass => Raw.Pass;
    public State State => Raw.State;
    /// <summary>Of a division, cue or medium; otherwise empty.</summary>
    public string Name { get; internal set; }
    /// <summary>A cue's: each is an int, a double or a string.</summary>
    public object[] Arguments { get; internal set; }
    /// <summary>Of a cue that is a range, or of the count-in that a jump or a state is in.</summary>
    public double? End => Boundary.Known(Raw.End);
  }

  public struct Cue {
    public readonly double Time;
    public readonly long Index;
    public readonly string Id;
    /// <summary>A range has one.</summary>
    public readonly double? End;

    internal Cue(RawCue raw, string id) {
      Time = raw.Time;
      Index = raw.Index;
      Id = id;
      End = Boundary.Known(raw.End);
    }
  }

  /// <summary>One note on one pass.</summary>
  public struct Judgement {
    internal RawJudgement Raw;

    public double Time => Raw.Time;
    public double End => Raw.End;
    public int Index => Raw.Index;
    public int Lane => Raw.Lane;
    public NoteKind Kind => Raw.Kind;
    public Outcome Outcome => Raw.Outcome;
    /// <summary>A grade's name or "miss". Empty while pending, and for mines.</summary>
    public string Grade { get; internal set; }
    /// <summary>Of the press that took the note. Positive is late.</summary>
    public double? Error => Boundary.Known(Raw.Error);
    public double? ReleaseError => Boundary.Known(Raw.ReleaseError);
  }
}
