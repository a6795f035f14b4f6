find_package(nlohmann_json REQUIRED)

add_library(tactus_song_files STATIC edited_chart.cpp exported_chart.cpp file_access.cpp file_names.cpp load_set.cpp load_song.cpp m3u.cpp song_audio.cpp
                                     song_files.cpp song_list.cpp stems.cpp unpacked_file.cpp)
target_link_libraries(tactus_song_files PUBLIC tactus_songs tactus_media tactus_platform
                                        PRIVATE Tactus::import tactus_analysis tactus_demo tactus_keysounds fmt::fmt
                                                nlohmann_json::nlohmann_json)
