using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Tactus;
using static Program;

static class CoreTests {
  public static void AClockFollowsAPlayer() {
    using (Client client = Client.Offline(SmallChart())) {
      for (int ms = 0; ms <= 1500; ms += 7) {
        client.Follow(0.5 + ms / 46 * 0.046, heardAt: ms / 1000.0);
        client.Poll(ms / 1000.0);
      }
      Near(1.998, client.Frame.Position, 0.002);
      Throws<TactusException>("speed", () => client.Follow(1, -1));
    }
  }

  public static void AClockLoadsCountsInAndLooksAheadThroughALoop() {
    using (Client client = Client.Offline()) {
      Same(null, client.Frame.Length);
      client.Poll(0);
      Same(true, client.Reply(client.Load(SmallChart().WithLength(9), 1, 1)).Value.Ok);
      Same(true, client.Reply(client.Cancel(client.Send(At.Bar, "stop"))).Value.Ok);
      Frame frame = client.Poll(0.5);
      Same(9, frame.Length);
      Same(1, frame.CountsInTo);
      Near(2, client.DueAt(1).Value);
      client.Send("loop", 1, 1.5);
      Same(1.5, client.Poll(2.3).LoopEnd);
      Same(2, client.UpcomingNotes(1).Count);
      Near(0.7, client.UpcomingNoteDistance(1, 1).Time);
      Near(0.9, client.UpcomingCueDistance(1, 0).Beats);
      Same(true, client.DistanceTo(1).AfterJump);
      Same(null, client.DueAt(2));
    }
  }

  public static void AnOfflineClockPlaysAChart() {
    Client client;
    using (Chart chart = SmallChart()) {
      client = Client.Offline(chart, startDelay: 1, divisions: new[] { new Division("三連", 1, 3) });
    }
    Near(-1, client.Poll(0).Position);
    Near(1, client.UpcomingNotes(2.5).Single().Time);
    Same("größe", client.UpcomingCues(2.5).Single().Id);
    Frame frame = client.Poll(2.3);
    Same(State.Playing, frame.State);
    Same(2, frame.Beat);
    Near(0.6, frame.BeatPhase);
    Same(true, frame.OnBeat && client.OnDivision("三連") && !client.OnDivision("other"));
    TactusEvent cue = client.Events.Single(one => one.Type == EventKind.Cue);
    Same("größe", cue.Name);
    Near(2.25, cue.Due);
    Near(5, client.PositionAt(9));
    Near(9, client.BeatsAt(5));
    Same(NoteKind.Hold, client.Chart.Notes[1].Kind);
    Same("größe", client.Chart.Cues[0].Id);

    client.SetOffsets(new Offsets { audio = 0.1 });
    Near(1.2, client.SongTime(2.3).Position);
    client.ResetCounters();
    Same(true, client.Reply(client.Send(At.Bar, "cue", "flash", 3, 0.5, "é")).Value.Ok);
    client.Poll(3.2);
    Same(true, client.Events.Single(one => one.Name == "flash")
                   .Arguments.SequenceEqual(new object[] { 3, 0.5, "é" }));
    Same(2, client.Frame.TotalBeats);
    client.Dispose();
  }

  public static void ANoteCountsOnce() {
    using (Chart chart = SmallChart()) using (var judge = new Judge("classic", chart)) {
      judge.InputAt(0, true, 1.05);
      judge.Seek(1.5, 0.5);
      judge.InputAt(0, true, 1);
      Same(500, judge.Score().Points);
      judge.Wrap(1.5, 0.5);
      judge.InputAt(0, true, 1);
      judge.SetRewind(Rewind.Rejudge);
      judge.Seek(1.5, 0.5);
      judge.CountIn(0.5, 1.5);
      judge.Advance(1.5);
      Same(1000, judge.Score().Points);
      Same(2000, judge.Score().MaxPoints);
      judge.Seek(1.5, 0.5);
      Same(Outcome.Miss, judge.Advance(1.5).Single().Outcome);
    }
  }

  public static void ABeatJudgeNeedsNoChart() {
    using (Client client = Client.Offline()) using (var judge = new BeatJudge(1, 2)) {
      Same(false, judge.Press(client, 0).HasValue);
      client.Poll(0);
      client.Poll(1);
      judge.Update(client);
      BeatJudgement press = judge.Press(client, 0.7).Value;
      Same("great", press.Grade);
      Same(3, press.Tick);
      Near(-0.05, press.Error);
      Same(true, press.OnBeat && judge.Press(client, 0.75).Value.Repeated);
      Same(1, judge.Score().Repeats);
      judge.Restart();
      Same(0, judge.Score().Hits);
    }
  }

  public static void AReplayGivesTheSameScore() {
    using (Chart chart = SmallChart()) using (var judge = new Judge("classic", chart)) {
      judge.InputAt(0, true, 1.05);
      Judgement hit = judge.Advance(1.5).Single();
      Same("great", hit.Grade);
      Near(0.05, hit.Error.Value);
      Same(Outcome.Hit, judge.OutcomeOf(chart.Notes[0]));
      judge.SetSpeed(1.5, 2);
      judge.Jump(1.6, 1.9);
      Same(null, judge.Finish().Single().Error);
      Same("perfect 0, great 1, good 0",
           string.Join(", ", judge.Grades().Select(one => $"{one.Key} {one.Value}")));
      File.WriteAllText("記録.csv", judge.Replay());
      Same(judge.Score(), Judge.LoadReplay("classic", chart, "記録.csv").Score());
      Same(500, judge.Score().Points);
      judge.Restart(0);
      Same(0, judge.Score().Points);
    }
    Same("表の歌", Chart.Load(Folder + "/../import/samples/native.json").Title);
  }

