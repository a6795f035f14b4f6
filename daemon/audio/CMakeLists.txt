pkg_check_modules(PORTAUDIO REQUIRED IMPORTED_TARGET portaudio-2.0)
find_path(BOOST_INCLUDE_DIR boost/lockfree/spsc_queue.hpp REQUIRED)

add_library(tactus_audio STATIC
  decoder.cpp
  detection_worker.cpp
  device_keeper.cpp
  mixer.cpp
  player.cpp
  port_audio.cpp
  song_reader.cpp
  stream.cpp
)
target_include_directories(tactus_audio SYSTEM PUBLIC ${BOOST_INCLUDE_DIR})
target_link_libraries(tactus_audio PUBLIC tactus_media tactus_detection Threads::Threads
                                   PRIVATE tactus_platform PkgConfig::PORTAUDIO fmt::fmt)
