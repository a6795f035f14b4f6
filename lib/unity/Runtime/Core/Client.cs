using System;
using System.Collections.Generic;

namespace Tactus {
  /// <summary>Follows a daemon, or keeps time alone. Poll it once a frame, from one thread at a
  /// time.</summary>
  public sealed class Client : IDisposable {
    readonly ClientHandle handle;
    readonly Names names = new Names();
    readonly List<TactusEvent> events = new List<TactusEvent>(64);
    readonly List<Note> notes = new List<Note>(256);
    readonly List<Cue> cues = new List<Cue>(64);

    Client(IntPtr made) { handle = new ClientHandle(made); }

    public static string Version => Utf8.Read(Native.tactus_version());
    /// <summary>The clock of polls, stamps and due times, in seconds.</summary>
    public static double Now => Native.tactus_now();

    /// <summary>Returns at once, and keeps trying until a daemon answers.</summary>
    public static Client Connect(string server = null, string key = null, string cacheFolder = null,
                                 Division[] divisions = null) {
      using (var pins = new Pins()) {
        var options = new RawConnectOptions { Server = pins.Text(server), Key = pins.Text(key),
                                              CacheFolder = pins.Text(cacheFolder) };
        options.Divisions = Pin(divisions, pins, out options.DivisionCount);
        Native.tactus_client_connect(ref options, Size<RawConnectOptions>.Value, out IntPtr made).Check();
        return new Client(made);
      }
    }

    /// <summary>A chart, or else a metronome, with no daemon and no sound. It starts at the first
    /// poll.</summary>
    public static Client Offline(Chart chart = null, double bpm = 120, int meterBeats = 4, int meterUnit = 4,
                                 double startDelay = 0, bool paused = false, bool loop = false,
                                 double resetCountersAfter = 0, Division[] divisions = null) {
      var options = new RawOfflineOptions { Bpm = bpm,
                                            StartDelay = startDelay,
                                            ResetCountersAfter = resetCountersAfter,
                                            MeterBeats = meterBeats,
                                            MeterUnit = meterUnit,
                                            Paused = paused ? 1 : 0,
                                            Loop = loop ? 1 : 0 };
      ChartHandle given = Chart.HandleOf(chart);
      bool held = false;
      given.DangerousAddRef(ref held);
      try {
        using (var pins = new Pins()) {
          options.Chart = given.DangerousGetHandle();
          options.Divisions = Pin(divisions, pins, out options.DivisionCount);
          Native.tactus_client_offline(ref options, Size<RawOfflineOptions>.Value, out IntPtr made).Check();
          return new Client(made);
        }
      } finally {
        given.DangerousRelease();
      }
    }

    /// <summary>Of the last poll, as are the events and the chart.</summary>
    public Frame Frame { get; private set; }
    public Items<TactusEvent> Events => new Items<TactusEvent>(events);
    /// <summary>Null with no chart, or while it is on its way.</summary>
    public Chart Chart { get; private set; }

    /// <summary>Call once a frame, before the poll, with the position of your own audio player. An offline
    /// clock follows that player, and a connected client leads its daemon, whose latest answer is the reply
    /// to ticket 0.</summary> <param name="speed">0 while it is paused or stopped, or null if it does not
    /// tell.</param> <param name="heardAt">When that position is at the speaker, if not now.</param>
    public void Follow(double position, double? speed = null, double? heardAt = null) =>
        Native.tactus_client_follow(handle, position, speed ?? double.NaN, heardAt ?? Now).Check();

    public Frame Poll() => Poll(Now);

    /// <summary>An offline clock takes any time from 0 that never falls.</summary>
    public Frame Poll(double now) {
      Native.tactus_client_poll(handle, now, out Frame frame, Size<Frame>.Value).Check();
      if (frame.ChartSerial != Frame.ChartSerial) {
        Chart = Native.tactus_client_chart(handle, out IntPtr made).Check() ? new Chart(made) : null;
      }
      events.Clear();
      for (int i = 0; i < frame.EventCount; ++i) {
        Native.tactus_client_event(handle, i, out RawEvent raw, Size<RawEvent>.Value).Check();
        events.Add(new TactusEvent { Raw = raw, Name = names.Read(raw.Name), Arguments = ArgumentsOf(i) });
      }
      return Frame = frame;
    }

    public bool OnDivision(string name) {
      foreach (TactusEvent one in events) {
        if (one.Type == EventKind.Division && one.Name == name) return true;
      }
      return false;
    }

    /// <summary>Those that will be played within so many seconds, through loops and jumps.</summary>
    public Items<Note> UpcomingNotes(double ahead) {
      notes.Clear();
      while (Native.tactus_client_upcoming_note(handle, ahead, notes.Count, out Note note, Size<Note>.Value)
                 .Check()) {
        notes.Add(note);
      }
      return new Items<Note>(notes);
    }

    public Items<Cue> UpcomingCues(double ahead) {
      cues.Clear();
      while (Native.tactus_client_upcoming_cue(handle, ahead, cues.Count, out RawCue cue, Size<RawCue>.Value)
                 .Check()) {
        cues.Add(new Cue(cue, names.Read(cue.Id)));
      }
      return new Items<Cue>(cues);
    }

