extends RefCounted
## These must hold in an exported game too.

var t


func test_a_chart_has_the_times_that_the_daemon_gives_it():
	var chart := TactusChart.load_file("res://tests/tune.sm")
	t.same(float(t.arguments[1]) == 0.5, false)
	t.near(chart.notes()[0].time, float(t.arguments[1]))
	t.same(chart.audio_path, "res://tests/Tune.mp3")
	t.same(chart.warnings(), PackedStringArray())


func test_difficulties_are_listed_and_chosen():
	var names := TactusChart.list_difficulties("res://tests/three.sm")
	t.same(names.size(), 3)
	t.same(TactusChart.load_file("res://tests/three.sm", names[2]) != null, true)
	t.same(TactusChart.load_file("res://tests/three.sm", "Nightmare"), null)
	t.failed("res://tests/three.sm")


func test_a_chart_of_the_players_own_is_read():
	FileAccess.open("user://größe.csv", FileAccess.WRITE).store_string("Time,Cue\n1.5,größe\n")
	t.same(TactusChart.load_file("user://größe.csv").cues(), [{"time": 1.5, "index": 0, "id": "größe", "end": null}])


func test_a_missing_file_is_named_and_other_texts_are_not_exported():
	t.same(TactusChart.load_file("res://none.sm"), null)
	t.failed("res://none.sm")
	t.same(FileAccess.file_exists("res://tests/private.txt"), OS.has_feature("editor"))
