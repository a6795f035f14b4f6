extends Control
## A whole rhythm game. Godot plays the song, and the clock follows it.

const KEYS: Array[Key] = [KEY_D, KEY_F, KEY_J, KEY_K]

var _pulse := TactusPulse.new()
var _judged_at := -INF

@onready var clock: TactusClock = $Clock
@onready var message: Label = $Message


func _ready() -> void:
	$Music.stream = load(clock.chart.audio_path)
	$Song.text = clock.chart.info().title
	message.text = "Space starts\nD F J K play\nEscape pauses"


func _unhandled_key_input(input: InputEvent) -> void:
	var key := input as InputEventKey
	if key.echo:
		return
	var lane := KEYS.find(key.physical_keycode)
	if lane >= 0:
		clock.judge.input(clock, lane, key.pressed)
		$Field.down[lane] = key.pressed
	elif key.pressed and key.keycode == KEY_SPACE and clock.frame.state != Tactus.State.PLAYING:
		clock.play(0, 1)
	elif key.pressed and key.keycode == KEY_ESCAPE and clock.frame.state == Tactus.State.PLAYING:
		clock.pause()
		message.text = "Paused\nEscape goes on\nSpace starts again"
	elif key.pressed and key.keycode == KEY_ESCAPE and clock.frame.state == Tactus.State.PAUSED:
		clock.resume(1)


func _process(_delta: float) -> void:
	var score := clock.judge.score()
	$Score.text = "%d\n%.1f%%\n%d in a row" % [score.points, 100 * score.accuracy, score.combo]
	message.scale = Vector2.ONE * _pulse.scale_after(Tactus.now() - _judged_at)


func _on_beat(_index: int, beat_in_bar: int) -> void:
	if clock.frame.counts_in_to != null:
		message.text = str(beat_in_bar + 1)
	elif message.text.is_valid_int():
		message.text = ""


func _on_cue(id: String, arguments: Array) -> void:
	if id == "section":
		$Song.text = "%s\n%s" % [clock.chart.info().title, arguments[0]]


func _on_judged(judgement: Dictionary) -> void:
	if judgement.grade and clock.frame.state == Tactus.State.PLAYING:
		message.text = judgement.grade.capitalize()
		_judged_at = Tactus.now()


func _on_finished() -> void:
	var lines := PackedStringArray()
	var grades := clock.judge.grades()
	for grade in grades:
		lines.append("%s %d" % [grade.capitalize(), grades[grade]])
	message.text = "%s\nMiss %d\n\nSpace plays again" % ["\n".join(lines), clock.judge.score().misses]
