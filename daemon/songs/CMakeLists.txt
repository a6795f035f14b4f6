add_library(tactus_songs STATIC cue_keys.cpp loaded_song.cpp one_shots.cpp set_list.cpp)
target_link_libraries(tactus_songs PUBLIC tactus_actions)

add_subdirectory(files)