    /// <summary>To that one of <see cref="UpcomingNotes"/>, where a short loop puts a note more than
    /// once.</summary>
    public Distance UpcomingNoteDistance(double ahead, int index) =>
        Native.tactus_client_upcoming_note_distance(handle, ahead, index, out Distance distance,
                                                    Size<Distance>.Value)
                .Check()
            ? distance
            : throw new ArgumentOutOfRangeException(nameof(index));

    public Distance UpcomingCueDistance(double ahead, int index) =>
        Native.tactus_client_upcoming_cue_distance(handle, ahead, index, out Distance distance,
                                                   Size<Distance>.Value)
                .Check()
            ? distance
            : throw new ArgumentOutOfRangeException(nameof(index));

    public Distance DistanceTo(double position) {
      Native.tactus_client_distance_to(handle, position, out Distance distance, Size<Distance>.Value).Check();
      return distance;
    }

    /// <summary>When a position will next sound. Null if the music is at rest, or will not reach
    /// it.</summary>
    public double? DueAt(double position) =>
        Native.tactus_client_due_at(handle, position, out double due).Check() ? due : (double?)null;

    public double BeatsAt(double position) {
      Native.tactus_client_beats_at(handle, position, out double beats).Check();
      return beats;
    }

    public double PositionAt(double beats) {
      Native.tactus_client_position_at(handle, beats, out double position).Check();
      return position;
    }

    /// <summary>Where the song was when an input was made.</summary>
    public SongTime SongTime(double stamp) {
      Native.tactus_client_song_time(handle, stamp, out SongTime time, Size<SongTime>.Value).Check();
      return time;
    }

    public Sync Sync() {
      Native.tactus_client_sync(handle, out Sync sync, Size<Sync>.Value).Check();
      return sync;
    }

    public void SetOffsets(Offsets offsets) =>
        Native.tactus_client_set_offsets(handle, ref offsets, Size<Offsets>.Value).Check();
    public void ResetCounters() => Native.tactus_client_reset_counters(handle).Check();

    /// <summary>Any verb of <c>tactus ctl</c>, with numbers and strings. Never blocks.</summary>
    /// <returns>A ticket for <see cref="Reply"/>.</returns>
    public ulong Send(string verb, params object[] arguments) => Send(At.Once, verb, arguments);

    public ulong Send(At at, string verb, params object[] arguments) {
      using (var pins = new Pins()) {
        RawArgument[] raw = Array.ConvertAll(arguments ?? new object[] { null }, one => ToRaw(one, pins));
        Native
            .tactus_client_send(handle, Utf8.Bytes(verb), raw, (UIntPtr)(uint)raw.Length, at,
                                out ulong ticket)
            .Check();
        return ticket;
      }
    }

    /// <summary>Gives an offline clock another chart, which begins after so many bars of count-in.</summary>
    public ulong Load(Chart chart, double? start = null, int countIn = 0, At at = At.Once) {
      Native
          .tactus_client_load(handle, Chart.HandleOf(chart), start ?? double.NaN, countIn, at,
                              out ulong ticket)
          .Check();
      return ticket;
    }

    /// <summary>Forgets that command, if it is still waiting.</summary>
    public ulong Cancel(ulong waiting) {
      Native.tactus_client_cancel(handle, waiting, out ulong ticket).Check();
      return ticket;
    }

    /// <summary>Null if there is still none after <paramref name="patience"/> seconds.</summary>
    public Reply? Reply(ulong ticket, double patience = 0) {
      if (!Native.tactus_client_reply(handle, ticket, patience, out int ok, out IntPtr text).Check())
        return null;
      var reply = new Reply { Ok = ok != 0, Text = Utf8.Read(text) };
      GC.KeepAlive(handle);
      return reply;
    }

    public void Dispose() => handle.Dispose();

    internal static ClientHandle HandleOf(Client client) => client == null ? ClientHandle.Null
                                                                           : client.handle;

    static IntPtr Pin(Division[] divisions, Pins pins, out UIntPtr count) {
      RawDivision[] raw = Array.ConvertAll(divisions ?? Array.Empty<Division>(), one => new RawDivision {
        Name = pins.Text(one.name), Numerator = one.numerator, Denominator = one.denominator
      });
      count = (UIntPtr)(uint)raw.Length;
      return pins.Pin(raw);
    }

    static RawArgument ToRaw(object value, Pins pins) {
      if (value is string text) return new RawArgument { Text = pins.Text(text), Type = ArgumentType.Text };
      bool whole = value is int || value is long || value is bool;
      if (!whole && !(value is double) && !(value is float)) {
        throw new TactusException("an argument must be a string, bool, int, long, float or double");
      }
      return new RawArgument { Number = Convert.ToDouble(value),
                               Type = whole ? ArgumentType.Integer : ArgumentType.Number };
    }

    object[] ArgumentsOf(int index) {
      List<object> all = null;
      for (int i = 0; Native.tactus_client_event_argument(handle, index, i, out RawArgument raw).Check();
           ++i) {
        all = all ?? new List<object>();
        if (raw.Type == ArgumentType.Text) {
          all.Add(names.Read(raw.Text));
        } else {
          all.Add(raw.Type == ArgumentType.Integer ? (object)(int)raw.Number : raw.Number);
        }
      }
      return all == null ? Array.Empty<object>() : all.ToArray();
    }
  }
}
