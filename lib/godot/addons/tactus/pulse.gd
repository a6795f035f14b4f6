class_name TactusPulse
extends Resource
## A scale that jumps to its peak on each tick and goes back to 1.

const Library := preload("library.gd")

@export var on := Tactus.Tick.BEAT
## In beats, when it is on a division.
@export var division := 0.5
@export var peak := 1.3
@export var recovery := 0.15


func scale(clock: TactusClock) -> float:
	return Library.checked(TactusNative.invoke("pulse_scale", self, clock.handle), 1.0)


## The same curve, so long after a moment of your choice.
func scale_after(since: float) -> float:
	return Library.checked(TactusNative.invoke("pulse_scale_after", self, since), 1.0)
