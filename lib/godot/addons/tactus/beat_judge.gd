class_name TactusBeatJudge
extends RefCounted
## Says whether a press was on the beat, with no chart. Mashing earns next to nothing.

const Library := preload("library.gd")
const RealFile := preload("real_file.gd")

var _clock: TactusClock
var _handle: RefCounted


## Ticks are [param numerator] / [param denominator] beats apart.
func _init(clock: TactusClock, numerator := 1, denominator := 1, rules := "classic") -> void:
	var file := RealFile.new(rules)
	_clock = clock
	_handle = file.checked(TactusNative.invoke("beat_judge_create", numerator, denominator, file.path))
	if _handle:
		clock.polled.connect(_update)


## Has on_beat, grade, error, tick, position, repeated and points. Empty while there is no beat.
func press(stamp := NAN) -> Dictionary:
	var time := Library.stamp_or_now(stamp)
	return Library.checked(TactusNative.invoke("beat_judge_press", _handle, _clock.handle, time), {})


## Has points, accuracy, combo, max_combo, hits, misses and repeats.
func score() -> Dictionary:
	return Library.checked(TactusNative.invoke("beat_judge_score", _handle), {})


func restart() -> void:
	Library.checked(TactusNative.invoke("beat_judge_restart", _handle))


func _update() -> void:
	Library.checked(TactusNative.invoke("beat_judge_update", _handle, _clock.handle))
