// The public values. Song positions and durations are in seconds. Local times are in milliseconds of
// `performance.now()`, as `event.timeStamp` is.

/** @typedef {'stopped' | 'paused' | 'playing' | 'listening' | 'locked' | 'coasting' | 'silent'} State */
/** @typedef {'beat' | 'bar' | 'division' | 'cue' | 'state' | 'jump' | 'end' | 'media'} EventType */
/** @typedef {'connecting' | 'syncing' | 'locked' | 'holding'} Lock */
/** @typedef {'once' | 'beat' | 'bar'} At When a command takes effect. */
/** @typedef {number | string} Argument Of a cue or a command. */
/** @typedef {'tap' | 'hold' | 'roll' | 'mine'} NoteKind */
/** @typedef {{beats: number, unit: number}} Meter A time signature: 6/8 is six beats of an eighth note. */
/** @typedef {{numerator: number, denominator: number}} Fraction */
/** @typedef {{name: string, beats: number | Fraction}} Division A named tick every so many beats. */
/** @typedef {{bar: number, beatInBar: number, beatsInBar: number, meter: Meter}} BeatPlace */
/** @typedef {{ok: boolean, text: string}} Reply The text is the cause of a failure, or what a query returns. */
/** @typedef {'don' | 'kat'} NoteColour Which face of a taiko drum a note asks for. */
/** @typedef {{time: number, end: number | null, id: string, arguments: Argument[]}} Cue A range has an end. */

/**
 * @typedef {object} Note
 * @property {number} time
 * @property {number | null} end Holds and rolls have one.
 * @property {number} lane
 * @property {NoteKind} kind
 * @property {number | null} velocity MIDI's, from 1 to 127.
 * @property {NoteColour | null} colour
 * @property {boolean} big A taiko note for both hands.
 * @property {number | null} x On osu!'s field, which is 512 wide and 384 high, from its top left.
 * @property {number | null} y
 * @property {number | null} sample Its keysound: an index in the chart's `samples`.
 */

/**
 * From `time` on, a quarter note takes `factor` times its usual room on the screen. It may be 0 or negative.
 * @typedef {{time: number, factor: number}} ScrollChange
 */

/**
 * From `time` on, every note's distance goes evenly to `factor` times its usual size, which takes `ramp`.
 * @typedef {{time: number, factor: number, ramp: number}} SpeedChange
 */

/** @typedef {import('./time/tempo_map.js').TempoMap} TempoMap */

/**
 * A tempo map as a musician states it. Places are in quarter notes since beat 0, in any order.
 * @typedef {object} TempoPlan
 * @property {number} [firstBeat] The position of beat 0.
 * @property {readonly {at: number, bpm: number}[]} tempos
 * @property {readonly {at: number, length: number, delay?: boolean}[]} [stops] The beat stands still for so
 *   many seconds. What is at a stop's place comes before it, and at a delay's after it.
 * @property {readonly {from: number, to: number}[]} [warps] These quarter notes take no time.
 * @property {readonly {bar: number, meter: Meter | string, length?: number}[]} [meters] A length, in quarter
 *   notes, makes the bars shorter or longer than the metre says.
 */

/**
 * @typedef {Partial<Omit<Note, 'kind' | 'colour'>> & {time: number, kind?: string, colour?: string | null}} NoteSource
 */

