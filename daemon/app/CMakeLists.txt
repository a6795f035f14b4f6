find_package(nlohmann_json REQUIRED)

add_library(tactus_app STATIC background_writer.cpp console_requests.cpp daemon.cpp display.cpp first_song.cpp note_maker.cpp place_keeper.cpp recognition_worker.cpp screen.cpp sockets.cpp song_workers.cpp sound_system.cpp workers.cpp)
target_link_libraries(tactus_app PUBLIC tactus_config tactus_platform PRIVATE Tactus::import tactus_console tactus_discovery tactus_library tactus_notes tactus_ports tactus_song_files tactus_web fmt::fmt
                                                         nlohmann_json::nlohmann_json)
