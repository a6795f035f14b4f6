@tool
extends EditorPlugin

var _exporter := ChartExporter.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)


## Godot exports only the files that it knows, which leaves out charts.
class ChartExporter:
	extends EditorExportPlugin

	const GAME_CHARTS := ["sm", "ssc", "osu", "osz", "bms", "bme", "bml", "pms", "mid", "midi", "kar", "rmi"]
	## These are as often private notes and tables, so only those that load as charts go into the game.
	const MAY_BE_CHARTS := ["json", "csv", "tsv", "txt"]

	func _get_name() -> String:
		return "Tactus"

	func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
		_add_charts("res://")

	func _add_charts(folder: String) -> void:
		if FileAccess.file_exists(folder.path_join(".gdignore")):
			return
		for file in DirAccess.get_files_at(folder):
			var path := folder.path_join(file)
			if _is_chart(path):
				add_file(path, FileAccess.get_file_as_bytes(path), false)
		for inner in DirAccess.get_directories_at(folder):
			if not inner.begins_with("."):
				_add_charts(folder.path_join(inner))

	func _is_chart(path: String) -> bool:
		var extension := path.get_extension().to_lower()
		if extension in MAY_BE_CHARTS:
			return TactusNative.invoke("chart_load", ProjectSettings.globalize_path(path), null) is Object
		return extension in GAME_CHARTS
