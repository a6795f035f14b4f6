extends RefCounted
## Plays the example through Godot's own input queue, and reads its window.

var t


func strike(key, down):
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	event.pressed = down
	Input.parse_input_event(event)


func test_the_example_is_played_paused_and_finished():
	var game = t.get_tree().current_scene
	var clock: TactusClock = game.clock
	strike(KEY_SPACE, true)
	await t.until(func(): return game.get_node("Music").playing)
	game.get_node("Music").seek(24)
	await t.until(func(): return clock.frame.position >= 24)
	var struck := {}
	await t.until(func():
		for note in clock.upcoming_notes(0.04):
			if note.kind == Tactus.Note.TAP and struck.get_or_add(note.index, Engine.get_process_frames()) == Engine.get_process_frames():
				strike(game.KEYS[note.lane], true)
				strike(game.KEYS[note.lane], false)
		return clock.judge.score().points >= 8000 and game.message.text != "Miss")

	await RenderingServer.frame_post_draw
	var picture = t.get_viewport().get_texture().get_image()
	t.same(range(0, 500, 4).any(func(y): return [345, 435, 525, 615].any(func(x): return picture.get_pixel(x, y).v > 0.9 and picture.get_pixel(x, y).s > 0.5)), true)
	if OS.get_environment("TACTUS_SCREENSHOT"):
		picture.save_png(OS.get_environment("TACTUS_SCREENSHOT"))

	strike(KEY_ESCAPE, true)
	await t.until(func(): return clock.frame.state == Tactus.State.PAUSED)
	var points = clock.judge.score().points
	strike(KEY_ESCAPE, true)
	await t.until(func(): return game.message.text.is_valid_int())
	await t.until(func(): return game.get_node("Music").playing)
	game.get_node("Music").seek(clock.frame.length - 0.5)
	await t.until(func(): return game.message.text.contains("Space plays again"))
	t.same(clock.judge.score().points, points)

	strike(KEY_SPACE, true)
	await t.until(func(): return game.get_node("Music").playing)
	t.same(clock.judge.score().points, 0)
	game.get_node("Music").stop()