/**
 * A chart as written by hand, or by `tactus chart --json`. Every key may be left out.
 * @typedef {object} ChartSource
 * @property {string} [title]
 * @property {string} [artist]
 * @property {string} [difficulty]
 * @property {string | null} [audio]
 * @property {readonly string[]} [media]
 * @property {TempoMap | object} [tempo] A tempo map, or the `tempo` of a native chart.
 * @property {boolean} [hasTempo]
 * @property {number} [lanes]
 * @property {readonly NoteSource[]} [notes]
 * @property {readonly NoteSource[]} [mines]
 * @property {readonly {time: number, end?: number | null, id: string, arguments?: readonly Argument[]}[]} [cues]
 * @property {number | null} [overallDifficulty]
 * @property {number | null} [windowScale]
 * @property {readonly string[]} [samples]
 * @property {string} [style]
 * @property {string | number} [level]
 * @property {string} [banner]
 * @property {string} [background]
 * @property {number | null} [preview]
 * @property {number | null} [length]
 * @property {readonly ScrollChange[]} [scrolls]
 * @property {readonly {time: number, factor: number, ramp?: number}[]} [speeds]
 * @property {readonly string[]} [warnings]
 */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} artist
 * @property {string} difficulty
 * @property {string} audio The file to play, relative to the chart's; empty if there is none.
 * @property {string[]} media Other media, announced at position 0.
 * @property {TempoMap} tempo
 * @property {boolean} hasTempo Whether the chart states `tempo`; otherwise that is a guess.
 * @property {number} lanes
 * @property {Note[]} notes By time, then lane.
 * @property {Cue[]} cues By time. A cue's index is its place here.
 * @property {number[]} cueKeys Empty, unless the chart was saved again while a daemon played it. Then each cue
 *   has a number here that it keeps from save to save. Without these, that number is its index.
 * @property {number | null} overallDifficulty osu!'s, from 0 to 10.
 * @property {number | null} windowScale From a BMS rank: 1 leaves the windows as they are.
 * @property {string[]} samples The keysounds' files, relative to the chart's.
 * @property {string} style How it is played, as `dance-single`. This and the next three may be empty.
 * @property {string} level How hard its author calls it, as `12`.
 * @property {string} banner A picture, relative to the chart's file.
 * @property {string} background Likewise.
 * @property {number | null} preview Where a song menu starts to play it.
 * @property {number | null} length Of its audio, where that is known.
 * @property {ScrollChange[]} scrolls By time. The factor is 1 before the first.
 * @property {SpeedChange[]} speeds Likewise.
 * @property {string[]} warnings What `makeChart` did not read as written. A daemon's chart has none: its
 *   warnings are in the replies to `load` and `status`.
 */

/**
 * Later versions may add types: ignore those you do not know.
 * @typedef {object} Event
 * @property {EventType} type
 * @property {number} due The local time at which it sounds.
 * @property {number} position
 * @property {number} epoch Changes with each transport command; with `pass`, it tells repeats apart.
 * @property {number} pass How often the loop has wrapped in this epoch.
 * @property {State} state
 * @property {number} bpm As heard, with the practice speed.
 * @property {number} index Of the beat, bar, division or cue; -1 for a cue that was fired live.
 * @property {number} bar Beats and bars only.
 * @property {number} beatInBar Beats only.
 * @property {string} name Of the division, cue or medium.
 * @property {readonly Argument[]} arguments Cues only.
 * @property {number | null} end Of a cue that is a range; of a jump or state, that of its count-in.
 * @property {number} from Jumps only: the position that the song left.
 */

/**
 * Where the song was at some moment. Epoch and pass tell apart its visits to one position.
 * @typedef {object} SongTime
 * @property {number} position
 * @property {number} epoch
 * @property {number} pass
 * @property {boolean} playing False while paused, stopped or not yet in sync.
 * @property {number} speed
 */

/**
 * How far off a note or cue is, along the way that the song will take. Negative once it has passed.
 * @typedef {object} Distance
 * @property {number} time Song time.
 * @property {number} beats
 * @property {number} scroll Its room on the screen in quarter notes, with the chart's changes of scroll and speed.
 * @property {boolean} afterJump A loop's wrap or a seek comes first.
 */

/**
 * What a game's own audio player says of itself.
 * @typedef {object} PlayerReport
 * @property {number} position
 * @property {number | null} [speed] If the player tells: 0 while it is paused or stopped.
 */

/**
 * What following needs of an `AudioContext`.
 * @typedef {{state: string, getOutputTimestamp: () => {contextTime?: number, performanceTime?: number}}} AudioClock
 */

