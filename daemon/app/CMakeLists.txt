add_library(tactus_app STATIC background_writer.cpp daemon.cpp display.cpp doors.cpp first_song.cpp screen.cpp sound_system.cpp)
target_link_libraries(tactus_app PUBLIC tactus_config tactus_platform PRIVATE tactus_analysis tactus_asio tactus_ports tactus_songs tactus_web fmt::fmt)
