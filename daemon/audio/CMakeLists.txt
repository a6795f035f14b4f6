find_path(BOOST_INCLUDE_DIR boost/lockfree/spsc_queue.hpp REQUIRED)

c_library(ltc ltc.h)
c_library(rubberband rubberband/RubberBandStretcher.h)

system_sources(sources)
add_library(tactus_audio STATIC ${sources})
target_include_directories(tactus_audio SYSTEM PUBLIC ${BOOST_INCLUDE_DIR})
target_link_libraries(tactus_audio PUBLIC tactus_media tactus_detection tactus_timecode Threads::Threads
                                   PRIVATE tactus_platform C::ltc C::rubberband fmt::fmt)

if(WIN32)
  target_link_libraries(tactus_audio PRIVATE avrt)
else()
  pkg_check_modules(PORTAUDIO REQUIRED IMPORTED_TARGET portaudio-2.0)
  target_link_libraries(tactus_audio PRIVATE PkgConfig::PORTAUDIO)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  pkg_check_modules(ALSA REQUIRED IMPORTED_TARGET alsa)
  pkg_check_modules(PULSE REQUIRED libpulse)
  target_include_directories(tactus_audio SYSTEM PRIVATE ${PULSE_INCLUDE_DIRS})
  target_link_libraries(tactus_audio PRIVATE PkgConfig::ALSA)
endif()