/**
 * Where a song that is loaded begins, and after how many bars of count-in.
 * @typedef {{start?: number, countIn?: number}} Entrance
 */

/**
 * What a game knows about the music in one frame.
 * @typedef {object} Frame
 * @property {number} time The local time of the poll.
 * @property {State} state
 * @property {Event[]} events Every event since the last poll, in order, each with its own due time.
 * @property {boolean} onBeat Whether `events` holds one.
 * @property {boolean} onBar
 * @property {(name: string) => boolean} onDivision
 * @property {number} position For drawing: it is smooth, has the visual offset, and runs backwards only at
 *   a jump. The tempo, counts and phases belong to it.
 * @property {number} bpm
 * @property {Meter} meter
 * @property {number} beats Since beat 0, with the fraction.
 * @property {number} beat
 * @property {number} bar
 * @property {number} beatInBar
 * @property {number} beatPhase From 0 on the beat towards 1.
 * @property {number} barPhase
 * @property {SongTime} input The song time of an input made at `time`.
 * @property {number} totalBeats Counters run on through seeks and loops, and start afresh after a stop.
 * @property {number} totalBars
 * @property {number} elapsed Time spent playing.
 * @property {TempoMap} tempo
 * @property {Chart | null} chart Null with no chart, or while it is on its way.
 * @property {number | null} length Where the song ends, if it does.
 * @property {{begin: number, end: number} | null} loop
 * @property {number | null} countsInTo During a count-in, where the music begins.
 * @property {(seconds: number) => Note[]} upcomingNotes Those that will be played from `position` up to so much
 *   later, the end included. In a loop, one can come more than once.
 * @property {(seconds: number) => Cue[]} upcomingCues
 * @property {(seconds: number) => Distance[]} upcomingNoteDistances To each of those, in their order.
 * @property {(seconds: number) => Distance[]} upcomingCueDistances
 * @property {(position: number) => Distance} distanceTo
 * @property {(position: number) => number | null} dueAt The local time at which it will next sound; null if the
 *   music is at rest, or will not reach it.
 * @property {(beat: number) => number | null} dueAtBeat
 * @property {(position: number) => number} timeUntil Negative once that position has passed.
 * @property {(position: number) => number} beatsUntil
 */

/**
 * In seconds. Each is at most 2 either way, and each acts alone.
 * @typedef {object} Offsets
 * @property {number} [audio] The player hears the sound this much later: events, drawing and inputs follow.
 * @property {number} [visual] The screen shows a frame this much later, so drawing runs that far ahead.
 * @property {number} [input] An input is stamped this much after it was made.
 * @property {number} [song] Like `audio`, for one song whose music is this much later than its chart.
 */

/**
 * @typedef {object} Sync
 * @property {Lock} lock
 * @property {number} roundTrip In seconds.
 * @property {number} uncertainty The likely size of the clock error, in seconds.
 * @property {number} driftPpm Positive when the daemon's clock runs faster.
 * @property {string} boot Changes when the daemon restarts; empty until one has answered.
 */

/**
 * @typedef {object} ConnectOptions
 * @property {string} [server] `HOST`, `HOST:PORT` or `[IPV6]:PORT`; in a browser also a `ws:` or `wss:` URL.
 * @property {string} [key] The daemon's shared key, to control it from another machine.
 * @property {readonly Division[]} [divisions] Beside those that the daemon names.
 */

/**
 * @typedef {object} OfflineOptions
 * @property {ChartSource | null} [chart] Without one, a metronome at `bpm` in `meter`.
 * @property {number} [bpm]
 * @property {Meter | string} [meter]
 * @property {number} [startDelay]
 * @property {boolean} [paused] Wait for `play`.
 * @property {boolean} [loop]
 * @property {(file: string, options: Record<string, string>) => ChartSource} [readChart] Gives the chart that
 *   a `load` names, with those of its options that are not `start` or `count-in`.
 * @property {number} [resetCountersAfter] Start the counters afresh each time that they have run this long.
 * @property {readonly Division[]} [divisions]
 */

export {};
