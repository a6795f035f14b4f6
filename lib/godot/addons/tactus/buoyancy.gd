class_name TactusBuoyancy
extends Resource
## Water that objects float on.
##
## A floater is a dictionary that starts with a height, and that each call updates. Heights count upwards.

const Library := preload("library.gd")

@export var level := 0.0
@export var strength := 10.0
@export var gravity := 5.0
## The share of its speed that an object under water loses in 1/60 s.
@export var damping := 0.2
@export var top_speed := 5.0
@export var wave_amplitude := 0.2
@export var wave_frequency := 1.0
@export var wave_unit := Tactus.WaveUnit.HERTZ
@export var stop_at_surface := false


## Gives the height to draw it at. A wave in hertz needs no [param clock].
func move(floater: Dictionary, delta: float, clock: TactusClock = null) -> float:
	return _step("buoyancy_move", floater, delta, clock).get(1, 0.0)


## Has an upward force and a linear damping, for a physics body whose height and speed the floater has.
func lift(floater: Dictionary, delta: float, clock: TactusClock = null) -> Dictionary:
	var answer := _step("buoyancy_lift", floater, delta, clock)
	return {"force": answer.get(1, 0.0), "damping": answer.get(2, 0.0)}


func _step(function: String, floater: Dictionary, delta: float, clock: TactusClock) -> Dictionary:
	var client := clock.handle if clock else null
	var answer: Dictionary = Library.checked(TactusNative.invoke(function, self, client, floater, delta), {})
	floater.merge(answer.get(0, {}), true)
	return answer
