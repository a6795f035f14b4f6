extends "files_test.gd"


func chart_of_beats(count):
	var chart := TactusChart.create(240)
	for beat in count:
		chart.add_note(beat / 4.0, 0)
		chart.add_cue(beat / 4.0, str(beat))
	return chart


func test_constants_are_those_of_the_c_library():
	var pinned := FileAccess.get_file_as_string("res://tests/interface.cfg").split("\n")
	var enums: Dictionary = load("res://addons/tactus/tactus.gd").get_script_constant_map()
	for kind in enums:
		var prefix := "TACTUS_%s_" % kind.to_snake_case().to_upper()
		var own = enums[kind].keys().map(func(key): return "%s%s %d" % [prefix, key, enums[kind][key]])
		t.same(own, Array(pinned).filter(func(line): return line.begins_with(prefix)))


func test_a_clock_alone_emits_its_signals_in_order():
	var divisions: Dictionary[String, Vector2i] = {"pair": Vector2i(2, 1)}
	var clock = t.add_clock({"bpm": 600, "meter_beats": 2, "divisions": divisions})
	var heard := []
	clock.beat.connect(func(index, in_bar): heard.append("beat %d %d" % [index, in_bar]))
	clock.bar.connect(func(index): heard.append("bar %d" % index))
	clock.division.connect(func(id, index): heard.append("%s %d" % [id, index]))
	await t.until(func(): return heard.size() >= 7)
	t.same(heard.slice(0, 7), ["beat 0 0", "bar 0", "pair 0", "beat 1 1", "beat 2 0", "bar 1", "pair 1"])
	clock.send("cue", ["größe", 3, 0.5, "é"], Tactus.At.BAR)
	t.same(await clock.cue, ["größe", [3, 0.5, "é"]])
	t.same(clock.reply(clock.cancel(clock.send("stop", [], Tactus.At.BAR))).ok, true)
	t.same(clock.reply(clock.send("bpm", [-1])).ok, false)


func test_it_follows_a_player_through_a_count_in_a_pause_and_a_seek_to_the_end():
	var player = t.add_player(30)
	var clock = t.add_clock({"player": player})
	clock.load_chart(chart_of_beats(120))
	var cues := []
	clock.cue.connect(func(id, _arguments): cues.append(int(id)))
	clock.play(2, 1)
	await t.until(func(): return clock.frame.counts_in_to == 2.0)
	t.same(player.playing, false)
	await t.until(func(): return cues.has(12))
	t.same(player.playing, true)
	t.near(clock.frame.length, 30)

	t.get_tree().paused = true
	await t.until(func(): return clock.frame.state == Tactus.State.PAUSED)
	t.get_tree().paused = false
	await t.until(func(): return cues.has(16))
	clock.pause()
	await t.until(func(): return clock.frame.state == Tactus.State.PAUSED)
	clock.resume(1)
	await t.until(func(): return clock.frame.counts_in_to != null)
	await t.until(func(): return cues.has(20))
	t.same(cues, range(8, cues.back() + 1))

	player.pitch_scale = 1.5
	await t.until(func(): return is_equal_approx(clock.frame.bpm, 360))
	player.seek(29)
	await clock.finished
	t.same(cues.slice(-4), [116, 117, 118, 119])
	t.same(cues.has(100), false)


func test_a_count_in_holds_for_a_retry_with_an_offset_and_for_a_paused_tree():
	var player = t.add_player(30)
	var clock = t.add_clock({"player": player, "audio_offset": 0.2, "bpm": 240})
	clock.play(5)
	await t.until(func(): return clock.frame.position > 5.3)
	clock.play(0, 4)
	await t.until(func(): return clock.frame.counts_in_to != null)
	t.same(player.playing, false)
	t.get_tree().paused = true
	await t.until(func(): return clock.frame.state == Tactus.State.PAUSED)
	t.get_tree().paused = false
	await t.until(func(): return clock.frame.position > 0.5)
	t.same(player.playing, true)

	t.get_tree().paused = true
	await t.until(func(): return clock.frame.state == Tactus.State.PAUSED)
	t.get_tree().paused = false
	clock.resume(2)
	await t.until(func(): return clock.frame.counts_in_to != null)
	t.same(player.playing, false)
	await t.until(func(): return player.playing)


