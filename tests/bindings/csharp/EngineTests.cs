// The components and the examples, on stand-ins for the engines. The daemon is real.
using System.Collections.Generic;
using System.Linq;
using Tactus;
using UnityEngine;
using static Program;

static class EngineTests {
  static bool IsHit(string grade) => grade == "perfect" || grade == "great" || grade == "good";

  static void PlayBusyPart() {
    using (Client client = Client.Connect(Server)) {
      client.Send("seek", 24);
      Same(true, client.Reply(client.Send("play"), 60).Value.Ok);
    }
  }

  public static void TheUnitySampleMovesAndJudgesAtTheInputsTime() {
    PlayBusyPart();
    new GameObject().AddComponent<BeatSample>();
    TactusClock clock = TactusClock.Main;
    clock.server = Server;
    var scales = new HashSet<float>();
    Until(() => {
      GameObject.RunFrame();
      scales.Add(GameObject.Scene[1].transform.localScale.x);
      foreach (Note note in clock.Client.UpcomingNotes(0.5).Where(one => one.Lane == 0 &&
                                                                         one.Kind == NoteKind.Tap)) {
        double early = note.Time - clock.Client.SongTime(Client.Now).Position;
        UnityEngine.InputSystem.InputAction.Enabled.Strike(Time.realtimeSinceStartupAsDouble + early + 0.05);
      }
      return Debug.Lines.Contains("great") && scales.Contains(1) && scales.Max() > 1.1;
    });
  }

  public static void TheGodotExampleMovesAndJudges() {
    PlayBusyPart();
    var node = new Beat { Server = Server };
    node._EnterTree();
    Until(() => {
      node._Process(0.02);
      node._Input(new Godot.InputEventKey { Keycode = Godot.Key.Space, Pressed = Client.Now % 0.17 < 0.08 });
      return Godot.GD.Lines.Any(IsHit) && node.Radii.Contains(15) && node.Radii.Contains(40) &&
             node.Radii.Max() > 44;
    });
    node._ExitTree();
  }

  public static void AClockRaisesItsEventsInOrder() {
    TactusClock clock = new GameObject().AddComponent<TactusClock>();
    var chart = new Chart(600, 2);
    chart.AddCue(0.25, "last");
    clock.Use(Client.Offline(chart, divisions: new[] { new Division("pair", 2) }));
    var heard = new List<string>();
    clock.onState.AddListener(state => heard.Add(state.ToString()));
    clock.onBeat.AddListener(beat => heard.Add("beat" + beat));
    clock.onBar.AddListener(bar => heard.Add("bar" + bar));
    clock.onDivision.AddListener(heard.Add);
    clock.onCue.AddListener(heard.Add);
    clock.onCue.AddListener(id => clock.Use(Client.Offline(paused: true)));
    Until(() => {
      GameObject.RunFrame();
      return heard.Contains("Paused");
    });
    Same("Playing beat0 bar0 pair beat1 beat0 bar1 pair last Paused", string.Join(" ", heard));

    Client client = clock.Client;
    GameObject.Unload();
    Same(true, TactusClock.Main == null && clock.Client == null);
    Throws<System.ObjectDisposedException>("", () => client.Poll());
  }

  public static void AClockFollowsItsAudioSource() {
    TactusClock clock = new GameObject().AddComponent<TactusClock>();
    AudioSource source = clock.source = clock.gameObject.AddComponent<AudioSource>();
    clock.offline = true;
    source.clip = new AudioClip { frequency = 48000 };
    source.timeSamples = 30 * 48000;
    GameObject.RunFrame();
    Same(State.Paused, clock.Client.Frame.State);
    Near(30, clock.Client.Frame.Position);

    source.isPlaying = true;
    source.pitch = 1.5f;
    double began = Client.Now;
    Until(() => {
      source.timeSamples = (int)((30 + 1.5 * (Client.Now - began)) * 48000) / 1024 * 1024;
      GameObject.RunFrame();
      return clock.Client.Frame.Beat >= 61 && clock.Client.Frame.State == State.Playing;
    });
    Near(180, clock.Client.Frame.Bpm);
    AudioListener.pause = true;
    Until(() => {
      GameObject.RunFrame();
      return clock.Client.Frame.State == State.Paused;
    });
  }

  public static void ABadSettingIsLoggedOnce() {
    TactusClock clock = new GameObject().AddComponent<TactusClock>();
    clock.gameObject.AddComponent<TactusPulse>();
    clock.offline = true;
    clock.rules = "lenient";
    for (int frame = 0; frame < 3; ++frame) GameObject.RunFrame();
    clock.Press(0);
    Same(true, Debug.Lines.Single().Contains("'lenient'"));

    clock.rules = "itg";
    clock.offsets.audio = 30;
    clock.Use(null);
    for (int frame = 0; frame < 3; ++frame) GameObject.RunFrame();
    Same(true, Debug.Lines.Skip(1).Single().Contains("at most 2 s"));
    Same(State.Playing, clock.Client.Frame.State);
  }

  public static void ObjectsComeToRestHalfUnderWater() {
    foreach (bool local in new[] { false, true }) {
      var floats = new[] { new GameObject(), new GameObject(), new GameObject() };
      floats[1].AddComponent<Rigidbody>();
      floats[2].AddComponent<Rigidbody2D>();
      foreach (GameObject one in floats) {
        one.transform.parent = new Transform { position = new Vector3(0, 7, 0) };
        one.transform.position = new Vector3(3, 5, 0);
        TactusBuoyancy water = one.AddComponent<TactusBuoyancy>();
        water.local = local;
        water.buoyancy = new Buoyancy { level = 2, waveAmplitude = 0, stopAtSurface = true };
      }
      for (int frame = 0; frame < 1500; ++frame) GameObject.RunFrame();
      foreach (GameObject one in floats) {
        Near(local ? 8.5 : 1.5, one.transform.position.y, 0.001);
        Near(3, one.transform.position.x);
      }
      GameObject.Unload();
    }
  }
}
