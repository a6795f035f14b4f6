extends SceneTree
## The game in Godot that follow.cpp measures.


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	var practises := arguments[0] == "practice"
	var player := AudioStreamPlayer.new()
	player.stream = AudioStreamWAV.load_from_file(arguments[1], {"compress/mode": 0})
	if practises:
		player.stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
		player.stream.loop_begin = 32 * 48000
		player.stream.loop_end = 36 * 48000
	var clock := TactusClock.new()
	clock.player = player
	root.add_child(player)
	root.add_child(clock)

	var frames := []
	clock.polled.connect(func():
		var frame := clock.frame
		frames.append([frame.time, frame.position, clock.song_time(frame.time).position, 0, 0, player.get_playback_position()]))
	clock.beat.connect(func(_index, _in_bar): frames[-1][3] += 1)
	clock.jumped.connect(func(_from, _to): frames[-1][4] += 1)
	await create_timer(1).timeout
	player.play()
	print("feeder ", OS.get_process_id())
	if practises:
		create_timer(12.3).timeout.connect(player.seek.bind(20.25))
		create_timer(19.2).timeout.connect(clock.pause)
		create_timer(21.2).timeout.connect(clock.resume)
		create_timer(45).timeout.connect(player.seek.bind(10.1))
	await create_timer(float(arguments[2]) + 1.3).timeout
	for frame in frames:
		print("%.6f %.6f %.6f %d %d %.6f" % frame)
	quit()
