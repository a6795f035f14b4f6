class_name TactusApproach
extends Resource
## A note's way through a field whose top left corner is at 0, 0.

const Library := preload("library.gd")

@export var layout := Tactus.Layout.FALLING
## How many seconds early a note appears.
@export var lead := 1.0
@export var lanes := 9
@export var width := 1.0
@export var height := 1.0
@export var spread_degrees := 180.0
@export var start_scale := 0.2


## 0 as a note at [param time] appears, and 1 at its time.
func progress(clock: TactusClock, time: float) -> float:
	return Library.checked(TactusNative.invoke("approach_progress", self, clock.handle, time), 0.0)


## Its origin is the note's place. Only a fan changes the scale.
func place(lane: int, at_progress: float) -> Transform2D:
	var found: Variant = Library.checked(TactusNative.invoke("approach_place", self, lane, at_progress))
	return Transform2D(0, Vector2.ONE * found.scale, 0, Vector2(found.x, found.y)) if found else Transform2D()