func test_it_knows_a_streams_own_loop():
	var player = t.add_player(4)
	player.stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
	player.stream.loop_begin = 22050
	player.stream.loop_end = 66150
	var clock = t.add_clock({"player": player})
	clock.load_chart(chart_of_beats(16))
	var cues := []
	clock.cue.connect(func(id, _arguments): cues.append(int(id)))
	player.play()
	await t.until(func(): return cues.size() >= 12)
	t.same(cues.slice(0, 12), [0, 1, 2, 3, 4, 5, 2, 3, 4, 5, 2, 3])
	var notes = clock.upcoming_notes(1.99)
	t.same(notes.all(func(note): return note.time >= 0.5 and note.time < 1.5), true)
	t.near(notes[4].distance.time - notes[0].distance.time, 1)


func test_presses_are_judged_at_their_stamps():
	var clock = t.add_clock({"rules": "itg"})
	clock.load_chart(chart_of_beats(400))
	var on_beat := TactusBeatJudge.new(clock)
	var calibrator := TactusCalibrator.new()
	await clock.beat
	var note = clock.upcoming_notes(1)[0]
	var due = clock.due_at(note.time)
	clock.press(0, due + 0.01)
	clock.release(0, due + 0.02)
	t.near(on_beat.press(due - 0.02).error, -0.02)
	t.same(on_beat.press(due).repeated, true)
	await t.until(func(): return clock.judge.outcome_of(note) != Tactus.Outcome.PENDING)
	t.near(clock.judge.judgements().filter(func(one): return one.index == note.index)[0].error, 0.01)
	t.same(clock.judge.grades().values()[0], 1)
	t.same(clock.judge.replay().contains("press"), true)
	t.same(calibrator.suggest().has("failure"), true)
	for tap in 24:
		calibrator.add(0.03)
	t.near(calibrator.suggest().change, 0.03)


func test_motion_has_the_defaults_of_the_c_library():
	for helper in [[TactusPulse.new(), "pulse"], [TactusApproach.new(), "approach"], [TactusBuoyancy.new(), "buoyancy"]]:
		var defaults: Dictionary = TactusNative.invoke(helper[1] + "_defaults")
		for setting in defaults:
			t.near(float(helper[0].get(setting)), defaults[setting])
	t.near(TactusPulse.new().scale_after(0), 1.3)
	t.same(TactusApproach.new().place(4, 0.25).origin, Vector2(0.5, 0.25))
	var water := TactusBuoyancy.new()
	var floater := {"height": 3}
	for step in 1500:
		water.move(floater, 0.02)
	t.near(floater.height, -0.5, 0.01)
	t.same(water.lift({"height": -2}, 0.02).force > 0, true)


func test_bad_settings_are_named():
	t.add_clock({"bpm": 0})
	t.failed("BPM")
	t.add_clock({"rules": "lenient"})
	t.failed("'lenient'")
	t.add_clock({"chart_file": "res://tests/private.txt"})
	t.failed("res://tests/private.txt")
	var clock = t.add_clock({"audio_offset": 30})
	await clock.polled
	t.failed("at most 2 s")
	clock.player = t
	await clock.polled
	t.failed("must be an AudioStreamPlayer")
	t.same(clock.send("seek", [Vector2.ONE]), -1)
	t.failed("a number is needed")
	t.same(TactusNative.invoke("judge_score", clock.handle), {"failure": "the object is of the wrong kind"})


func test_it_follows_a_daemon():
	var clock = t.add_clock({"server": t.arguments[2]})
	await clock.chart_changed
	t.same(clock.chart.info().lanes, 4)
	clock.play(24)
	await t.until(func(): return clock.frame.state == Tactus.State.PLAYING and clock.frame.position > 24)
	t.same((await clock.judged).grade, "miss")


func test_it_leads_a_daemon():
	var player = t.add_player(90)
	var leader = t.add_clock({"server": t.arguments[3], "player": player})
	var other = t.add_clock({"server": t.arguments[3]})
	leader.play(30)
	await t.until(func(): return other.frame.state == Tactus.State.PLAYING and other.frame.position > 31)
	t.same(leader.reply(0).ok, true)
	t.near(other.frame.bpm, 100)
	leader.pause()
	await t.until(func(): return other.frame.state == Tactus.State.PAUSED)
	t.near(other.frame.position, player.get_playback_position(), 0.46)
