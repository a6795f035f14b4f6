pkg_check_modules(RTMIDI REQUIRED IMPORTED_TARGET rtmidi)

system_sources(sources)
add_library(tactus_ports STATIC ${sources})
target_link_libraries(tactus_ports PUBLIC tactus_engine PRIVATE tactus_asio tactus_discovery tactus_platform Ableton::Link PkgConfig::RTMIDI)
if(WIN32)
  # RtMidi's description leaves it out.
  target_link_libraries(PkgConfig::RTMIDI INTERFACE winmm)
endif()
