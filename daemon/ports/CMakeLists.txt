pkg_check_modules(RTMIDI REQUIRED IMPORTED_TARGET rtmidi)
find_path(ASIO_INCLUDE_DIR asio/io_context.hpp REQUIRED)

add_library(tactus_ports STATIC link_peer.cpp midi_port.cpp network_ports.cpp ports.cpp)
target_include_directories(tactus_ports SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(tactus_ports PUBLIC tactus_engine PRIVATE tactus_platform Ableton::Link PkgConfig::RTMIDI)
