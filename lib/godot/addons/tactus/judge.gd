class_name TactusJudge
extends RefCounted
## Grades one player's presses against a clock's chart. A [TactusClock] has one; make another for a second player.

const Library := preload("library.gd")
const RealFile := preload("real_file.gd")

## What becomes of the notes that a seek brings round again.
var rewind := Tactus.Rewind.KEEP:
	set(value):
		rewind = value
		Library.checked(TactusNative.invoke("judge_set_rewind", _handle, value))
var _handle: RefCounted


## [param rules] names a rule set, or a JSON file of one. After a failure it judges by [code]classic[/code].
func _init(rules := "classic") -> void:
	var file := RealFile.new(rules)
	_handle = file.checked(TactusNative.invoke("judge_create", file.path, null))
	if not _handle:
		_handle = TactusNative.invoke("judge_create", null, null)


## [param stamp] is on the clock of [method Tactus.now]. Without one, the input was made now.
func input(clock: TactusClock, lane: int, down: bool, stamp := NAN) -> void:
	Library.checked(TactusNative.invoke("judge_input", _handle, clock.handle, lane, down, Library.stamp_or_now(stamp)))


## Call once a frame. It gives the notes whose outcome has changed, as [signal TactusClock.judged] does.
func update(clock: TactusClock) -> Array[Dictionary]:
	Library.checked(TactusNative.invoke("judge_update", _handle, clock.handle))
	return Library.rows("judge_change", _handle)


## Forgets the attempt, and begins another in which notes before [param from] do not count.
func restart(from := -3600.0) -> void:
	Library.checked(TactusNative.invoke("judge_restart", _handle, from))


## Has points, max_points, accuracy, combo, max_combo, misses, held, dropped, mean_error and more.
func score() -> Dictionary:
	return TactusNative.invoke("judge_score", _handle)


## How many notes earned each grade, best first and without "miss".
func grades() -> Dictionary[String, int]:
	var counts: Dictionary[String, int] = {}
	for row in Library.rows("judge_grade", _handle):
		counts[row[0]] = row[1]
	return counts


## Every note that the song has reached, in the order of play.
func judgements() -> Array[Dictionary]:
	return Library.rows("judge_judgement", _handle)


## For drawing one of [method TactusClock.upcoming_notes].
func outcome_of(note: Dictionary) -> Tactus.Outcome:
	return Library.checked(TactusNative.invoke("judge_outcome", _handle, note.index), Tactus.Outcome.PENDING)


## The attempt as the CSV that [code]tactus judge[/code] reads.
func replay() -> String:
	return Library.checked(TactusNative.invoke("judge_replay", _handle), "")
