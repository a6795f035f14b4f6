class_name TactusClock
extends Node
## Tells a game where the music is, and judges its presses.
##
## With a [member player] it follows the game's own audio. With a [member server] it follows that daemon, and with
## both it leads the daemon. With neither it keeps time alone. It polls before other nodes process, and while the
## tree is paused.

## [param beat_in_bar] counts from 0.
signal beat(index: int, beat_in_bar: int)
signal bar(index: int)
signal division(id: String, index: int)
signal cue(id: String, arguments: Array)
signal state_changed(state: Tactus.State)
signal jumped(from: float, to: float)
## The song has played to its end.
signal finished
## Each of the above in full, with the time at which it sounds as its [code]due[/code].
signal event(details: Dictionary)
## A note's outcome has changed. It has time, end, index, lane, kind, outcome, grade and error.
signal judged(judgement: Dictionary)
signal chart_changed
## [member frame] is new. This comes before the frame's other signals.
signal polled

const Library := preload("library.gd")
const PlayerLink := preload("player_link.gd")

## The [AudioStreamPlayer], in 2D or 3D too, that plays the song.
@export var player: Node
## Any chart that Tactus reads. Without one, the song has the tempo below.
@export_file var chart_file := ""
@export var difficulty := ""
@export_group("Tempo")
@export var bpm := 120.0
@export var meter_beats := 4
@export var meter_unit := 4
## Where beat 0 is in the audio.
@export var first_beat := 0.0
## Named ticks, each every x / y beats.
@export var divisions: Dictionary[String, Vector2i] = {}
@export_group("Daemon")
## HOST or HOST:PORT. Empty for no daemon.
@export var server := ""
@export_group("Judging")
## The name of a rule set, or a JSON file of one.
@export var rules := "classic"
@export_group("Offsets")
## The player hears the sound this much later than Godot says.
@export_range(-2, 2, 0.001, "suffix:s") var audio_offset := 0.0
## The screen shows a frame this much later.
@export_range(-2, 2, 0.001, "suffix:s") var visual_offset := 0.0
## An input arrives this much after it was made.
@export_range(-2, 2, 0.001, "suffix:s") var input_offset := 0.0
## This song's music is this much later than its chart.
@export_range(-2, 2, 0.001, "suffix:s") var song_offset := 0.0

## The daemon's shared key, to control it from another machine. It is not saved in the scene.
var key := ""
## Of the latest poll. Has position, bpm, beats, beat, bar, beat_in_bar, beat_phase, bar_phase, state, length and more.
var frame := {}
## What is playing. Null while a daemon has none.
var chart: TactusChart
var judge: TactusJudge
var handle: RefCounted

var _link: PlayerLink
## What an offline clock was given, and the length and loop that it was last told of.
var _song: TactusChart
var _told_length := 0.0
var _told_loop := []
var _offsets := {}
## With an offset, frames show a count-in only some time after it was asked for.
var _count_in_shows := false
var _player_could_process := true


func _init() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	process_priority = -1000


func _ready() -> void:
	open()


func _process(delta: float) -> void:
	if not handle:
		return
	_apply_offsets()
	_follow_player()
	var client := handle
	var events := _poll()
	for details in events:
		_announce(details)
		# A listener may have opened another.
		if handle != client:
			return
	for judgement in judge.update(self):
		judged.emit(judgement)
	if _link and not is_nan(_link.awaited):
		_run_count_in(events, delta)


## Starts afresh from the properties. This happens by itself when the node is ready.
func open() -> void:
	var ticks := []
	for id in divisions:
		ticks.append({"name": id, "numerator": divisions[id].x, "denominator": divisions[id].y})
	judge = TactusJudge.new(rules)
	handle = null
	chart = null
	_link = null
	_offsets = {}
	frame = TactusNative.invoke("client_poll", TactusNative.invoke("client_offline", {"paused": true}), 0)
	if server:
		handle = Library.checked(TactusNative.invoke("client_connect", {"server": server, "key": key, "divisions": ticks}))
		return
	if chart_file:
		_song = TactusChart.load_file(chart_file, difficulty)
	else:
		_song = TactusChart.create(bpm, meter_beats, meter_unit, first_beat)
	if not _song:
		return
	for warning in _song.warnings():
		push_warning("Tactus: " + warning)
	chart = _song
	_told_length = 0.0
	_told_loop = ["off"]
	var options := {"chart": _song.handle if chart_file or player or first_beat else null, "divisions": ticks}
	options.merge({"bpm": bpm, "meter_beats": meter_beats, "meter_unit": meter_unit, "paused": player != null})
	handle = Library.checked(TactusNative.invoke("client_offline", options))


