pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)
add_executable(example_song EXCLUDE_FROM_ALL example_song.cpp)
target_link_libraries(example_song PRIVATE tactus_demo Tactus::import PkgConfig::SNDFILE)

set(song ${CMAKE_CURRENT_BINARY_DIR}/song)
add_custom_command(OUTPUT ${song}.ogg ${song}.json COMMAND example_song ${song} DEPENDS example_song VERBATIM)
add_custom_target(godot_song DEPENDS ${song}.ogg ${song}.json)
# All that `project` takes from this build.
add_custom_target(godot_parts)
add_dependencies(godot_parts godot_song tactus_godot)
