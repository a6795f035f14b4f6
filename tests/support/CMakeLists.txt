pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET sndfile)

system_sources(sources)
list(FILTER sources INCLUDE REGEX "/scratch[a-z_]*\\.cpp$")
add_library(tactus_scratch STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(tactus_scratch PUBLIC Tactus::client PRIVATE PkgConfig::SNDFILE)

if(unit_tests_only)
  return()
endif()
pkg_check_modules(JACK REQUIRED IMPORTED_TARGET jack)

add_library(tactus_e2e_support STATIC EXCLUDE_FROM_ALL process.cpp pulse_monitor.cpp sound_server.cpp unused_port.cpp)
target_compile_definitions(tactus_e2e_support PRIVATE TACTUS_PROGRAM="$<TARGET_FILE:tactus>")
target_link_libraries(tactus_e2e_support PUBLIC tactus_scratch tactus_proto PRIVATE PkgConfig::JACK)

tactus_test(takes SOURCES takes_test.cpp LIBRARIES tactus_e2e_support)