  public static void TapsGiveAnOffset() {
    using (Client client = Client.Offline()) using (var calibrator = new Calibrator()) {
      client.Poll(0);
      calibrator.Add(0.04);
      Same("24 taps are needed, and there are 1", calibrator.Suggest().Refusal);
      while (calibrator.Taps < 24) calibrator.Tap(client, client.Poll(calibrator.Taps * 0.5 + 0.04).Time);
      Near(0.04, calibrator.Suggest().Change.Value);
    }
  }

  public static void MotionFollowsTheClock() {
    using (Client client = Client.Offline()) {
      client.Poll(0);
      client.Poll(0.55);
      Near(1.2, new Pulse().Scale(client));
      Near(1.5, new Pulse { peak = 2, recovery = 1 }.ScaleAfter(0.5));
      var approach = new Approach { layout = Layout.SideScrolling, width = 100, height = -9 };
      Placement place = approach.Place(1, approach.Progress(client, 0.8));
      Near(25, place.X);
      Near(-1.5, place.Y);
      var floater = new Floater { Height = -0.5 };
      Near(-0.3, new Buoyancy().Move(ref floater, null, 0.25));
      Near(5, new Buoyancy().Lift(ref floater, null, 0.25).Force);
    }
  }

  public static void BadInputNamesItsCause() {
    Throws<TactusException>("'größe'", () => new Judge("größe"));
    Throws<TactusException>("BPM", () => Client.Offline(bpm: -1));
    Throws<TactusException>("name is null", () => Client.Offline(divisions: new Division[1]));
    Throws<TactusException>("the client is null", () => new Pulse().Scale(null));
    Throws<TactusException>("the path is null", () => Chart.Load(null));
    Client client = Client.Offline();
    Throws<TactusException>("null character", () => client.Send("cue", "a\0b"));
    Throws<TactusException>("an argument must be", () => client.Send("cue", null));
    Throws<TactusException>("not an integer", () => client.Send("cue", "a", long.MaxValue));
    client.Dispose();
    client.Dispose();
    Throws<ObjectDisposedException>("", () => client.Poll());
    Chart chart = SmallChart();
    chart.Dispose();
    Throws<ObjectDisposedException>("", () => Client.Offline(chart));
  }

  public static void AFrameMakesNoGarbage() {
    Client client = Client.Offline(SmallChart(), loop: true, divisions: new[] { new Division("half", 1, 2) });
    var judge = new Judge();
    var pulse = new Pulse();
    var approach = new Approach();
    var buoyancy = new Buoyancy();
    var floater = new Floater();
    long before = 0;
    double sum = 0;
    for (int frame = 0; frame < 3000; ++frame) {
      if (frame == 1000) before = GC.GetAllocatedBytesForCurrentThread();
      double now = client.Poll(frame * 0.02).Time;
      judge.Input(client, 0, client.Frame.OnBeat, now);
      foreach (Judgement one in judge.Update(client)) sum += one.Grade.Length + (one.Error ?? 0);
      foreach (TactusEvent one in client.Events) sum += one.Name.Length + one.Arguments.Length;
      foreach (Cue cue in client.UpcomingCues(1)) sum += cue.Id.Length;
      foreach (Note note in client.UpcomingNotes(1)) {
        sum += approach.Place(note.Lane, approach.Progress(client, note.Time)).Y + (int)judge.OutcomeOf(note);
      }
      sum += pulse.Scale(client) + buoyancy.Move(ref floater, client, 0.02) + judge.Score().Combo +
             client.Sync().DriftPpm;
    }
    Same(0, GC.GetAllocatedBytesForCurrentThread() - before);
    Same(true, sum > 0 && judge.Score().Points > 0);
    GC.KeepAlive(new byte[100]);
    Same(true, GC.GetAllocatedBytesForCurrentThread() > before);
  }

  public static void TheDaemonObeysAndIsFollowed() {
    using (Client client = Client.Connect(Server)) using (var judge = new Judge()) {
      Until(() => client.Poll().State == State.Paused && client.Chart != null &&
                  client.Sync().Lock == SyncLock.Locked);
      Same(true, client.Reply(client.Send("speed", 9), 60).Value.Text.Contains("not '9'"));
      Note note = client.Chart.Notes[0];
      client.Send("seek", note.Time - 1);
      client.Send("play");
      Until(() => {
        client.Poll();
        judge.Update(client);
        return client.Frame.Position > note.Time;
      });
      double stamp = client.Frame.Time + note.Time + 0.05 - client.SongTime(client.Frame.Time).Position;
      judge.Input(client, note.Lane, true, stamp);
      Same("great", judge.Judgements()[0].Grade);

      using (Process ctl = Process.Start(Daemon, $"ctl --server {Server} cue größe")) ctl.WaitForExit();
      Until(() => {
        client.Poll();
        return client.Events.Any(one => one.Name == "größe" && one.Index == -1);
      });
    }
  }
}