## Plays [param song] from now on, when there is no daemon. A [member player] that is playing is stopped.
func load_chart(song: TactusChart) -> void:
	if _find_player():
		player.stop()
	_song = song
	_give_song(NAN, 0)


## Starts the song at [param from], after so many bars of beats, as a new attempt.
func play(from := 0.0, count_in := 0) -> void:
	judge.restart(from)
	if not _find_player():
		if server:
			send("stop")
			send("seek", [from])
			send("play", ["count-in=%d" % count_in])
		else:
			_give_song(from, count_in)
			send("play")
	elif server or count_in == 0:
		player.play(from)
	else:
		player.stop()
		_give_song(from, count_in)
		_count_in_to(from, 0)


func pause() -> void:
	if _find_player():
		player.stream_paused = true
	if not _link or not is_nan(_link.awaited):
		send("pause")


## Goes on from a pause, after so many bars of beats in which no note is judged.
func resume(count_in := 0) -> void:
	if not _find_player():
		send("play", ["count-in=%d" % count_in])
	elif not is_nan(_link.awaited):
		_count_in_to(_link.awaited, count_in)
	elif server or count_in == 0 or frame.state != Tactus.State.PAUSED:
		player.stream_paused = false
	else:
		_count_in_to(player.get_playback_position(), count_in)


## [param stamp] is on the clock of [method Tactus.now]. Without one, the input was made now.
func press(lane: int, stamp := NAN) -> void:
	judge.input(self, lane, true, stamp)


func release(lane: int, stamp := NAN) -> void:
	judge.input(self, lane, false, stamp)


## Those that will be played within so many seconds, through loops and jumps, each with its [code]distance[/code].
func upcoming_notes(ahead: float) -> Array[Dictionary]:
	return _with_distances("client_upcoming_note", ahead)


func upcoming_cues(ahead: float) -> Array[Dictionary]:
	return _with_distances("client_upcoming_cue", ahead)


## Has time, beats, scroll and after_jump, along the way that the song will take.
func distance_to(position: float) -> Dictionary:
	return Library.checked(TactusNative.invoke("client_distance_to", handle, position), {})


## When a position will next sound, on the clock of [method Tactus.now]. NAN at rest, or if it never will.
func due_at(position: float) -> float:
	return Library.checked(TactusNative.invoke("client_due_at", handle, position), NAN)


func beats_at(position: float) -> float:
	return Library.checked(TactusNative.invoke("client_beats_at", handle, position), NAN)


func position_at(beats: float) -> float:
	return Library.checked(TactusNative.invoke("client_position_at", handle, beats), NAN)


## Where the song was when an input was made. Has position, speed and playing.
func song_time(stamp := NAN) -> Dictionary:
	return Library.checked(TactusNative.invoke("client_song_time", handle, Library.stamp_or_now(stamp)), {})


## Of the link to the daemon. Has lock, round_trip and uncertainty.
func sync() -> Dictionary:
	return Library.checked(TactusNative.invoke("client_sync", handle), {})


func reset_counters() -> void:
	Library.checked(TactusNative.invoke("client_reset_counters", handle))


## Any verb of [code]tactus ctl[/code], with numbers and strings. It gives a ticket, or -1.
func send(verb: String, arguments := [], at := Tactus.At.ONCE) -> int:
	var typed := []
	for value: Variant in arguments:
		if value is String or value is StringName:
			typed.append({"type": Tactus.Argument.TEXT, "text": value})
		else:
			typed.append({"type": Tactus.Argument.INTEGER if value is int else Tactus.Argument.NUMBER, "number": value})
	return Library.checked(TactusNative.invoke("client_send", handle, verb, typed, at), -1)


## Forgets that command, if it is still waiting.
func cancel(ticket: int) -> int:
	return Library.checked(TactusNative.invoke("client_cancel", handle, ticket), -1)


## Has ok and text, or is empty until the answer has come. Ticket 0 is for leading a daemon.
func reply(ticket: int) -> Dictionary:
	var answer: Variant = Library.checked(TactusNative.invoke("client_reply", handle, ticket, 0))
	return {"ok": answer[0] != 0, "text": answer[1]} if answer else {}


