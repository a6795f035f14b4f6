class_name TactusCalibrator
extends RefCounted
## Finds an offset from a player's taps on the beat.

const Library := preload("library.gd")

var _handle: RefCounted = TactusNative.invoke("calibrator_create")


func tap(clock: TactusClock, stamp := NAN) -> void:
	Library.checked(TactusNative.invoke("calibrator_tap", _handle, clock.handle, Library.stamp_or_now(stamp)))


## An error that is known, such as a judgement's.
func add(error: float) -> void:
	Library.checked(TactusNative.invoke("calibrator_add", _handle, error))


func taps() -> int:
	return TactusNative.invoke("calibrator_taps", _handle)


## Has the change to add to an offset and the taps' spread, or else a failure that says what is lacking.
func suggest() -> Dictionary:
	var answer: Dictionary = TactusNative.invoke("calibrator_suggest", _handle)
	return answer if Library.failed(answer) else {"change": answer[0], "spread": answer[1]}
