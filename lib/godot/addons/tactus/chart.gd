class_name TactusChart
extends RefCounted
## A song's tempo map, notes and cues. Make one with [method load_file] or [method create].

const Library := preload("library.gd")
const RealFile := preload("real_file.gd")

var handle: RefCounted
## Of the audio that a loaded chart names, for [method @GDScript.load]. Otherwise empty.
var audio_path := ""


func _init(own: RefCounted) -> void:
	handle = own


## Any format that Tactus reads. Null if it cannot, and then [member Tactus.last_error] says why.
static func load_file(path: String, difficulty := "") -> TactusChart:
	var file := RealFile.new(path)
	var loaded: RefCounted = file.checked(TactusNative.invoke("chart_load", file.path, difficulty))
	if not loaded:
		return null
	var chart := TactusChart.new(loaded)
	var audio: String = chart.info().audio
	if file.add_mp3(audio):
		chart.handle = file.checked(TactusNative.invoke("chart_load", file.path, difficulty))
	chart.audio_path = file.beside(audio)
	return chart


## The names that [method load_file] takes for a file.
static func list_difficulties(path: String) -> PackedStringArray:
	var file := RealFile.new(path)
	return Library.list("difficulties_name", file.checked(TactusNative.invoke("difficulties_load", file.path)))


## An empty chart, which takes additions until it is first read or used.
static func create(bpm := 120.0, meter_beats := 4, meter_unit := 4, first_beat := 0.0) -> TactusChart:
	var made: RefCounted = Library.checked(TactusNative.invoke("chart_create", bpm, meter_beats, meter_unit, first_beat))
	return TactusChart.new(made) if made else null


## [param end] counts only for a hold or a roll.
func add_note(time: float, lane: int, kind := Tactus.Note.TAP, end := 0.0) -> void:
	Library.checked(TactusNative.invoke("chart_add_note", handle, time, lane, kind, end))


func add_cue(time: float, id: String, end := NAN) -> void:
	Library.checked(TactusNative.invoke("chart_add_cue_range", handle, time, id, time if is_nan(end) else end))


## A change of tempo, so many quarter notes after beat 0.
func add_tempo(quarter: float, bpm: float) -> void:
	Library.checked(TactusNative.invoke("chart_add_tempo", handle, quarter, bpm))


## A copy that knows how long its audio is.
func with_length(length: float) -> TactusChart:
	var copy := TactusChart.new(Library.checked(TactusNative.invoke("chart_with_length", handle, length), handle))
	copy.audio_path = audio_path
	return copy


## Has title, artist, difficulty, audio, lanes, notes, style, level, banner, background, preview and length.
func info() -> Dictionary:
	return Library.checked(TactusNative.invoke("chart_info", handle), {})


## Each has time, end, index, lane and kind, and what its format adds.
func notes() -> Array[Dictionary]:
	return Library.rows("chart_note", handle)


## Each has time, index, id and end.
func cues() -> Array[Dictionary]:
	return Library.rows("chart_cue", handle)


func scrolls() -> Array[Dictionary]:
	return Library.rows("chart_scroll", handle)


func speeds() -> Array[Dictionary]:
	return Library.rows("chart_speed", handle)


## The files of keysounds, by a note's sample.
func samples() -> PackedStringArray:
	return Library.list("chart_sample", handle)


## What a loaded file holds that was not read as written.
func warnings() -> PackedStringArray:
	return Library.list("chart_warning", handle)