func _find_player() -> bool:
	if not is_instance_valid(player):
		_link = null
	elif not player.has_method("get_playback_position"):
		Library.fail("the player must be an AudioStreamPlayer, and %s is a %s" % [player.name, player.get_class()])
		player = null
		_link = null
	elif not _link or _link.player != player:
		_link = PlayerLink.new(player)
	return _link != null


func _follow_player() -> void:
	if not _find_player():
		return
	if not server and _told_length != _link.length():
		_give_song(NAN, 0)
	if not server and _told_loop != _link.loop():
		_told_loop = _link.loop()
		_expect_ok(send("loop", _told_loop))
	_link.report(handle)


func _give_song(from: float, count_in: int) -> void:
	var length := _link.length() if _link else 0.0
	var whole := _song.with_length(length) if _song and length > 0 else _song
	_told_length = length
	# A load ends a loop, so the player's is told again.
	_told_loop = [] if _link else ["off"]
	var given := whole.handle if whole else null
	_expect_ok(Library.checked(TactusNative.invoke("client_load", handle, given, from, count_in, Tactus.At.ONCE), -1))


func _count_in_to(position: float, bars: int) -> void:
	player.stream_paused = true
	_link.awaited = position
	_count_in_shows = false
	_player_could_process = true
	send("speed", [clampf(_link.speed(), 0.5, 2)])
	_expect_ok(send("play", ["count-in=%d" % bars]))


func _run_count_in(events: Array[Dictionary], delta: float) -> void:
	if player.can_process() != _player_could_process:
		_player_could_process = not _player_could_process
		send("play" if _player_could_process else "pause")
	for details in events:
		if details.type in [Tactus.Event.JUMP, Tactus.Event.STATE]:
			_count_in_shows = details.end != null and details.state == Tactus.State.PLAYING
	if _count_in_shows and _player_could_process:
		var due := due_at(frame.counts_in_to) if frame.counts_in_to != null else 0.0
		_link.start_for(due - audio_offset - song_offset, delta)


func _expect_ok(ticket: int) -> void:
	if ticket >= 0 and not reply(ticket).get("ok", true):
		Library.fail(reply(ticket).text)


func _apply_offsets() -> void:
	var offsets := {"audio": audio_offset, "visual": visual_offset, "input": input_offset, "song": song_offset}
	if offsets != _offsets:
		_offsets = offsets
		Library.checked(TactusNative.invoke("client_set_offsets", handle, offsets))


func _poll() -> Array[Dictionary]:
	var serial: int = frame.chart_serial
	frame = TactusNative.invoke("client_poll", handle, Tactus.now())
	var events := Library.rows("client_event", handle)
	for index in events.size():
		events[index].arguments = _arguments_of(index) if events[index].type == Tactus.Event.CUE else []
	if frame.chart_serial != serial:
		var own: RefCounted = TactusNative.invoke("client_chart", handle)
		chart = TactusChart.new(own) if own else null
		if chart and not server:
			chart.audio_path = _song.audio_path
		chart_changed.emit()
	polled.emit()
	return events


func _arguments_of(index: int) -> Array:
	var values := []
	for argument in Library.rows("client_event_argument", handle, index):
		match argument.type:
			Tactus.Argument.TEXT:
				values.append(argument.text)
			Tactus.Argument.INTEGER:
				values.append(int(argument.number))
			_:
				values.append(argument.number)
	return values


func _announce(details: Dictionary) -> void:
	event.emit(details)
	match details.type:
		Tactus.Event.BEAT:
			beat.emit(details.index, details.beat_in_bar)
		Tactus.Event.BAR:
			bar.emit(details.index)
		Tactus.Event.DIVISION:
			division.emit(details.name, details.index)
		Tactus.Event.CUE:
			cue.emit(details.name, details.arguments)
		Tactus.Event.STATE:
			state_changed.emit(details.state)
		Tactus.Event.JUMP:
			jumped.emit(details.from, details.position)
		Tactus.Event.END:
			finished.emit()


func _with_distances(function: String, ahead: float) -> Array[Dictionary]:
	var items := Library.rows(function, handle, ahead)
	var distances := Library.rows(function + "_distance", handle, ahead)
	for index in items.size():
		items[index].distance = distances[index]
	return items
