extends Object
## What the addon's classes share in calling the C library.


## Logs a failure. For that, and for nothing, it gives [param otherwise].
static func checked(answer: Variant, otherwise: Variant = null) -> Variant:
	if failed(answer):
		fail(answer.failure)
		return otherwise
	return otherwise if answer == null else answer


static func failed(answer: Variant) -> bool:
	return answer is Dictionary and answer.has("failure")


static func fail(cause: String) -> void:
	Tactus.last_error = cause
	push_error("Tactus: " + cause)


## All that a function gives for each index, which may follow one [param argument].
static func list(function: String, handle: RefCounted, argument: Variant = null) -> Array:
	var items := []
	while handle:
		var item: Variant = checked(
			TactusNative.invoke(function, handle, items.size())
			if argument == null
			else TactusNative.invoke(function, handle, argument, items.size())
		)
		if item == null:
			break
		items.append(item)
	return items


static func rows(function: String, handle: RefCounted, argument: Variant = null) -> Array[Dictionary]:
	return Array(list(function, handle, argument), TYPE_DICTIONARY, &"", null)


static func stamp_or_now(stamp: float) -> float:
	return Tactus.now() if is_nan(stamp) else stamp
