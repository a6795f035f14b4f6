using System;
using System.Collections.Generic;

namespace Tactus {
  /// <summary>Grades inputs by their own times. With no chart it follows a client; with one it takes plain
  /// positions.</summary>
  public sealed class Judge : IDisposable {
    readonly JudgeHandle handle;
    readonly Names names = new Names();
    readonly List<Judgement> changes = new List<Judgement>(64);
    readonly List<Judgement> judgements = new List<Judgement>();

    /// <summary><paramref name="rules"/> names a rule set or, with the importers, a .json file.</summary>
    public Judge(string rules = "classic", Chart chart = null) {
      Native.tactus_judge_create(Utf8.Bytes(rules), Chart.HandleOf(chart), out IntPtr made).Check();
      handle = new JudgeHandle(made);
    }

    Judge(IntPtr made) { handle = new JudgeHandle(made); }

    /// <summary>The judge of the game that recorded a replay. Needs the importers.</summary>
    public static Judge LoadReplay(string rules, Chart chart, string path) {
      Native
          .tactus_judge_load_replay(Utf8.Bytes(rules), Chart.HandleOf(chart), Utf8.Bytes(path),
                                    out IntPtr made)
          .Check();
      return new Judge(made);
    }

    /// <summary><paramref name="stamp"/> is on the clock of <see cref="Client.Now"/>.</summary>
    public void Input(Client client, int lane, bool down, double stamp) =>
        Native.tactus_judge_input(handle, Client.HandleOf(client), lane, down? 1: 0, stamp).Check();
    /// <summary>Call after every poll. Returns the notes whose outcome has changed.</summary>
    public Items<Judgement> Update(Client client) =>
        Changes(Native.tactus_judge_update(handle, Client.HandleOf(client)));

    public void InputAt(int lane, bool down, double position) =>
        Native.tactus_judge_input_at(handle, lane, down? 1: 0, position).Check();
    public Items<Judgement> Advance(double position) => Changes(Native.tactus_judge_advance(handle,
                                                                                            position));
    public Items<Judgement> Finish() => Changes(Native.tactus_judge_finish(handle));
    public void Seek(double from, double to) => Native.tactus_judge_seek(handle, from, to).Check();
    public void Wrap(double from, double to) => Native.tactus_judge_wrap(handle, from, to).Check();
    /// <summary>The notes before <paramref name="until"/> are not judged on this pass.</summary>
    public void CountIn(double from,
                        double until) => Native.tactus_judge_count_in(handle, from, until).Check();
    /// <summary>For a jump that may be a seek or the wrap of a loop.</summary>
    public void Jump(double from, double to) => Native.tactus_judge_jump(handle, from, to).Check();
    public void SetSpeed(double from,
                         double speed) => Native.tactus_judge_set_speed(handle, from, speed).Check();

    /// <summary>For the seeks from now on. At first it is <see cref="Rewind.Keep"/>.</summary>
    public void SetRewind(Rewind rewind) => Native.tactus_judge_set_rewind(handle, rewind).Check();

    /// <summary>Forgets the attempt, and begins another in which earlier notes do not count.</summary>
    public void Restart(double from) => Native.tactus_judge_restart(handle, from).Check();

    public Score Score() {
      Native.tactus_judge_score(handle, out Score score, Size<Score>.Value).Check();
      return score;
    }

    /// <summary>How many notes earned each grade, best first and without "miss".</summary>
    public List<KeyValuePair<string, int>> Grades() {
      var all = new List<KeyValuePair<string, int>>();
      while (Native.tactus_judge_grade(handle, all.Count, out IntPtr name, out int count).Check()) {
        all.Add(new KeyValuePair<string, int>(names.Read(name), count));
      }
      return all;
    }

    /// <summary>Every note that the song has reached or is about to, in the order of play.</summary>
    public Items<Judgement> Judgements() {
      judgements.Clear();
      while (Native
                 .tactus_judge_judgement(handle, judgements.Count, out RawJudgement raw,
                                         Size<RawJudgement>.Value)
                 .Check()) {
        judgements.Add(From(raw));
      }
      return new Items<Judgement>(judgements);
    }

    public Outcome OutcomeOf(Note note) =>
        Native.tactus_judge_outcome(handle, note.Index, out Outcome outcome).Check() ? outcome
                                                                                     : Outcome.Pending;

    /// <summary>The attempt as the CSV that <c>tactus judge</c> reads.</summary>
    public string Replay() {
      Native.tactus_judge_replay(handle, out IntPtr text).Check();
      string replay = Utf8.Read(text);
      GC.KeepAlive(handle);
      return replay;
    }

    public void Dispose() => handle.Dispose();

    Judgement From(RawJudgement raw) => new Judgement { Raw = raw, Grade = names.Read(raw.Grade) };

    Items<Judgement> Changes(Result result) {
      result.Check();
      changes.Clear();
      while (Native.tactus_judge_change(handle, changes.Count, out RawJudgement raw, Size<RawJudgement>.Value)
                 .Check()) {
        changes.Add(From(raw));
      }
      return new Items<Judgement>(changes);
    }
  }
}
