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

foreach(network frames beats)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS networks/${network}.bin)
  file(READ networks/${network}.bin weights HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" weights "${weights}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," weights "${weights}")
  file(CONFIGURE OUTPUT ${network}.inc CONTENT "${weights}\n")
endforeach()

# Unoptimised, these loops are too slow to keep up with live audio, so they are optimised in every build.
set(loops beat_filter.cpp clicks/hit_finder.cpp detector.cpp evidence.cpp features.cpp form/beat_features.cpp
  fourier.cpp level_meter.cpp networks/network.cpp spectrum.cpp)

add_library(tactus_detection STATIC
  ${loops}
  aubio_tracker.cpp
  bar_filter.cpp
  beat_line.cpp
  beat_schedule.cpp
  clicks/click_sounds.cpp
  clicks/click_tracker.cpp
  follower.cpp
  form/arrangement.cpp
  form/bar_counter.cpp
  form/bar_places.cpp
  form/beat_sound.cpp
  form/form.cpp
  form/phrase_counter.cpp
  network_tracker.cpp
  networks/weights.cpp
  presence.cpp
  steering.cpp
)
target_include_directories(tactus_detection PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tactus_detection PUBLIC Tactus::client PRIVATE tactus_media Eigen3::Eigen C::aubio)
set(loop_options -O3 -ffp-contract=fast -fno-math-errno -fno-trapping-math)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC does not align the stack for AVX on Windows, and then uses it as if it had.
  list(APPEND loop_options -Wa,-muse-unaligned-vector-move)
endif()
set(loop_options ${loop_options} PARENT_SCOPE)
set_source_files_properties(${loops} PROPERTIES COMPILE_OPTIONS "${loop_options}")
