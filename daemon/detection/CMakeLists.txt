# Eigen 3 and 5 both serve, and no version or range can be asked for that both accept.
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION AND Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Tactus needs Eigen 3.4 or later, and found ${Eigen3_VERSION}.")
endif()
c_library(aubio aubio/aubio.h)

# Debian's shared aubio loads FFmpeg, over a hundred libraries that cost start-up time and memory.
find_library(AUBIO_ARCHIVE libaubio.a)
find_library(FFTW_LIBRARY NAMES fftw3f libfftw3f.so.3)
if(AUBIO_ARCHIVE AND FFTW_LIBRARY AND NOT APPLE)
  set_target_properties(C::aubio PROPERTIES INTERFACE_LINK_LIBRARIES "${AUBIO_ARCHIVE};${FFTW_LIBRARY}")
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS weights.bin)
file(READ weights.bin weights HEX)
string(REGEX REPLACE "(................................)" "\\1\n" weights "${weights}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," weights "${weights}")
file(CONFIGURE OUTPUT weights.inc CONTENT "${weights}\n")

add_library(tactus_detection STATIC
  aubio_tracker.cpp
  bar_filter.cpp
  beat_filter.cpp
  beat_line.cpp
  beat_schedule.cpp
  clicks/click_sounds.cpp
  clicks/click_tracker.cpp
  clicks/hit_finder.cpp
  detector.cpp
  features.cpp
  follower.cpp
  fourier.cpp
  level_meter.cpp
  network.cpp
  network_tracker.cpp
  presence.cpp
  steering.cpp
  weights.cpp
)
target_include_directories(tactus_detection PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tactus_detection PUBLIC Tactus::client PRIVATE tactus_media Eigen3::Eigen C::aubio)
# Unoptimised Eigen is too slow to keep up with live audio, so these loops are optimised in every build.
if(NOT MSVC)
  set_source_files_properties(beat_filter.cpp clicks/hit_finder.cpp features.cpp fourier.cpp network.cpp
    PROPERTIES COMPILE_OPTIONS -O3)
endif()
