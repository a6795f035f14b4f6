find_path(ASIO_INCLUDE_DIR asio/io_context.hpp REQUIRED)

add_library(tactus_shell STATIC console.cpp daemon.cpp display.cpp first_song.cpp screen.cpp sound_system.cpp)
target_include_directories(tactus_shell SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(tactus_shell PUBLIC tactus_config tactus_platform PRIVATE tactus_analysis tactus_ports tactus_song fmt::fmt)
