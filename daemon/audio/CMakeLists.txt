pkg_check_modules(PORTAUDIO REQUIRED IMPORTED_TARGET portaudio-2.0)
pkg_check_modules(ALSA REQUIRED IMPORTED_TARGET alsa)
pkg_check_modules(PULSE REQUIRED libpulse)
find_path(BOOST_INCLUDE_DIR boost/lockfree/spsc_queue.hpp REQUIRED)

add_library(tactus_audio STATIC
  decoder.cpp
  detection_worker.cpp
  device_keeper.cpp
  mixer.cpp
  player.cpp
  port_audio.cpp
  pulse_input.cpp
  song_reader.cpp
  stream.cpp
)
target_include_directories(tactus_audio SYSTEM PUBLIC ${BOOST_INCLUDE_DIR} PRIVATE ${PULSE_INCLUDE_DIRS})
target_link_libraries(tactus_audio PUBLIC tactus_media tactus_detection Threads::Threads
                                   PRIVATE tactus_platform PkgConfig::PORTAUDIO PkgConfig::ALSA fmt::fmt)
