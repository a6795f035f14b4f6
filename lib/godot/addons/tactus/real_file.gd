extends RefCounted
## A file where the C library can open it. An exported game keeps [code]res://[/code] in a pack, so such a file
## is copied to a temporary folder, which goes with this object.

const Library := preload("library.gd")

## For the C library.
var path := ""
var _given := ""
var _copies: DirAccess


func _init(given: String) -> void:
	_given = ResourceUID.get_id_path(ResourceUID.text_to_id(given)) if given.begins_with("uid://") else given
	path = ProjectSettings.globalize_path(_given)
	if not _given.begins_with("res://"):
		return
	_copies = DirAccess.create_temp("tactus")
	path = _copy_of(_given)
	if FileAccess.file_exists(_given):
		_write(_given, FileAccess.get_file_as_bytes(_given))
	# A chart looks for its audio and pictures by their names.
	for entry in ResourceLoader.list_directory(_given.get_base_dir()):
		if not entry.ends_with("/") and entry != _given.get_file():
			_write(_given.get_base_dir().path_join(entry), PackedByteArray())


## The path of a file that this one names, in whatever letter case.
func beside(name: String) -> String:
	if name.is_empty() or name.is_absolute_path():
		return name
	var named := _given.get_base_dir().path_join(name).simplify_path()
	if _copies:
		for entry in ResourceLoader.list_directory(named.get_base_dir()):
			if entry.nocasecmp_to(named.get_file()) == 0:
				return named.get_base_dir().path_join(entry)
	return named


## Games' charts are timed by their MP3's first frame. True if there is now one to read that was not before.
func add_mp3(name: String) -> bool:
	var audio := beside(name)
	if not _copies or audio.get_extension().to_lower() != "mp3" or not ResourceLoader.exists(audio):
		return false
	_write(audio, (load(audio) as AudioStreamMP3).data)
	return true


## As [code]Library.checked[/code], with the file named as it was given.
func checked(answer: Variant) -> Variant:
	if _copies and Library.failed(answer):
		answer.failure = answer.failure.replace(path, _given)
		if not FileAccess.file_exists(_given) and not OS.has_feature("editor"):
			answer.failure = _given + " was not exported: enable the Tactus plugin in the project's settings"
	return Library.checked(answer)


func _copy_of(resource: String) -> String:
	return _copies.get_current_dir().path_join(resource.simplify_path().trim_prefix("res://"))


func _write(resource: String, bytes: PackedByteArray) -> void:
	DirAccess.make_dir_recursive_absolute(_copy_of(resource).get_base_dir())
	FileAccess.open(_copy_of(resource), FileAccess.WRITE).store_buffer(bytes)
