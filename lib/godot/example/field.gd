extends Control
## Draws the lanes, the bar lines and the notes.

const COLOURS: Array[Color] = [Color("4cc9f0"), Color("f7b32b"), Color("f7b32b"), Color("4cc9f0")]
const NOTE := Vector2(76, 18)

@export var clock: TactusClock

var down: Array[bool] = [false, false, false, false]
## The latest judgement of a hold in each lane.
var _latest := {}
var _approach := TactusApproach.new()
var _pulse := TactusPulse.new()


func _ready() -> void:
	_approach.lanes = down.size()
	_approach.lead = 1.2
	_approach.width = size.x
	_approach.height = size.y - 80
	clock.judged.connect(_on_judged)


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color(1, 1, 1, 0.04))
	for beat: int in range(clock.frame.beat + 1, clock.frame.beat + 5):
		var y := _place(0, clock.position_at(beat)).y
		draw_line(Vector2(0, y), Vector2(size.x, y), Color(1, 1, 1, 0.1))
	for lane in down.size():
		var target := _approach.place(lane, 1).origin
		var box := Rect2(target - NOTE / 2, NOTE).grow(10 * (_pulse.scale(clock) - 1))
		draw_rect(box, COLOURS[lane], down[lane], -1 if down[lane] else 2)
		draw_string(get_theme_default_font(), target + Vector2(-40, 50), "DFJK"[lane], HORIZONTAL_ALIGNMENT_CENTER, 80, 20)
	if clock.frame.state == Tactus.State.STOPPED:
		return
	for note in clock.upcoming_notes(_approach.lead):
		if clock.judge.outcome_of(note) == Tactus.Outcome.PENDING:
			_draw_note(note, note.time)
	for held: Dictionary in _latest.values():
		if held.outcome == Tactus.Outcome.HOLDING:
			_draw_note(held, minf(clock.frame.position, held.end))


func _on_judged(judgement: Dictionary) -> void:
	if judgement.end > judgement.time:
		_latest[judgement.lane] = judgement


func _draw_note(note: Dictionary, from: float) -> void:
	var head := _place(note.lane, from)
	var colour := Color.CRIMSON if note.kind == Tactus.Note.MINE else COLOURS[note.lane]
	draw_line(head, _place(note.lane, note.end), Color(colour, 0.4), NOTE.x / 2)
	draw_rect(Rect2(head - NOTE / 2, NOTE), colour)


func _place(lane: int, time: float) -> Vector2:
	return _approach.place(lane, _approach.progress(clock, time)).origin
