pkg_check_modules(RTMIDI REQUIRED IMPORTED_TARGET rtmidi)

add_library(tactus_ports STATIC link_peer.cpp midi_port.cpp network_ports.cpp ports.cpp)
target_link_libraries(tactus_ports PUBLIC tactus_engine PRIVATE tactus_asio tactus_platform Ableton::Link PkgConfig::RTMIDI)
if(WIN32)
  # RtMidi's description leaves it out.
  target_link_libraries(PkgConfig::RTMIDI INTERFACE winmm)
endif()
