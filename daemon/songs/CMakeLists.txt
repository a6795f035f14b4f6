find_package(nlohmann_json REQUIRED)

add_library(tactus_songs STATIC load_song.cpp media_folders.cpp retime.cpp song_list.cpp song_loader.cpp)
target_link_libraries(tactus_songs PUBLIC tactus_engine tactus_media Threads::Threads
                                  PRIVATE Tactus::import tactus_analysis tactus_demo tactus_keysounds fmt::fmt
                                          nlohmann_json::nlohmann_json)
