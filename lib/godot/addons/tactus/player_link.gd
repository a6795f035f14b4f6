extends RefCounted
## What a [TactusClock] knows of its audio player, which may be any of Godot's three kinds.

const Library := preload("library.gd")
const LATENCY_READINGS := 60

var player: Node
## Where the player is to start, once a count-in has got there. NAN if none is running.
var awaited := NAN
var _latency := 0.0
var _latency_readings: Array[float] = []


func _init(own: Node) -> void:
	player = own


func speed() -> float:
	return player.pitch_scale * AudioServer.playback_speed_scale


## 0 if the stream does not know.
func length() -> float:
	return player.stream.get_length() if player.stream else 0.0


## The stream's own loop, as the arguments of the verb [code]loop[/code].
func loop() -> Array:
	var stream: AudioStream = player.stream
	if stream is AudioStreamWAV and stream.loop_mode == AudioStreamWAV.LOOP_FORWARD:
		return [float(stream.loop_begin) / stream.mix_rate, minf(float(stream.loop_end) / stream.mix_rate, length())]
	if (stream is AudioStreamOggVorbis or stream is AudioStreamMP3) and stream.loop:
		var beats: float = stream.beat_count * 60 / stream.bpm if stream.bpm > 0 and stream.beat_count > 0 else INF
		return [stream.loop_offset, minf(beats, length())]
	return ["off"]


func report(client: RefCounted) -> void:
	var playing: bool = player.playing
	_read_latency()
	if playing:
		awaited = NAN
	if not is_nan(awaited):
		return
	# In this order, a mix between the readings makes the report stale, and never ahead.
	var position: float = player.get_playback_position()
	var since_mix := minf(AudioServer.get_time_since_last_mix(), 0.25)
	var heard_at := Tactus.now() - since_mix + _latency
	Library.checked(TactusNative.invoke("client_follow", client, position, speed() if playing else 0.0, heard_at))


## Starts the player in the frame that brings its sound nearest to [param due].
func start_for(due: float, delta: float) -> void:
	if not due <= Tactus.now() + AudioServer.get_time_to_next_mix() + _latency + delta / 2:
		return
	if player.stream_paused:
		player.stream_paused = false
	else:
		player.play(awaited)
	awaited = NAN


## Some drivers give what is in their buffer just now, of which a new mix waits for nearly all. Asking is slow, so
## it is asked only in the first frames.
func _read_latency() -> void:
	if _latency_readings.size() == LATENCY_READINGS:
		return
	_latency_readings.append(AudioServer.get_output_latency())
	_latency_readings.sort()
	_latency = _latency_readings[int(0.8 * _latency_readings.size())]
