extends Node
## Runs each method that starts with test_ in the script that the first argument names.

var arguments := OS.get_cmdline_user_args()
var _failures := 0
var _checks := 0


func _ready():
	await get_tree().process_frame
	var suite = load("res://tests/%s_test.gd" % arguments[0]).new()
	suite.t = self
	for method in suite.get_method_list():
		if method.name.begins_with("test_"):
			print(method.name)
			Tactus.last_error = ""
			await suite.call(method.name)
			same(Tactus.last_error, "")
			for child in get_children():
				child.queue_free()
			# The mixer lets go of a player's sound a little later.
			await get_tree().create_timer(0.2).timeout
	if _failures == 0 and _checks > 0:
		print("all passed")
	get_tree().quit(_failures)


func same(given, expected):
	_checks += 1
	if given != expected:
		_failures += 1
		push_error("%s, not %s" % [given, expected])


func near(given, expected, within := 1e-6):
	same(expected if absf(given - expected) <= within else given, expected)


## Checks the latest error, and forgets it.
func failed(cause):
	same(cause if Tactus.last_error.contains(cause) else Tactus.last_error, cause)
	Tactus.last_error = ""


func until(done):
	var began := Tactus.now()
	while not done.call():
		if Tactus.now() - began > 40:
			same("out of patience", "done")
			return
		await get_tree().process_frame


func add_clock(properties := {}) -> TactusClock:
	var clock := TactusClock.new()
	for property in properties:
		clock.set(property, properties[property])
	add_child(clock)
	return clock


## Of silence.
func add_player(seconds) -> AudioStreamPlayer:
	var player := AudioStreamPlayer.new()
	var samples := PackedByteArray()
	samples.resize(int(seconds * 44100))
	player.stream = AudioStreamWAV.new()
	player.stream.data = samples
	add_child(player)
	return player
