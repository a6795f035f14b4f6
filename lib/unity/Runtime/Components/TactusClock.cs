using System;
using UnityEngine;
using UnityEngine.Events;

namespace Tactus {
  /// <summary>Polls a client before other scripts update, and judges after them.</summary>
  [AddComponentMenu("Tactus/Tactus Clock"), DefaultExecutionOrder(-1000)]
  public sealed class TactusClock : MonoBehaviour {
    [Tooltip("HOST or HOST:PORT of the daemon")]
    public string server = "127.0.0.1:7440";
    [Tooltip("The daemon's shared key, to control it from another machine")]
    public string key = "";
    [Tooltip("Keep time with no daemon, at the BPM and metre below")]
    public bool offline;
    [Tooltip(
        "The game's own music. An offline clock follows it, and a connected one leads its daemon with it")]
    public AudioSource source;
    [Tooltip("In seconds, from the source's position to the speaker")]
    public double sourceLatency;
    public double bpm = 120;
    public int meterBeats = 4;
    public int meterUnit = 4;
    public Division[] divisions = Array.Empty<Division>();
    [Tooltip("classic, simple, stepmania, itg, osu-mania or beatoraja")]
    public string rules = "classic";
    [Tooltip("In seconds")]
    public Offsets offsets;

    [Tooltip("With the beat's place in its bar, from 0")]
    public UnityEvent<int> onBeat = new UnityEvent<int>();
    public UnityEvent<int> onBar = new UnityEvent<int>();
    public UnityEvent<string> onDivision = new UnityEvent<string>();
    public UnityEvent<string> onCue = new UnityEvent<string>();
    public UnityEvent<State> onState = new UnityEvent<State>();
    public UnityEvent<Judgement> onJudgement = new UnityEvent<Judgement>();

    Client client;
    Judge judge;
    Offsets applied;
    bool failed;

    /// <summary>The clock that was enabled first, which components with none of their own follow.</summary>
    public static TactusClock Main { get; private set; }

    /// <summary>Made from the fields at its first use. Null while disabled, or after a logged
    /// failure.</summary>
    public Client Client => Open() ? client : null;
    public Judge Judge => Open() ? judge : null;

    /// <summary>Follows and owns a client of yours, such as an offline clock with a chart, and judges afresh.
    /// Null goes back to the fields.</summary>
    public void Use(Client own) {
      if (own != client) client?.Dispose();
      judge?.Dispose();
      client = own;
      judge = null;
      applied = new Offsets();
      failed = false;
    }

    /// <summary>An input at its own time on <c>Time.realtimeSinceStartupAsDouble</c>, as the Input System
    /// gives it.</summary>
    public void Input(int lane, bool down, double realtime) =>
        Judge?.Input(client, lane, down, Client.Now + realtime - Time.realtimeSinceStartupAsDouble);

    /// <summary>For inputs with no time of their own, such as a button's: they count as made now.</summary>
    public void Press(int lane) => Input(lane, true, Time.realtimeSinceStartupAsDouble);
    public void Release(int lane) => Input(lane, false, Time.realtimeSinceStartupAsDouble);

    /// <summary>A verb with no arguments, such as "play", for a button to call.</summary>
    public void Send(string verb) => Client?.Send(verb);

    internal static Client ClientOf(TactusClock chosen) {
      TactusClock clock = chosen != null ? chosen : Main;
      return clock != null ? clock.Client : null;
    }

    bool Open() {
      if (judge != null) return true;
      if (failed || !isActiveAndEnabled) return false;
      try {
        client = client ?? (offline ? Client.Offline(null, bpm, meterBeats, meterUnit, divisions: divisions)
                                    : Client.Connect(server, key, divisions: divisions));
        judge = new Judge(rules);
      } catch (TactusException error) {
        Report(error.Message);
      } catch (DllNotFoundException) {
        Report("cannot load tactus.dll, libtactus.so or libtactus.dylib, which belongs in Assets/Plugins");
      }
      failed = judge == null;
      return !failed;
    }

    void Report(string cause) => Debug.LogError("Tactus: " + cause, this);

    void OnEnable() {
      if (Main == null) Main = this;
    }

    // Unity calls this before it reloads scripts too, so no network thread outlives its client.
    void OnDisable() {
      Use(null);
      if (Main == this) Main = null;
    }

    void Update() {
      if (Main == null) Main = this;
      Client polled = Client;
      if (polled == null) return;
      ApplyOffsets();
      FollowSource();
      polled.Poll();
      // A listener may disable the clock or give it another client.
      for (int i = 0; client == polled && i < polled.Events.Count; ++i) Raise(polled.Events[i]);
    }

    void LateUpdate() {
      Judge updated = judge;
      if (updated == null) return;
      Items<Judgement> changes = updated.Update(client);
      for (int i = 0; judge == updated && i < changes.Count; ++i) onJudgement.Invoke(changes[i]);
    }

    void FollowSource() {
      if (source == null || source.clip == null) return;
      bool sounds = source.isPlaying && (!AudioListener.pause || source.ignoreListenerPause);
      // The clock runs a count-in by itself, and the game starts the source at its end.
      if (!sounds && client.Frame.CountsInTo != null) return;
      double position = (double)source.timeSamples / source.clip.frequency;
      client.Follow(position, sounds ? Math.Max(source.pitch, 0) : 0, Client.Now + sourceLatency);
    }

    // Offsets out of range are reported once, and the clock runs on with those that it had.
    void ApplyOffsets() {
      if (offsets.audio.Equals(applied.audio) && offsets.visual.Equals(applied.visual) &&
          offsets.input.Equals(applied.input) && offsets.song.Equals(applied.song)) {
        return;
      }
      applied = offsets;
      try {
        client.SetOffsets(offsets);
      } catch (TactusException error) {
        Report(error.Message);
      }
    }

    void Raise(TactusEvent one) {
      if (one.Type == EventKind.Beat) onBeat.Invoke(one.BeatInBar);
      if (one.Type == EventKind.Bar) onBar.Invoke((int)one.Index);
      if (one.Type == EventKind.Division) onDivision.Invoke(one.Name);
      if (one.Type == EventKind.Cue) onCue.Invoke(one.Name);
      if (one.Type == EventKind.State) onState.Invoke(one.State);
    }
  }
}
